package hvx.codegen.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.pass.Lowered;
import hvx.codegen.shuffle.Program.Vector;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.text.IrReader;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LowerShufflesTest {
    private static final int SEEDS = Integer.getInteger("hvx.seeds", 80);
    private static final Verifier QUICK = Verifier.standard().withTrials(3);
    private static final String PERMUTES =
            "V6\\.(vshuffvdd|vdealvdd|vr?delta|vl?align|vror|vpack|vlut|vdeal[bh]|vshuff[bh]\\b)";

    /** A mask over two vectors of so many lanes, and the end of its remark. */
    record Case(String element, int present, int lanes, IntUnaryOperator mask, String kind, String instructions) {
        @Override
        public String toString() {
            return kind + " of " + element + ": " + instructions;
        }
    }

    static Stream<Case> classes() {
        return Stream.of(
                new Case("i32", 32, 32, i -> 5, "splat", "1 vdelta"),
                new Case("i16", 64, 64, i -> i % 3 == 0 ? i : 64 + i, "select", "1 vmux"),
                new Case("i16", 32, 64, i -> i, "concatenate", "1 vshuffvdd"),
                new Case("i8", 128, 32, i -> 40 + i, "extract", "1 vror"),
                new Case("i32", 32, 32, i -> i >= 8 && i < 12 ? 24 + i : i, "insert", "1 vmux, 1 vror"),
                new Case("i32", 32, 32, i -> (i + 9) % 32, "rotate", "1 vror"),
                new Case("i8", 128, 128, i -> i + 3, "align", "1 valignbi"),
                new Case("i16", 64, 64, i -> i == 7 ? -1 : i + 20, "align", "1 valignb"),
                new Case("i16", 64, 64, i -> 63 - i, "reverse", "1 vdelta"),
                new Case("i8", 128, 128, i -> (i & ~1) + i % 2 * 128, "transpose", "1 vshuffeb"),
                new Case("i32", 32, 32, i -> (i | 1) + i % 2 * 32, "transpose", "1 vshuffvdd"),
                new Case("i16", 64, 128, i -> i % 2 * 64 + i / 2, "zip", "1 vshuffvdd"),
                new Case("i8", 128, 128, i -> i % 2 * 64 + i / 2, "zip", "1 vshuffb"),
                new Case("i8", 128, 256, i -> i % 128 * 2 + i / 128, "unzip", "1 vdealvdd"),
                new Case("i16", 64, 64, i -> 2 * i + 1, "pack", "1 vpackoh"),
                new Case("i8", 256, 128, i -> 4 * i, "deinterleave by 4", "2 vdealb4w, 1 vshuffvdd"),
                new Case("i8", 384, 128, i -> 3 * i + 1, "deinterleave by 3", "1 vdelta, 2 vmux"),
                new Case("i32", 256, 512, i -> i % 16 * 32 + i / 16, "transpose", "32 vshuffvdd"),
                new Case(
                        "i8",
                        384,
                        128,
                        i -> (128 + i) / 3 * 3 + 2 - (128 + i) % 3,
                        "permutation",
                        "1 valignbi, 1 vlalignbi, 2 vmux"),
                new Case("i8", 128, 128, i -> i * i * i % 127, "permutation", "1 vlutvvb, 3 vlutvvb_oracc"));
    }

    @ParameterizedTest
    @MethodSource("classes")
    void eachClassTakesItsInstructions(Case each) {
        Program program = new Program();
        program.store(program.shuffle(
                program.load(each.present, each.element),
                program.load(each.present, each.element),
                each.lanes,
                each.mask));
        // Volatile loads stay as they are, so each remark is of the shuffle.
        Lowered lowered = lower(program.text(false).replace("load", "load volatile"), Target.DEFAULT);

        assertThat(lowered.remarks())
                .containsExactly(each.kind + " of <" + each.lanes + " x " + each.element + ">: " + each.instructions);
        lowered.assertSameResults(QUICK);
    }

    @ParameterizedTest
    @CsvSource({"2, 1", "3, 3", "4, 4", "5, 5", "6, 9", "7, 7", "8, 12"})
    void fieldsComeApartAndTogetherInFewPermutes(int factor, int permutes) {
        for (Target target : List.of(new Target(Cpu.V60, 64), Target.DEFAULT)) {
            for (String element : List.of("i8", "i16", "i32")) {
                int lanes = target.vectorBytes() / Program.width(element);
                Program apart = new Program();
                Vector records = apart.load(factor * lanes, element);
                IntStream.range(0, factor)
                        .forEach(field -> apart.store(apart.shuffle(records, lanes, i -> factor * i + field)));
                Program together = new Program();
                together.store(together.shuffle(
                        together.load(factor * lanes, element), factor * lanes, i -> i % factor * lanes + i / factor));

                for (Program program : List.of(apart, together)) {
                    Lowered lowered = lower(program.text(false), target);
                    assertThat(lowered.count(PERMUTES))
                            .as("%s", lowered.remarks())
                            .isEqualTo(permutes);
                    lowered.assertSameResults(QUICK);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void twoNetworksPassAnyPermutation(int vectorBytes) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, vectorBytes).boxed().toList());
        for (int seed = 0; seed < 10; seed++) {
            Collections.shuffle(order, new Random(seed));
            Program program = new Program();
            program.store(program.shuffle(program.load(vectorBytes, "i8"), vectorBytes, order::get));
            Lowered lowered = lower(program.text(false), new Target(Cpu.V60, vectorBytes));

            assertThat(lowered.remarks()).singleElement().asString().endsWith(": 1 vdelta, 1 vrdelta");
            lowered.assertSameResults(QUICK);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void randomShufflesKeepTheirResultsAndNoneIsLeft(int vectorBytes) {
        Target target = new Target(Cpu.V68, vectorBytes);
        for (int seed = 0; seed < SEEDS; seed++) {
            Lowered lowered = lower(RandomShuffles.text(seed, vectorBytes), target);

            lowered.assertSameResults(QUICK);
            Function output = IrReader.read(new Source("output.ll", lowered.output()))
                    .definitions()
                    .getOnly();
            assertThat(BlockPlan.of(output.entry(), vectorBytes).roots())
                    .as("%s", lowered.input())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"i8", "i64"})
    void aWideRandomShuffleKeepsItsResultsAndCastsItsSourceOnce(String element) {
        Lowered lowered = lower(randomShuffle(80, element), Target.DEFAULT);

        assertThat(lowered.count("bitcast <1280 x i64>")).isLessThanOrEqualTo(1);
        lowered.assertSameResults(QUICK);
    }

    @Test
    void theWorkOnARandomShuffleGrowsNoFasterThanItsWidth() {
        assertThat(nodesTried(160)).isLessThan(10 * nodesTried(16));
    }

    private static int nodesTried(int registers) {
        Function function = IrReader.read(new Source("wide.ll", randomShuffle(registers, "i32")))
                .definitions()
                .getOnly();
        return BlockPlan.of(function.entry(), 128).circuit().size();
    }

    private static String randomShuffle(int registers, String element) {
        int lanes = registers * 128 / Program.width(element);
        Random random = new Random(1);
        Program program = new Program();
        program.store(program.shuffle(program.load(lanes, element), lanes, lane -> random.nextInt(lanes)));
        return program.text(false);
    }

    @ParameterizedTest
    @CsvSource({"mirror, 3", "pack_rgba, 7", "rgb_to_gray, 6", "matrix_transpose, 32", "matrix_multiply, 0"})
    void kernelsTakeFewPermutes(String name, int permutes) {
        Lowered lowered = lower(Kernels.named(name).ir(), Target.DEFAULT);

        assertThat(lowered.count(PERMUTES)).as("%s", lowered.remarks()).isEqualTo(permutes);
        lowered.assertSameResults(Verifier.standard().withTrials(10));
    }

    @Test
    void aFunctionWithoutShufflesIsPrintedAsItWasRead() {
        String text = Kernels.named("add_u8").ir();

        assertThat(lower(text, Target.DEFAULT).output()).isEqualTo(text);
    }

    private static Lowered lower(String text, Target target) {
        return Lowered.by(text, target, "shuffles");
    }
}
