package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.elf.Producer;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hvx cc} on commands that link, and on objects for {@code -flto}. In a command, {@code ~} is the test's folder. */
class LinkTimeTest {
    private static final String TARGET = "--target=hexagon-unknown-linux-musl -mv68 -mhvx -O2 -fPIC ";
    private static final String PROGRAM = "-nostdlib -static -Wl,-e,top -o ~/out ";
    private static final Invocation QUIET = new Invocation(0, "", "");

    @TempDir
    Path folder;

    private String lld;

    @BeforeEach
    void writeSources() throws IOException {
        lld = "-fuse-ld=lld --ld-path=" + OutsideTool.named("ld.lld-22").program() + " ";
        write("top.c", "int triple(int), plus(int); int top(int x) { return plus(triple(x)); }");
        write("triple.c", "int triple(int x) { return 3 * x; }");
        write("plus.c", "int one(void) { return 1; } int plus(int x) { return x + one(); }");
    }

    @Test
    void objectsArchivesAndSourcesAreOptimizedTogether() throws IOException {
        write(
                "plus.c",
                "int one(void), kept(void); int plus(int x) { return x + one(); } int dead(void) { return kept(); }");
        write("one.c", "int one(void) { return 1; }");
        write("kept.s", ".globl kept\nkept: jumpr r31\n");
        write("link.rsp", "'" + folder + "/top.c' -MJ " + folder + "/top.json -L" + folder + " -lall -lall");
        assertThat(cc("--strict", "-flto=thin -c ~/triple.c -o ~/a-member-with-a-long-name.o"))
                .isEqualTo(QUIET);
        clang("-flto=thin -c ~/plus.c -o ~/plus.o");
        clang("-c ~/one.c -o ~/one.o");
        clang("-w -c ~/kept.s -o ~/kept.o");
        OutsideTool.named("llvm-ar-22")
                .run(words("rc ~/liball.a ~/a-member-with-a-long-name.o ~/plus.o ~/one.o ~/kept.o"));

        assertThat(cc("--strict", lld + PROGRAM + "-flto @~/link.rsp")).isEqualTo(QUIET);

        assertThat(hvx(words("run ~/out -f top 7")).out()).contains("22");
        assertThat(symbols()).contains(" one", " kept").doesNotContain("triple", "plus", "dead");
        assertThat(comment()).contains(Producer.NAME);
        assertThat(folder.resolve("top.json")).content().contains("-flto").doesNotContain("-fdriver-only");
    }

    @Test
    void aLibraryExportsWhatItWouldWithoutUs() throws IOException {
        write("exports", "{ global: top; plus; local: triple; *; };");
        cc("--strict", "-flto -c ~/triple.c -o ~/triple.o");
        OutsideTool.named("llvm-ar-22").run(words("rcT ~/thin.a ~/triple.o"));

        Invocation link = cc(
                "--strict",
                lld + "-flto -shared -nostdlib -o ~/out -Wl,--version-script=~/exports"
                        + " -Wl,--whole-archive ~/thin.a -Wl,--no-whole-archive ~/top.c ~/plus.c");

        assertThat(link).isEqualTo(QUIET);
        assertThat(symbols()).contains("T top", "T plus").doesNotContain("triple", "one");
    }

    @Test
    void aLinkThatWeDoNotSeeGetsOurCodeToo() {
        cc("--strict", "-flto -c ~/triple.c -o ~/triple.o");

        clang(lld + "-flto -shared -nostdlib -o ~/out ~/triple.o");

        assertThat(comment()).contains(Producer.NAME);
        assertThat(OutsideTool.named("llvm-readelf-22").run(words("-S ~/out"))).doesNotContain(".llvm.lto");
    }

    @Test
    void bitcodeThatAnotherLinkerCompilesIsReported() throws IOException {
        Path linker = write(
                "linker", "#!/bin/sh\nexec " + OutsideTool.named("ld.lld-22").program() + " \"$@\"\n");
        assertThat(linker.toFile().setExecutable(true)).isTrue();
        String other = "-fuse-ld=lld --ld-path=~/linker -flto -shared -nostdlib -o ~/out ";
        clang("-flto -c ~/plus.c -o ~/plus.o");

        assertThat(cc("--strict", other + "~/triple.c")).isEqualTo(QUIET);
        assertThat(comment()).contains(Producer.NAME);
        assertThat(cc("--no-server", other + "~/plus.o").err())
                .containsOnlyOnce("warning")
                .contains("plus.o", "not lld");
        assertThat(cc("--strict", other + "~/plus.o").status()).isEqualTo(2);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void theRecordOfACompilationIsTheUsers() throws IOException {
        String command = "-flto -fvectorize -MJ ~/record.json -c ~/triple.c -o ~/triple.o";
        clang(command);
        String expected = Files.readString(folder.resolve("record.json"));

        assertThat(cc("--strict", command)).isEqualTo(QUIET);

        assertThat(folder.resolve("record.json")).hasContent(expected);
    }

    /** The script stands in for the SDK's compiler, which knows the flag. */
    @Test
    void anHmxBuildIsTheUsersCompilers() throws IOException {
        Path sdk = write("sdk-clang", "#!/bin/bash\nexec clang-22 \"${@/-mhmx/-DHMX}\"\n");
        assertThat(sdk.toFile().setExecutable(true)).isTrue();
        write("tile.c", "void clear(void) { asm volatile(\"mxclracc.hf\"); }");
        String command = "~/sdk-clang " + TARGET + "-mhmx -c ~/triple.c -o ~/out";

        assertThat(hvx(words("cc --strict " + command)).status()).isEqualTo(2);
        assertThat(hvx(words("cc " + command)).err())
                .containsOnlyOnce("warning")
                .contains("HMX");
        assertThat(comment()).doesNotContain(Producer.NAME);
        assertThat(cc("--strict", "-c ~/tile.c -o ~/out").err()).contains("error", "HMX");
    }

    private String symbols() {
        return OutsideTool.named("llvm-nm-22").run(words("~/out"));
    }

    private String comment() {
        return OutsideTool.named("llvm-readelf-22").run(words("-p .comment ~/out"));
    }

    private Invocation cc(String option, String command) {
        return hvx(Stream.concat(
                        Stream.of("cc", option, OutsideTool.named("clang-22").program()),
                        Arrays.stream(words(TARGET + command)))
                .toArray());
    }

    private void clang(String command) {
        OutsideTool.named("clang-22").run(words(TARGET + command));
    }

    private Object[] words(String command) {
        return Arrays.stream(command.split(" "))
                .map(word -> word.replace("~", folder.toString()))
                .toArray();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
