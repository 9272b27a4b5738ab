package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsmCommandTest {
    @TempDir
    private Path folder;

    @Test
    void assemblesAndDisassembles() throws IOException {
        Path object = assemble("f.s", ".globl f\nf: { v0 = vmem(r0); jumpr lr }");

        assertThat(hvx("disasm", object).out()).contains("f:", "v0 = vmem(r0+#0)", "jumpr r31");
    }

    @Test
    void preprocessesWithTheUsersMacrosAndHeaders() throws IOException {
        OutsideTool.named("clang-22");
        Path headers = Files.createDirectory(folder.resolve("my headers"));
        Files.writeString(headers.resolve("names.h"), "#define count r3\n");
        String text = "#include \"names.h\"\ncount = #N + __HVX_LENGTH__\n";

        Path object = assemble("f.S", text, "-DN=2", "-I" + headers, "--vector-length=64");

        assertThat(hvx("disasm", object).out()).contains("r3 = #66");
    }

    @Test
    void anErrorNamesItsPlaceAndLeavesTheOutputAlone() throws IOException {
        Path source = Files.writeString(folder.resolve("f.s"), "nop\n  r0 = frob(r1)\n");
        Path object = Files.writeString(folder.resolve("f.o"), "old");

        Invocation failed = hvx("asm", source, "-o", object);

        assertThat(failed.status()).isEqualTo(2);
        assertThat(failed.err()).startsWith(source + ":2:3: error: not an instruction");
        assertThat(object).hasContent("old");
    }

    @Test
    void anUnknownWordIsRefusedOrPrintedAsData() throws IOException {
        Path object = assemble("f.s", "nop\n.word 0x1dffe022\nv0.w = v1.sf");

        assertThat(hvx("disasm", object).status()).isEqualTo(2);
        assertThat(hvx("disasm", object).err()).contains("at 0x4", "0x1dffe022");
        assertThat(hvx("disasm", "-k", object).out()).contains(".word 0x1dffe022", "v0.w = v1.sf");
        assertThat(hvx("disasm", "-k", "--cpu=v68", object).out()).contains("needs v73, not v68");
    }

    private Path assemble(String name, String text, String... options) throws IOException {
        Path object = folder.resolve("out.o");
        Stream<Object> usual = Stream.of("asm", Files.writeString(folder.resolve(name), text), "-o", object);
        Invocation done = hvx(Stream.concat(usual, Stream.of(options)).toArray());
        assertThat(done.status()).as(done.err()).isZero();
        return object;
    }
}
