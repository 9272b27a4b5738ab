package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
    void qfloatWithHiddenBitsIsNotRun(String cpu) throws IOException {
        Path input = Files.writeString(folder.resolve("square.ll"), QFLOAT_SQUARE);
        Path object = folder.resolve("square.o");
        String refusal = "the qfloat of " + cpu + " is not modelled";
        assertThat(hvx("compile", input, "--cpu", cpu, "-o", object).status()).isZero();

        assertThat(hvx("run", object, "p.sf:32=2").err()).contains("vmpy", refusal);
        assertThat(hvx("profile", object, "p.sf:32=2").err()).contains(refusal);
        assertThat(hvx("run", input, "--cpu", cpu, "p.sf:32=2").err()).contains("V6.vmpy.qf32.sf", refusal);
        assertThat(hvx("verify", input, object, "--cpu", cpu).out()).contains("undecided", refusal);
        assertThat(hvx("run", input, "--cpu", "v75", "p.sf:32=2").status()).isZero();
    }
}
