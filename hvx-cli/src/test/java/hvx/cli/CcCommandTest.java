package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CcCommandTest {
    private static final List<String> HVX = List.of("--target=hexagon-unknown-linux-musl", "-mv66", "-mhvx", "-O2");
    private static final String COPY = """
            #include "bytes.h"
            void copy(Bytes *restrict out, const Bytes *restrict in, int n) {
            #pragma nounroll
              for (int i = 0; i < n; i++) out[i] = in[i] + 1;
            }
            """;

    @TempDir
    Path folder;

    private OutsideTool clang;
    private Path source;
    private Path object;

    @BeforeEach
    void writeSource() throws IOException {
        clang = OutsideTool.named("clang-22");
        write("bytes.h", "typedef char Bytes __attribute__((vector_size(128), aligned(1)));\n");
        source = write("my $copy.c", COPY);
        object = folder.resolve("my \"copy\".o");
    }

    @ParameterizedTest
    @CsvSource({
        "hvx, -Wall, compiled by the toolkit's back end",
        "hvx, -g, compiled by the toolkit's back end",
        "hvx, -fstack-size-section, 'clang''s back end is used: the flag ''-fstack-size-section'' is not'",
        "clang, -std=c11, align: "
    })
    void eitherBackEndMakesAnAlignedObjectThatVerifies(String backEnd, String flag, String remark) {
        Invocation run =
                cc(List.of("--back-end=" + backEnd, "--remarks", "--always"), flag, "-c", source, "-o", object);

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains(remark);
        assertThat(run.err().lines().filter(line -> line.contains("warning")))
                .hasSize(remark.contains("is used") ? 1 : 0);
        assertThat(Invocation.hvx("disasm", object).out()).containsPattern("vl?align");
        assertThat(verifies(object)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"hvx", "clang"})
    void theDependencyFileIsClangs(String backEnd) throws IOException {
        Path flags = write("flags.rsp", "-MD\n-c\n");
        Path dependencies = folder.resolve("my \"copy\".d");
        clang.run(Stream.concat(HVX.stream(), Stream.of("@" + flags, source, "-o", object))
                .toArray());
        String expected = Files.readString(dependencies);
        Files.delete(dependencies);

        Invocation run = cc(List.of("--back-end=" + backEnd), "@" + flags, source, "-o", object);

        assertThat(run).isEqualTo(new Invocation(0, "", ""));
        assertThat(dependencies).content().isEqualTo(expected).contains("bytes.h");
        assertThat(folder.toFile().list()).hasSize(5);
    }

    @Test
    void whatOurBackEndRefusesGoesToClangs() throws IOException {
        Path jumps = write(
                "goto.c",
                "int f(int i) { static void *to[] = {&&a, &&b}; asm goto(\"nop\" :::: a); goto *to[i]; a: return 1; b: return 2; }");

        Invocation run = cc(List.of("--remarks"), "-c", jumps, "-o", object);

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("warning: clang's back end is used: ");
        assertThat(Invocation.hvx("disasm", object).out()).contains("f:");
    }

    @ParameterizedTest
    @CsvSource({"-E, makes no machine code", "-emit-llvm, makes no machine code", "-mno-hvx, HVX is not enabled"})
    void otherWorkIsPassedThrough(String flag, String why) throws IOException {
        clang.run(Stream.concat(HVX.stream(), Stream.of(flag, "-w", "-c", source, "-o", object))
                .toArray());
        byte[] expected = Files.readAllBytes(object);
        Files.delete(object);

        assertThat(cc(List.of("--remarks"), flag, "-w", "-c", source, "-o", object)
                        .err())
                .contains("runs unchanged", why);
        assertThat(object).hasBinaryContent(expected);
    }

    @Test
    void anHvxFileThatIsPassedThroughDrawsOneWarning() {
        Invocation run = cc(List.of(), "-save-temps=obj", "-c", source, "-o", object);

        assertThat(run.status()).isZero();
        assertThat(run.err())
                .containsOnlyOnce("copy.c: warning: the command runs unchanged: it hands")
                .hasLineCount(1);
    }

    @Test
    void argumentsAndStatusReachAnyProgramAsGiven() throws IOException {
        Path log = folder.resolve("log");
        Path script = write("compiler", "printf '[%s]' \"$@\" >'" + log + "'; exit 7\n");

        Invocation run = Invocation.hvx(
                "cc",
                OutsideTool.named("bash").program(),
                script,
                "",
                "a b",
                "$(id)",
                "--verify",
                "-h",
                "@none",
                "--",
                "'");

        assertThat(run.status()).isEqualTo(7);
        assertThat(log).hasContent("[][a b][$(id)][--verify][-h][@none][--][']");
    }

    @Test
    void anErrorInTheSourceLeavesNoObject() throws IOException {
        Path broken = write("broken.c", "int f(void) { return missing; }");

        assertThat(cc(List.of(), "-fno-caret-diagnostics", "-c", broken, "-o", object)
                        .status())
                .isEqualTo(1);
        assertThat(object).doesNotExist();
    }

    @Test
    void eachSourceOfAResponseFileIsCompiledEvenAfterOneFails() throws IOException {
        write("broken.c", "int f(void) { return missing; }");
        write("last.c", COPY);
        write("plain.s", "nop");
        write("flags.rsp", String.join(" ", HVX) + " -MD -c 'my $copy.c' broken.c plain.s last.c");

        Invocation run = OwnJvm.outcome(OwnJvm.hvx("cc", "--remarks", clang.program(), "@flags.rsp")
                .directory(folder.toFile())
                .start());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .contains("my $copy.c: remark: compiled by the toolkit", "last.c: remark: compiled by the toolkit")
                .containsOnlyOnce("broken.c:1:22: error")
                .doesNotContain("unused");
        assertThat(folder.toFile().list())
                .contains("my $copy.o", "plain.o", "last.d")
                .doesNotContain("broken.o");
        assertThat(verifies(folder.resolve("last.o"))).isTrue();
    }

    @Test
    void theSourceMayBeStandardInput() throws IOException {
        Object[] words = command(List.of("--remarks"), "-I", folder, "-x", "c", "-c", "-", "-o", object);

        Invocation run =
                OwnJvm.outcome(OwnJvm.hvx(words).redirectInput(source.toFile()).start());

        assertThat(run.err()).contains("compiled by the toolkit's back end");
        assertThat(verifies(object)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"-fno-exceptions, false", "-fexceptions, true"})
    void cxxIsCompiled(String flag, boolean unwinds) throws IOException {
        Path cxx = write("scale.cpp", """
                template <int factor> struct Scale {
                  __attribute__((noinline)) virtual int of(int x) { return factor * x; }
                };
                extern "C" int scale(int x) {
                  Scale<7> seven, *volatile chosen = &seven;
                  return chosen->of(x);
                }
                """);

        Invocation run = cc(List.of("--remarks"), flag, "-fno-rtti", "-fno-pic", "-c", cxx, "-o", object);

        assertThat(run.err()).contains("compiled by the toolkit's back end");
        assertThat(Files.readString(object, StandardCharsets.ISO_8859_1).contains(".eh_frame"))
                .isEqualTo(unwinds);
        assertThat(Invocation.hvx("run", object, "-f", "scale", 6).out()).contains("42");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Wall                  | __attribute__((error("gone"))) void g(void); void f(void) { g(); } | gone
            -Wframe-larger-than=64 | void g(char *); void f(void) { char a[999]; g(a); }                | stack frame size
            """)
    void theBackEndsDiagnosticsAreKept(String flag, String text, String diagnostic) throws IOException {
        Invocation run = cc(List.of(), flag, "-Werror", "-c", write("f.c", text), "-o", object);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(diagnostic);
        assertThat(object).doesNotExist();
    }

    @Test
    void clangsNameIsLeftOutOnRequest() throws IOException {
        Path file = write("anonymous.c", "int f(void) { return 1; }");

        assertThat(cc(List.of("--strict"), "-S", file, "-o", object).status()).isZero();
        assertThat(object).content().contains("clang version");
        assertThat(cc(List.of("--strict"), "-S", "-fno-ident", file, "-o", object)
                        .status())
                .isZero();
        assertThat(object).content().contains("f:").doesNotContain("clang version");
    }

    @Test
    void anAbsentCompilerIsNamed() {
        Invocation run = Invocation.hvx("cc", folder.resolve("absent"), "-c", source);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("error: ", "absent");
    }

    @Test
    void assemblyFollowsTheFlags() {
        Invocation run = cc(List.of(), "-ffunction-sections", "-mv68", "-mhvx-length=64b", "-S", source, "-o", "-");

        assertThat(run.out()).as(run.err()).contains(".text.copy", ".attribute 4, 68");
    }

    @Test
    void verifyingReportsEachFunction() {
        Invocation run = cc(List.of("--verify", "--remarks"), "-c", source, "-o", object);

        assertThat(run.err()).contains("remark: @copy: same");
        assertThat(object).exists();
    }

    @Test
    void verifyingFailsIfItCanCheckNothing() throws IOException {
        Path trap = write("stop.c", "int f(void) { __builtin_trap(); }");
        Path data = write("data.c", "int table[] = {1, 2};");
        List<String> verify = List.of("--verify");

        Invocation deferred = cc(verify, "-mno-hvx", "-c", source, "-o", object);
        Invocation undecided = cc(verify, "-c", trap, "-o", object);

        assertThat(deferred.status()).isEqualTo(2);
        assertThat(deferred.err()).contains("--verify can check none", "-mhvx");
        assertThat(undecided.status()).isEqualTo(3);
        assertThat(undecided.err()).contains("stop.c: error: --verify could check nothing");
        assertThat(object).doesNotExist();
        assertThat(cc(verify, "-E", source, "-o", folder.resolve("copy.i")).status())
                .isZero();
        assertThat(cc(verify, "-c", data, "-o", object).status()).isZero();
    }

    /** The script stands in for a compiler whose back end subtracts where it should add. */
    @Test
    void aDifferenceFailsTheBuildAndLeavesNoObject() throws IOException {
        Path wrong = write("wrong.c", "int f(int x) { return x + 1; }");
        Path plan = write("compiler", """
                #!/bin/sh
                case "$*" in
                *-###*) clang-22 "$@" 2>&1 | sed 's|^ "[^"]*" "-cc1"| "%s" "-cc1"|' >&2 ;;
                -cc1*) sed 's/add nsw/sub nsw/' | clang-22 "$@" ;;
                *) clang-22 "$@" ;;
                esac
                """.formatted(folder.resolve("compiler")));
        assertThat(plan.toFile().setExecutable(true)).isTrue();
        clang = new OutsideTool(plan);

        Invocation run = cc(List.of("--verify", "--back-end=clang"), "-c", wrong, "-o", object);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("wrong.c: error: @f: DIFFERENT");
        assertThat(object).doesNotExist();
    }

    private boolean verifies(Path candidate) {
        return Invocation.hvx("verify", "--cpu=v66", "--trials=20", source, candidate)
                        .status()
                == 0;
    }

    private Invocation cc(List<String> options, Object... arguments) {
        return Invocation.hvx(command(options, arguments));
    }

    private Object[] command(List<String> options, Object... arguments) {
        return Stream.of(List.of("cc"), options, List.of(clang.program()), HVX, List.of(arguments))
                .flatMap(List::stream)
                .toArray();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
