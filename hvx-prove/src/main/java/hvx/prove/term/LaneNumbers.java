package hvx.prove.term;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Simplifies what depends on the number of a lane alone, by trying every lane. Most permutes only move the bits of that
 * number, and so become sums of its fields, however they were written.
 */
final class LaneNumbers {
    private static final int MOST_BITS = 9;

    private LaneNumbers() {}

    /** The same as a sum of the number shifted right by each distance, if each of its bits adds a constant. */
    static Optional<BitVector> asSum(BitVector formula) {
        if (formula.unknowns != Formulas.INDEX_BIT
                || formula.hasData()
                || formula.is(FormulaKind.SUM)
                || isField(formula)) {
            return Optional.empty();
        }
        List<BitVector> variables = formula.parts().stream()
                .filter(part -> part.is(FormulaKind.VARIABLE))
                .toList();
        BitVector lane = variables.get(0);
        if (variables.size() > 1 || lane.width() > MOST_BITS) {
            return Optional.empty();
        }
        IntFunction<BigInteger> valueAt =
                number -> new Valuation((unknown, operands) -> BigInteger.valueOf(number)).of(formula);
        BigInteger first = valueAt.apply(0);
        LinearForm form = LinearForm.of(formula.all.constant(formula.width(), first));
        BigInteger lower = BigInteger.ZERO;
        for (int bit = 0; bit < lane.width(); bit++) {
            BigInteger weight = valueAt.apply(1 << bit).subtract(first);
            form.add(lane.bits(bit, lane.width() - bit).resized(formula.width()), weight.subtract(lower.shiftLeft(1)));
            lower = weight;
        }
        BitVector sum = form.formula();
        return Optional.of(sum)
                .filter(guess -> IntStream.range(0, 1 << lane.width()).allMatch(number -> {
                    Valuation values = new Valuation((unknown, operands) -> BigInteger.valueOf(number));
                    return values.of(guess).equals(values.of(formula));
                }));
    }

    private static boolean isField(BitVector formula) {
        return formula.is(FormulaKind.VARIABLE)
                || ((formula.is(FormulaKind.EXTRACT) || formula.is(FormulaKind.ZERO_EXTEND))
                        && isField(formula.operand(0)));
    }
}
