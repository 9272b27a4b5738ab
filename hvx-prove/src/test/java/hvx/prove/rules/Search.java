package hvx.prove.rules;

import static hvx.core.ir.Shapes.listOf;

import hvx.core.ir.Numbers;
import hvx.prove.term.BitDiagrams;
import hvx.prove.term.BitVector;
import hvx.prove.term.BoundedSolver;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import hvx.prove.term.Unknown;
import hvx.prove.term.Valuation;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Looks for values that break one rule. It hands the solver only what the simplifier leaves, in the cases that are easy for it. */
final class Search {
    /** Names the variable that says which four lanes are looked at. */
    static final String GROUP = "lane / 4";

    private static final int STEPS = 300_000;

    private static final int SMALL = 256;

    /** The unknowns of a formula, at values that make it true. */
    record Counterexample(BitVector formula, Valuation values) {
        String of(BitVector part) {
            return part.width() < Byte.SIZE
                    ? values.of(part).toString()
                    : Numbers.signed(values.of(part), part.width()).toString();
        }

        @Override
        public String toString() {
            return partsOf(formula)
                    .reject(part -> part.name().isEmpty()
                            || part.name().equals(GROUP)
                            || (part.name().endsWith("poison") && (part.width() > 1 || !values.holds(part))))
                    .collect(part -> part.name() + (part.operands().isEmpty() ? "" : "[" + of(part.operand(0)) + "]")
                            + " = " + of(part))
                    .distinct()
                    .sortThis()
                    .makeString();
        }
    }

    /** Asks whether two values can differ where a truth holds. */
    private record Query(BitVector given, BitVector one, BitVector other) {
        BitVector both() {
            return given.and(one.equalTo(other).not());
        }

        boolean isSettled() {
            return given.isZero() || one.equals(other);
        }

        MutableList<BitVector> compared() {
            return partsOf(one).withAll(other.parts());
        }

        Query with(BitVector variable, BitVector replacement) {
            return new Query(
                    given.with(variable, replacement),
                    one.with(variable, replacement),
                    other.with(variable, replacement));
        }

        Query map(Substitution change) {
            return new Query(change.apply(given), change.apply(one), change.apply(other));
        }
    }

    private final Formulas all;
    private final BoundedSolver solver;
    private final BitDiagrams diagrams = new BitDiagrams();
    private final Map<Query, Boolean> refuted = new HashMap<>();

    Search(Formulas all, BoundedSolver solver) {
        this.all = all;
        this.solver = solver;
    }

    /** Values at which the two differ though the truth holds. Throws {@link Unknown} if the solver gives up. */
    Optional<Counterexample> find(BitVector given, BitVector one, BitVector other) {
        Query query = new Query(given, one, other);
        if (query.isSettled()) {
            return Optional.empty();
        }
        Query apart = withLanesApart(query);
        if (isRefuted(apart)) {
            return Optional.empty();
        } else if (!movesLanes(query)
                && solver.find(withSharedFactors(withoutPoison(apart)).both()).isEmpty()) {
            refuted.put(apart, true);
            return Optional.empty();
        }
        boolean holdsInEachGroup = query.compared()
                .select(part -> part.name().equals(GROUP))
                .take(1)
                .anySatisfy(group -> listOf(1 << group.width(), group::of)
                        .allSatisfy(number -> isRefuted(withLanesApart(query.with(group, number)))));
        return holdsInEachGroup
                ? Optional.empty()
                : solver.find(query.both()).map(values -> new Counterexample(query.both(), values));
    }

    /** False only if it is sure never to hold. */
    boolean mayHold(BitVector truth) {
        return new Valuation((unknown, operands) -> BigInteger.ZERO).holds(truth)
                || !diagrams.showEqual(truth, truth.of(0), truth.of(1), STEPS / 10);
    }

    private static boolean movesLanes(Query query) {
        MutableList<BitVector> lanes =
                query.compared().select(part -> part.is(FormulaKind.FUNCTION)).distinct();
        return lanes.size() > lanes.collect(BitVector::name).distinct().size();
    }

    /** Puts in what the truth plainly demands of single bits, such as that an input is not poison. */
    private Query withoutPoison(Query original) {
        Query query = original;
        for (BitVector flag : partsOf(query.given).select(part -> part.is(FormulaKind.VARIABLE) && part.width() == 1)) {
            query = query.given.with(flag, all.truth(true)).isZero() ? query.with(flag, all.truth(false)) : query;
        }
        return query;
    }

    /** Takes lanes whose numbers are written differently to be unrelated, which can only add counterexamples. */
    private Query withLanesApart(Query query) {
        Map<BitVector, BitVector> lanes = new HashMap<>();
        return query.map(new Substitution(part -> part.is(FormulaKind.FUNCTION)
                ? lanes.computeIfAbsent(
                        part,
                        absent -> all.variable(
                                part.name() + "@"
                                        + lanes.keySet().stream()
                                                .filter(each -> each.name().equals(part.name()))
                                                .count(),
                                part.width()))
                : part));
    }

    /** Without Z3. */
    private boolean isRefuted(Query query) {
        return query.isSettled()
                || refuted.computeIfAbsent(query, absent -> holdsByCases(withSharedFactors(withoutPoison(query))));
    }

    /** Products are hard, so factors that are equal under the guards are made the same formula. */
    private Query withSharedFactors(Query query) {
        MutableList<BitVector> factors = query.compared()
                .select(Search::multiplies)
                .flatCollect(BitVector::operands)
                .distinct();
        Map<BitVector, BitVector> shared = new HashMap<>();
        factors.each(factor -> shared.put(
                factor,
                Lists.mutable
                        .of(factor.of(1))
                        .withAll(factors)
                        .detect(first -> first.equals(factor)
                                || (first.width() == factor.width()
                                        && diagrams.showEqual(query.given, first, factor, STEPS / 10)))));
        Substitution change = new Substitution(part -> multiplies(part)
                ? part.rebuilt(part.operands().stream()
                        .map(each -> shared.getOrDefault(each, each))
                        .toList())
                : part);
        return new Query(query.given, change.apply(query.one), change.apply(query.other));
    }

    /** A factor that the guards leave few values is tried at each, and so is a distance. */
    private boolean holdsByCases(Query query) {
        if (query.isSettled()) {
            return true;
        }
        MutableList<BitVector> unshared = query.compared()
                .select(part -> multiplies(part)
                        && !(query.one.parts().contains(part)
                                && query.other.parts().contains(part)));
        return variablesIn(unshared)
                        .select(query.given::mentions)
                        .anySatisfy(factor -> holdsAtEach(query, factor, valuesOf(factor, query.given)))
                || diagrams.showEqual(query.given, query.one, query.other, STEPS)
                || isSettledAtEachDistance(query);
    }

    private boolean holdsAtEach(Query query, BitVector factor, MutableList<BitVector> values) {
        return values.notEmpty()
                && values.asLazy()
                        .collect(value -> query.with(factor, value))
                        .allSatisfy(each ->
                                each.isSettled() || diagrams.showEqual(each.given, each.one, each.other, STEPS / 100));
    }

    /** Powers of two and zero, or small numbers. None if it may have others. */
    private MutableList<BitVector> valuesOf(BitVector factor, BitVector given) {
        if (diagrams.showEqual(given, factor.and(factor.plus(-1)), factor.of(0), STEPS)) {
            return listOf(factor.width() + 1, exponent -> all.constant(factor.width(), Numbers.power(exponent)));
        }
        boolean isSmall = factor.width() >= Short.SIZE
                && diagrams.showEqual(given, factor.plus(SMALL).below(2 * SMALL + 1), all.truth(true), STEPS);
        return listOf(isSmall ? 2 * SMALL + 1 : 0, number -> factor.of(SMALL - number));
    }

    private static boolean isSettledAtEachDistance(Query query) {
        return query.isSettled()
                || query.compared()
                        .detectOptional(part -> part.is(FormulaKind.VARIABLE)
                                && part.width() > 1
                                && part.width() < Byte.SIZE
                                && !part.name().equals(GROUP))
                        .filter(distance -> listOf(1 << distance.width(), distance::of)
                                .allSatisfy(value -> isSettledAtEachDistance(query.with(distance, value))))
                        .isPresent();
    }

    private static boolean multiplies(BitVector part) {
        return part.is(FormulaKind.PRODUCT) || part.is(FormulaKind.QUOTIENT) || part.is(FormulaKind.REMAINDER);
    }

    private static MutableList<BitVector> variablesIn(MutableList<BitVector> formulas) {
        return formulas.flatCollect(BitVector::parts)
                .select(part -> part.is(FormulaKind.VARIABLE))
                .distinct();
    }

    private static MutableList<BitVector> partsOf(BitVector formula) {
        return Lists.mutable.withAll(formula.parts());
    }
}
