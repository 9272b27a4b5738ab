package hvx.codegen.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.driver.CompileSettings;
import hvx.codegen.pass.Lowered;
import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernels;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LowerMatricesTest {
    private static final int SEEDS = Integer.getInteger("hvx.seeds", 20);

    @ParameterizedTest
    @CsvSource({"64, COLUMN_MAJOR, 0", "128, COLUMN_MAJOR, 1", "64, ROW_MAJOR, 2", "128, ROW_MAJOR, 3"})
    void randomMatricesKeepTheirResults(int vectorBytes, MatrixLayout layout, int series) {
        Target target = new Target(Cpu.V68, vectorBytes);
        Verifier verifier = Verifier.standard()
                .withRowMajor(layout == MatrixLayout.ROW_MAJOR)
                .withTrials(4)
                .withArgument("stride", RandomMatrices.LEAST_STRIDE, 200);
        for (int seed = series * SEEDS; seed < (series + 1) * SEEDS; seed++) {
            Lowered lowered = lower(RandomMatrices.text(seed, vectorBytes, layout), target, layout);

            assertThat(lowered.count("llvm.matrix")).isZero();
            lowered.assertSameResults(verifier);
        }
    }

    @Test
    void aProductThatClangExpandedMultipliesByScalars() {
        Lowered lowered = lower(Kernels.named("matrix_multiply").ir(), Target.DEFAULT, MatrixLayout.COLUMN_MAJOR);

        assertThat(lowered.count("vmpyuh.acc")).isEqualTo(56);
        assertThat(lowered.count("shufflevector|vdelta| mul <")).isZero();
        lowered.assertSameResults(Verifier.standard().withTrials(10));
    }

    private static Lowered lower(String text, Target target, MatrixLayout layout) {
        return Lowered.by(
                text,
                target,
                CompileSettings.STANDARD.withLayout(layout).withLowerings(List.of("matrices", "shuffles")));
    }
}
