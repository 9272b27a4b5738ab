package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import hvx.cli.api.Lowerer;
import hvx.cli.api.Lowering;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LowerCommandTest {
    private static final String TRANSPOSE = """
            define <128 x i8> @f(<128 x i8> %m) {
              %t = call <128 x i8> @llvm.matrix.transpose.v128i8(<128 x i8> %m, i32 2, i32 64)
              ret <128 x i8> %t
            }
            """;

    @Test
    void remarksNameTheirPassAndTheirPlace() {
        Invocation run = Invocation.withInput(TRANSPOSE, "lower", "-", "--remarks");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("V6.vdealb");
        assertThat(run.err().lines())
                .startsWith(
                        "<stdin>:2:3: matrices: transpose: by shuffles",
                        "<stdin>:2:3: shuffles: unzip of <128 x i8>: 1 vdealb");
    }

    @Test
    void rowMajorSwapsTheDimensions() {
        Invocation run = Invocation.withInput(TRANSPOSE, "lower", "-", "--matrix-layout", "row-major");

        assertThat(run.out())
                .contains("V6.vshuffb")
                .isEqualTo(Lowerer.standard()
                        .withRowMajor(true)
                        .withAlways(false)
                        .lower(new Source("in.ll", TRANSPOSE))
                        .ir());
    }

    @Test
    void printAfterShowsWhatPassesAloneWouldShield() {
        Invocation alone = Invocation.withInput(TRANSPOSE, "lower", "-", "--passes", "matrices");
        Invocation all = Invocation.withInput(TRANSPOSE, "lower", "-", "--print-after", "matrices");

        assertThat(alone.out()).contains("shufflevector").doesNotContain("llvm.hexagon");
        assertThat(Invocation.withInput(all.err(), "lower", "-", "--passes", "matrices")
                        .out())
                .isEqualTo("; after matrices" + System.lineSeparator() + alone.out());
    }

    @Test
    void aPassThatIsUnknownOrDoesNotRunIsBadUsage() {
        Invocation unknown = Invocation.withInput(TRANSPOSE, "lower", "-", "--passes", "shuffle");
        Invocation idle =
                Invocation.withInput(TRANSPOSE, "lower", "-", "--passes", "align", "--print-after", "shuffles");

        assertThat(List.of(unknown.status(), idle.status())).containsOnly(Main.BAD_INPUT);
        assertThat(unknown.err()).contains("'shuffle'", "shuffles");
        assertThat(idle.err()).contains("--print-after names shuffles, which --passes leaves out");
        assertThatIllegalArgumentException().isThrownBy(() -> Lowerer.standard().withPasses(List.of("shuffle")));
    }

    @Test
    void verifyTellsTheLayoutsApart(@TempDir Path folder) {
        Path byRows = folder.resolve("rows.ll");
        String rowMajor = "--matrix-layout=row-major";
        Invocation lowered = Invocation.withInput(TRANSPOSE, "lower", "-", "--verify", rowMajor, "-o", byRows);

        assertThat(lowered.err()).startsWith("@f: same in");
        assertThat(Invocation.withInput(TRANSPOSE, "verify", "-", byRows, rowMajor)
                        .status())
                .isZero();
        assertThat(Invocation.withInput(TRANSPOSE, "verify", "-", byRows).status())
                .isOne();
    }

    @Test
    void theTypePassAloneKeepsTheLayout() {
        Invocation run = Invocation.withInput(
                TRANSPOSE, "lower", "-", "--passes=types", "--matrix-layout=row-major", "--verify");

        assertThat(run.out()).doesNotContain("call <128 x i8> @llvm.matrix");
        assertThat(run.err()).startsWith("@f: same in");
    }

    @Test
    void aFunctionWithoutHvxIsCompiledInItsLayout() {
        Source input = new Source("in.ll", """
                define void @f(ptr %out, ptr %a) "target-features"="+v68" {
                  %m = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i32(ptr %a, i32 5, i1 false, i32 2, i32 3)
                  store <6 x i32> %m, ptr %out, align 4
                  ret void
                }
                """);
        byte[] object = Lowerer.standard().withRowMajor(true).compileToObject(input);
        Verification found =
                Verifier.standard().withRowMajor(true).withTrials(10).verify(input, Candidate.object("f.o", object));

        assertThat(found.outcome()).as(found.report()).isEqualTo(Verification.Outcome.SAME);
    }

    @Test
    void aFunctionWithoutHvxStaysAsItIs() {
        String text = TRANSPOSE.replace(") {", ") \"target-features\"=\"+v68\" {");

        assertThat(Lowerer.standard().lower(new Source("in.ll", text))).isEqualTo(new Lowering(text, List.of()));
    }

    static List<Kernel> kernels() {
        return Kernels.lower();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void allPassesTogetherKeepAKernelsResults(Kernel kernel) {
        Source input = new Source(kernel.name(), kernel.ir());
        Source output = new Source("lowered.ll", Lowerer.standard().lower(input).ir());

        Verification found = Verifier.standard().withTrials(20).verify(input, Candidate.ir(output));
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
    }
}
