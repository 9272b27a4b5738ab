package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code hvx run} and its kin learn the vector length and the place of unnamed arguments. */
class UnaskedTargetTest {
    /** Stores one vector of ones, so that the number of ones is the vector length. */
    private static final String FILL = """
            fill: r1 = ##0x01010101
            v0 = vsplat(r1)
            vmem(r0) = v0
            jumpr r31
            seven: r0 = #7
            jumpr r31
            """;

    private static final String TWICE = """
            define void @twice(ptr %p) {
              %v = load <16 x i32>, ptr %p, align 64
              %w = add <16 x i32> %v, %v
              store <16 x i32> %w, ptr %p, align 64
              ret void
            }
            """;
    private static final String PRINTS = """
            int printf(const char *, ...), snprintf(char *, unsigned, const char *, ...);
            volatile int three = 3;
            __attribute__((noinline)) void last(int x) { printf("%d;", x); }
            __attribute__((noinline)) void many(int a, int b, int c, int d, int e, int f, int g) {
              printf("%d%d%d%d%d%d%d;", a, b, c, d, e, f, g);
              printf("%*d;", three, b);
              last(g);
            }
            __attribute__((noinline)) void local(int x) {
              char text[16] = "";
              snprintf(text, sizeof text, "%d %.1f %lld", x, 1.5, 5LL);
              printf("%s;", text);
            }
            int main(void) { many(1, 2, three, 4, 5, 6, 7); local(three); printf("100%%"); return 0; }
            """;
    private static final String PRINTED = "1234567;  2;7;3 1.5 5;100%";

    @TempDir
    Path folder;

    @Test
    void ourObjectRunsAndVerifiesAtItsOwnLength() throws IOException {
        Path ir = write("twice.ll", TWICE);
        Path object = folder.resolve("twice.o");
        hvx("compile", ir, "--vector-length=64", "-o", object);

        hvx("run", object, "p:128=1", "--save", "p=" + folder.resolve("saved"));

        assertThat(Files.readAllBytes(folder.resolve("saved")))
                .containsSequence(2, 1)
                .endsWith(1);
        assertThat(hvx("verify", "--trials=5", ir, object).status()).isZero();
    }

    @Test
    void theRecordSurvivesLinking() throws IOException {
        Path program = folder.resolve("program");
        Path ours = assembled("ours", ".globl _start\n_start:\n" + FILL, "--vector-length=64");
        OutsideTool.named("ld.lld-22").run("--gc-sections", ours, "-o", program);

        assertThat(filled("profile", program, "--call")).isEqualTo(64);
    }

    @Test
    void assemblyTakesTheLengthOfTheCodeAroundIt() throws IOException {
        Path plain = assembled("plain", FILL, "--cpu=v66");

        assertThat(filled("run", plain)).isEqualTo(128);
        assertThat(filled("run", plain, "--link", assembled("other", "nop", "--vector-length=64")))
                .isEqualTo(64);
    }

    @Test
    void ofFilesThatDisagreeThoseWithVectorCodeDecide() throws IOException {
        Path narrow = assembled("narrow", FILL, "--vector-length=64");
        Path wide = assembled("wide", "v0 = v1", "--vector-length=128");

        assertThat(filled("run", narrow, "--link", assembled("scalar", "nop", "--vector-length=128")))
                .isEqualTo(64);
        assertThat(hvx("run", narrow, "-f", "fill", "p:128", "--link", wide).err())
                .contains("others for 128; give --vector-length");
    }

    @Test
    void anObjectWithoutARecordAsksWhenAVectorInstructionIsDue() throws IOException {
        Path theirs = theirs(FILL);
        Invocation asked = hvx("run", theirs, "-f", "fill", "p:128");

        assertThat(asked.status()).isEqualTo(2);
        assertThat(asked.err()).contains("does not record its vector length; give --vector-length");
        assertThat(hvx("run", theirs, "-f", "seven").out()).contains("7");
        assertThat(filled("run", theirs, "--vector-length=64")).isEqualTo(64);
        assertThat(filled("profile", theirs, "--compare", assembled("ours", FILL, "--vector-length=64")))
                .isEqualTo(64);
        assertThat(filled("run", theirs(FILL + "\nv0.sf = v1.qf32"))).isEqualTo(128);
    }

    @ParameterizedTest
    @CsvSource({"elf, -O0", "elf, -O2", "linux-musl, -O0", "linux-musl, -O2"})
    void unnamedArgumentsAreFoundInEitherCompilersObject(String system, String level) throws IOException {
        OutsideTool clang = OutsideTool.named("clang-22");
        Path source = write("prints.c", PRINTS);
        Path object = folder.resolve("prints.o");
        String target = "--target=hexagon-unknown-" + system;

        clang.run(target, level, "-c", source, "-o", object);
        assertThat(hvx("run", object).out()).isEqualTo(PRINTED);
        assertThat(hvx(
                                "cc",
                                "--strict",
                                "--no-server",
                                clang.program(),
                                target,
                                level,
                                "-mhvx",
                                "-c",
                                source,
                                "-o",
                                object)
                        .status())
                .isZero();
        assertThat(hvx("run", object).out()).isEqualTo(PRINTED);
    }

    /** The argument is stored before another call, and no register is set. */
    @Test
    void aCallThatShowsNeitherConventionAsks() throws IOException {
        Path source = write("odd.s", """
                .globl main
                main: allocframe(#8)
                memw(r29+#0) = #42
                call nothing
                r0 = ##format
                call printf
                r0 = #0
                dealloc_return
                nothing: jumpr r31
                .data
                format: .asciz "%d"
                """);

        assertThat(hvx("run", source).err()).contains("give --varargs registers for Linux, or --varargs stack");
        assertThat(hvx("run", source, "--varargs=stack").out()).isEqualTo("42");
    }

    private long filled(String command, Path code, Object... flags) throws IOException {
        Path saved = folder.resolve("saved");
        Stream<Object> words = Stream.of(command, code, "-f", "fill", "p:256", "--save", "p=" + saved);
        Invocation run = hvx(Stream.concat(words, Arrays.stream(flags)).toArray());
        assertThat(run.status()).as(run.err()).isZero();
        byte[] bytes = Files.readAllBytes(saved);
        return IntStream.range(0, bytes.length)
                .filter(index -> bytes[index] == 1)
                .count();
    }

    private Path assembled(String name, String text, String flag) throws IOException {
        Path object = folder.resolve(name + ".o");
        hvx("asm", write(name + ".s", text), flag, "-o", object);
        return object;
    }

    private Path theirs(String text) throws IOException {
        Path object = folder.resolve("theirs.o");
        OutsideTool.named("llvm-mc-22")
                .run(
                        "-triple=hexagon",
                        "-mattr=+hvxv68,+hvx-qfloat",
                        "-filetype=obj",
                        write("theirs.s", text + "\n"),
                        "-o",
                        object);
        return object;
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
