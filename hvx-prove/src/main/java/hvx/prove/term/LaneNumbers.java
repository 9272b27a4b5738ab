package hvx.prove.term;

import hvx.core.ir.Shapes;
import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Simplifies what depends on the number of a lane alone, by trying every lane. Most permutes only move the bits of that
 * number, and so become sums of its fields, however they were written.
 */
final class LaneNumbers {
    private static final int MOST_BITS = 9;

    private LaneNumbers() {}

    /** In a sum all such terms are tried together, since one permute may undo what is uneven in another. */
    static Optional<BitVector> simplified(BitVector formula) {
        if (!formula.is(FormulaKind.SUM)) {
            return isUneven(formula) ? fromValues(formula) : Optional.empty();
        } else if (formula.operands().stream().noneMatch(LaneNumbers::isUneven)) {
            return Optional.empty();
        }
        LinearForm ofLane = LinearForm.of(formula.of(0));
        LinearForm rest = LinearForm.of(formula.all.constant(formula.width(), formula.constantTerm()));
        formula.terms().forEach((term, factor) -> (isOfLane(term) ? ofLane : rest).add(term, factor));
        BitVector part = ofLane.formula();
        return part.equals(formula)
                ? fromValues(formula)
                : Optional.of(rest.add(part, BigInteger.ONE).formula());
    }

    private static boolean isOfLane(BitVector formula) {
        return formula.unknowns == Formulas.INDEX_BIT && !formula.hasData();
    }

    private static boolean isUneven(BitVector formula) {
        return isOfLane(formula) && !isField(formula);
    }

    /** Tables that are looked up by other tables become one, which mostly has few steps. */
    private static Optional<BitVector> fromValues(BitVector formula) {
        MutableList<BitVector> parts = Lists.mutable.withAll(formula.parts());
        MutableList<BitVector> variables = parts.select(part -> part.is(FormulaKind.VARIABLE));
        BitVector lane = variables.getFirst();
        if (variables.size() > 1 || lane.width() > MOST_BITS) {
            return Optional.empty();
        }
        boolean isPlainTable =
                formula.is(FormulaKind.TABLE) && formula.operand(0).equals(lane);
        return asSum(formula, lane)
                .or(() -> isPlainTable || parts.noneSatisfy(part -> part.is(FormulaKind.TABLE))
                        ? Optional.empty()
                        : Optional.of(formula.all.table(
                                formula.width(), Shapes.listOf(1 << lane.width(), at -> valueAt(formula, at)), lane)));
    }

    /** The same as a sum of the number shifted right by each distance, if each of its bits adds a constant. */
    private static Optional<BitVector> asSum(BitVector formula, BitVector lane) {
        BigInteger first = valueAt(formula, 0);
        LinearForm form = LinearForm.of(formula.all.constant(formula.width(), first));
        BigInteger lower = BigInteger.ZERO;
        for (int bit = 0; bit < lane.width(); bit++) {
            BigInteger weight = valueAt(formula, 1 << bit).subtract(first);
            form.add(lane.bits(bit, lane.width() - bit).resized(formula.width()), weight.subtract(lower.shiftLeft(1)));
            lower = weight;
        }
        return Optional.of(form.formula()).filter(guess -> IntStream.range(0, 1 << lane.width())
                .allMatch(at -> valueAt(guess, at).equals(valueAt(formula, at))));
    }

    private static BigInteger valueAt(BitVector formula, int lane) {
        return new Valuation((unknown, operands) -> BigInteger.valueOf(lane)).of(formula);
    }

    private static boolean isField(BitVector formula) {
        return formula.is(FormulaKind.VARIABLE)
                || ((formula.is(FormulaKind.EXTRACT) || formula.is(FormulaKind.ZERO_EXTEND))
                        && isField(formula.operand(0)));
    }
}
