package hvx.prove.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Status;
import hvx.core.ir.Shapes;
import hvx.prove.term.RandomFormulas.Sample;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.junit.jupiter.api.Test;

/** Holds the simplifier and its three encodings to plain arithmetic, on random formulas. {@code -Dhvx.rounds=N} tries N times as many. */
class FormulasTest {
    private static final int ROUNDS = Integer.getInteger("hvx.rounds", 1);
    private static final int STEPS = 2_000_000;

    @Test
    void aSimplifiedFormulaKeepsItsValueAndStaysInItsRange() {
        for (int seed = 0; seed < 600 * ROUNDS; seed++) {
            RandomFormulas random = new RandomFormulas(seed, 60);
            for (int point = 0; point < RandomFormulas.POINTS; point++) {
                Valuation values = random.valuation(point);
                for (Sample sample : random.samples) {
                    BigInteger wanted = sample.at(point);
                    BitVector formula = sample.formula();
                    if (!values.of(formula).equals(wanted)
                            || !wanted.max(formula.range.min())
                                    .min(formula.range.max())
                                    .equals(wanted)) {
                        fail(
                                "seed %d: %s in %s is %s, not %s",
                                seed, formula, formula.range, values.of(formula), wanted);
                    }
                }
            }
        }
    }

    @Test
    void aSubstitutionIsTheFormulaAtTheReplacementsValue() {
        for (int seed = 0; seed < 300 * ROUNDS; seed++) {
            RandomFormulas random = new RandomFormulas(seed, 50);
            BitVector variable = random.variables.get(seed % 3).formula();
            Sample replacement = random.operand(variable.width());
            for (int point = 0; point < RandomFormulas.POINTS; point++) {
                Valuation before = random.valuation(point);
                Valuation after = random.valuationWith(point, variable, replacement.at(point));
                for (BitVector formula : random.samples.collect(Sample::formula)) {
                    if (!before.of(formula.with(variable, replacement.formula()))
                            .equals(after.of(formula))) {
                        fail("seed %d: %s with %s for %s", seed, formula, replacement.formula(), variable);
                    }
                }
            }
        }
    }

    @Test
    void storesOfTwoKindsInAnyOrderLeaveOneFormulaOfEachKindAndTheLastWins() {
        Formulas all = new Formulas(new Limits(Duration.ofHours(1), 1024));
        BitVector address = all.variable("address", Integer.SIZE);
        for (int order = 1; order < 63; order++) {
            BitVector memory = all.byteOf("old", address, all.word(0));
            for (int store = 0; store < 6; store++) {
                BitVector read = all.byteOf("new", address.plus(store * 16L), all.word(0));
                memory = address.plus(-store).below(3).choose(read.plus(1 + (order >> store & 1)), memory);
            }

            assertThat(memory.parts())
                    .filteredOn(part -> part.is(FormulaKind.BYTE))
                    .hasSize(3);
            for (int at = 0; at < 10; at++) {
                BigInteger place = BigInteger.valueOf(at);
                Valuation values = new Valuation((unknown, operands) -> operands.isEmpty() ? place : operands.get(0));
                int last = Math.min(at, 5);
                assertThat(values.of(memory)).isEqualTo(at > 7 ? at : at + last * 16 + 1 + (order >> last & 1));
            }
        }
    }

    @Test
    void whatDependsOnALaneAloneKeepsItsValueInEveryLane() {
        Formulas all = new Formulas(new Limits(Duration.ofHours(1), 1024));
        BitVector lane = all.index(7);
        BitVector base = all.variable("base", Integer.SIZE);
        BitVector third = lane.times(3);
        // Which of three vectors holds the byte that a step of three finds at each place.
        List<BigInteger> vectors = Shapes.listOf(128, at -> BigInteger.valueOf(at % 3));
        BitVector vector = all.table(Integer.SIZE, vectors, third);

        assertThat(base.plus(third.resized(Integer.SIZE)).plus(vector.times(128)))
                .isEqualTo(base.plus(lane.resized(Integer.SIZE).times(3)));
        assertThat(vector.operands()).containsExactly(lane);
        for (int at = 0; at < 128; at++) {
            assertThat(vector.with(lane, lane.of(at))).isEqualTo(all.word(3 * at / 128));
        }
    }

    @Test
    void aTestedBitIsKnownOnEitherSideOfTheTest() {
        Formulas all = new Formulas(new Limits(Duration.ofHours(1), 1024));
        BitVector count = all.variable("count", Integer.SIZE);
        BitVector isClear = count.and(count.of(128)).equalTo(0);
        BitVector between = count.and(count.of(-128)).minus(count.and(count.of(-256)));

        assertThat(FixedBit.in(isClear).orElseThrow().apply(between)).isEqualTo(all.word(0));
        assertThat(FixedBit.in(isClear.not()).orElseThrow().apply(between)).isEqualTo(all.word(128));
        assertThat(FixedBit.in(count.and(count.of(192)).equalTo(0).not())).isEmpty();
    }

    @Test
    void asBitsAFormulaHasItsValueAndNoOther() {
        forSeeds(80, (z3, seed) -> {
            RandomFormulas random = new RandomFormulas(seed, 50);
            Z3Formulas bits = new Z3Formulas(z3);
            BoolExpr point = bits.truth(random.all.allOf(unknownsAtFirstPoint(random)));
            BoolExpr values = bits.truth(random.all.allOf(valuesAtFirstPoint(random)));

            assertThat(check(z3, List.of(point, values))).as("seed %d", seed).isEqualTo(Status.SATISFIABLE);
            assertThat(check(z3, List.of(point, z3.mkNot(values))))
                    .as("seed %d", seed)
                    .isEqualTo(Status.UNSATISFIABLE);
        });
    }

    @Test
    void tryingEveryValueFindsJustTheValuesThatAFormulaHas() {
        Limits limits = new Limits(Duration.ofHours(1), 1024);
        int tried = 0;
        for (int seed = 0; seed < 100 * ROUNDS; seed++) {
            RandomFormulas random = new RandomFormulas(seed, 50);
            BitVector small = random.all.variable("small", 6);
            Substitution narrowing = new Substitution(part -> part.name().isEmpty()
                    ? part
                    : small.resized(part.width())
                            .times(part.name().hashCode() * 0x9e3779b97f4a7c15L)
                            .plus(part.width()));
            BigInteger number = BigInteger.valueOf(seed % 64);
            Valuation point = new Valuation((unknown, operands) -> number);
            for (BitVector formula : random.samples.collect(sample -> narrowing.apply(sample.formula()))) {
                BitVector agrees = formula.equalTo(random.all.constant(formula.width(), point.of(formula)));
                BitVector here = small.equalTo(number.longValue());
                if (new EveryValue(here.and(agrees)).isFeasible()) {
                    assertThat(new EveryValue(here.and(agrees)).find(limits).map(found -> found.of(small)))
                            .contains(number);
                    assertThat(new EveryValue(here.and(agrees.not())).find(limits))
                            .as("seed %d: %s", seed, formula)
                            .isEmpty();
                    tried++;
                }
            }
        }
        assertThat(tried).isGreaterThan(1000);
    }

    /** They may allow more than the formulas do, but never less. */
    @Test
    void asIntegersAFormulaMayHaveItsValue() {
        forSeeds(120, (z3, seed) -> {
            RandomFormulas random = new RandomFormulas(seed, 30);
            Z3Integers integers =
                    new Z3Integers(z3, unknownsAtFirstPoint(random).withAll(valuesAtFirstPoint(random)));

            assertThat(check(z3, integers.query())).as("seed %d", seed).isEqualTo(Status.SATISFIABLE);
        });
    }

    /** Any two formulas that differ at a point must not be shown equal, and each is shown to have its value at that point. */
    @Test
    void diagramsShowWhatIsTrueAndNothingElse() {
        for (int seed :
                IntStream.range(0, 80 * ROUNDS).filter(each -> each % 8 < 4).toArray()) {
            RandomFormulas random = new RandomFormulas(seed, 30);
            BitDiagrams diagrams = new BitDiagrams();
            for (Sample sample : random.samples.select(each ->
                    each.formula().width() <= 8 && each.formula().parts().size() < 12)) {
                BitVector formula = sample.formula();
                BitVector value = random.all.constant(formula.width(), sample.at(0));
                boolean isExact = formula.parts().stream()
                        .noneMatch(part -> part.is(FormulaKind.PRODUCT) || part.is(FormulaKind.TABLE));
                BitVector given = random.all.allOf(Lists.mutable
                        .withAll(formula.parts())
                        .collectIf(
                                part -> !part.name().isEmpty(),
                                part -> is(part, random.valuation(0).of(part))));

                assertThat(!isExact || diagrams.showEqual(given, formula, value, STEPS))
                        .as("seed %d: %s", seed, formula)
                        .isTrue();
                assertThat(diagrams.showEqual(given, formula, value.plus(1), STEPS))
                        .as("seed %d: %s", seed, formula)
                        .isFalse();
                assertThat(sample.values().stream().allMatch(sample.at(0)::equals)
                                || !diagrams.showEqual(random.all.truth(true), formula, value, STEPS))
                        .as("seed %d: %s", seed, formula)
                        .isTrue();
            }
        }
    }

    @Test
    void theSolverFindsValuesWhereThereAreSome() {
        for (int seed :
                IntStream.range(0, 40 * ROUNDS).filter(each -> each % 8 < 4).toArray()) {
            RandomFormulas random = new RandomFormulas(seed, 25);
            MutableList<BitVector> wishes = valuesAtFirstPoint(random).drop(15);
            try (Solver solver = new Solver(random.limits)) {
                assertThat(solver.find(wishes, wishes.getLast()))
                        .as("seed %d", seed)
                        .hasValueSatisfying(found -> assertThat(wishes).allMatch(found::holds));
                assertThat(solver.shows(unknownsAtFirstPoint(random), random.all.allOf(wishes)))
                        .as("seed %d", seed)
                        .isTrue();
            }
        }
    }

    /** A context holds each solver's memory until Java collects it, so each round has its own. */
    private static void forSeeds(int perRound, ObjIntConsumer<Context> test) {
        BoundedSolver.liftMemoryLimit();
        for (int round = 0; round < ROUNDS; round++) {
            try (Context z3 = new Context()) {
                IntStream.range(round * perRound, (round + 1) * perRound).forEach(seed -> test.accept(z3, seed));
            }
        }
    }

    private static MutableList<BitVector> valuesAtFirstPoint(RandomFormulas random) {
        return random.samples.collect(sample -> is(sample.formula(), sample.at(0)));
    }

    private static MutableList<BitVector> unknownsAtFirstPoint(RandomFormulas random) {
        Valuation values = random.valuation(0);
        return random.samples
                .flatCollect(sample -> sample.formula().parts())
                .distinct()
                .collectIf(part -> !part.name().isEmpty(), part -> is(part, values.of(part)));
    }

    /** Not simplified, so that the encoding sees the formula itself. */
    private static BitVector is(BitVector formula, BigInteger value) {
        return formula.all.plain(FormulaKind.EQUAL, 1, formula, formula.all.constant(formula.width(), value));
    }

    private static Status check(Context z3, List<BoolExpr> query) {
        com.microsoft.z3.Solver solver = z3.mkSimpleSolver();
        solver.add(query.toArray(new BoolExpr[0]));
        return solver.check();
    }
}
