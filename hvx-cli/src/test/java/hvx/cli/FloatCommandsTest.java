package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What docs/guide/floats.md promises of the commands. */
class FloatCommandsTest {
    private static final String QFLOAT_SQUARE = """
            define void @f(ptr %p) {
              %x = load <32 x i32>, ptr %p, align 128
              %q = call <32 x i32> @llvm.hexagon.V6.vmpy.qf32.sf.128B(<32 x i32> %x, <32 x i32> %x)
              %r = call <32 x i32> @llvm.hexagon.V6.vconv.sf.qf32.128B(<32 x i32> %q)
              store <32 x i32> %r, ptr %p, align 128
              ret void
            }
            declare <32 x i32> @llvm.hexagon.V6.vmpy.qf32.sf.128B(<32 x i32>, <32 x i32>)
            declare <32 x i32> @llvm.hexagon.V6.vconv.sf.qf32.128B(<32 x i32>)
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"v79", "v81"})
    void qfloatWithHiddenBitsIsExact(String cpu) throws IOException {
        Path input = Files.writeString(folder.resolve("square.ll"), QFLOAT_SQUARE);
        Path object = folder.resolve("square.o");

        assertThat(hvx("compile", input, "--cpu", cpu, "-o", object).status()).isZero();
        assertThat(hvx("run", object, "p.sf:32=2", "--check", "-p", "p.uw", "-x")
                        .out())
                .contains("40800000");
        assertThat(hvx("run", input, "--cpu", cpu, "p.sf:32=2", "-p", "p.uw", "-x")
                        .out())
                .contains("40800000");
        assertThat(hvx("run", input, "--cpu", "v75", "p.sf:32=2", "-p", "p.uw", "-x")
                        .out())
                .contains("40800001");
        assertThat(hvx("verify", input, object, "--cpu", cpu).status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v2 = v1                                  | dropped its hidden bits
            vmem(r29+#-2) = v1\\nv2 = vmem(r29+#-2) | is stored without its hidden bits
            """)
    void codeThatDropsHiddenBitsIsReported(String move, String report) throws IOException {
        Path input = Files.writeString(folder.resolve("square.ll"), QFLOAT_SQUARE);
        Path code = Files.writeString(folder.resolve("square.s"), """
                .globl f
                .type f,@function
                f: v0 = vmem(r0+#0)
                v1.qf32 = vmpy(v0.sf,v0.sf)
                %s
                v0.sf = v2.qf32
                vmem(r0+#0) = v0
                jumpr r31
                """.formatted(move.replace("\\n", "\n")));
        Path object = folder.resolve("square.o");

        assertThat(hvx("asm", code, "--cpu", "v79", "--vector-length", "128", "-o", object)
                        .status())
                .isZero();
        assertThat(hvx("run", object, "p.sf:32=2").status()).isZero();
        assertThat(hvx("run", object, "p.sf:32=2", "--check").err()).contains(report);
        assertThat(hvx("verify", input, object, "--cpu", "v79").out()).contains(report);
    }
}
