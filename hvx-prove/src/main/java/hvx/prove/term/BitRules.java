package hvx.prove.term;

import static hvx.prove.term.FormulaKind.*;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes fields, extensions and concatenations. Low bits are taken from the operands, so work is done no wider than it must be. */
final class BitRules {
    private BitRules() {}

    static BitVector extract(BitVector whole, int from, int count) {
        if (from < 0 || count < 1 || from + count > whole.width()) {
            throw new IllegalArgumentException(count + " bits from " + from + " of " + whole.width());
        }
        return count == whole.width()
                ? whole
                : whole.all.remembered(List.of(whole, from, count), () -> newField(whole, from, count));
    }

    private static BitVector newField(BitVector whole, int from, int count) {
        BitVector simpler =
                switch (whole.kind()) {
                    case EXTRACT ->
                        whole.operand(0).bits(whole.shape.numbers().get(0).intValue() + from, count);
                    case ZERO_EXTEND, SIGN_EXTEND -> ofExtension(whole.operand(0), whole.is(SIGN_EXTEND), from, count);
                    case CONCATENATE -> ofParts(whole.operand(0), whole.operand(1), from, count);
                    case CHOICE ->
                        whole.operand(0)
                                .choose(
                                        whole.operand(1).bits(from, count),
                                        whole.operand(2).bits(from, count));
                    case AND, OR, XOR ->
                        ArithmeticRules.bitwise(
                                whole.kind(),
                                whole.operand(0).bits(from, count),
                                whole.operand(1).bits(from, count));
                    case PRODUCT ->
                        from == 0
                                ? whole.operand(0)
                                        .bits(0, count)
                                        .times(whole.operand(1).bits(0, count))
                                : null;
                    case SUM -> ofSum(whole, from, count);
                    default -> null;
                };
        if (simpler != null) {
            return simpler;
        } else if (from > 0 && from + count < whole.width() && (whole.is(SUM) || whole.is(PRODUCT))) {
            return whole.bits(0, from + count).bits(from, count);
        }
        return whole.all.intern(
                new FormulaShape(EXTRACT, count, List.of(whole), List.of(BigInteger.valueOf(from)), ""));
    }

    private static BitVector ofExtension(BitVector narrow, boolean isSigned, int from, int count) {
        if (from >= narrow.width()) {
            return isSigned ? narrow.sign().resized(count, true) : narrow.all.constant(count, 0);
        }
        return narrow.bits(from, Math.min(count, narrow.width() - from)).resized(count, isSigned);
    }

    private static BitVector ofParts(BitVector high, BitVector low, int from, int count) {
        int split = low.width();
        if (from >= split || from + count <= split) {
            return from >= split ? high.bits(from - split, count) : low.bits(from, count);
        }
        return high.bits(0, from + count - split).above(low.bits(from, split - from));
    }

    /** No carry comes up from below if the terms that reach there add up to less than one unit. */
    private static @Nullable BitVector ofSum(BitVector sum, int from, int count) {
        LinearForm form = LinearForm.of(sum);
        LinearForm upper = LinearForm.of(sum.all.constant(count, form.constant().shiftRight(from)));
        BigInteger below = form.constant().and(Numbers.ones(from));
        for (Map.Entry<BitVector, BigInteger> term : form.factors().entrySet()) {
            if (term.getValue().getLowestSetBit() >= from) {
                upper.add(term.getKey().bits(0, count), term.getValue().shiftRight(from));
            } else {
                below = below.add(term.getValue().multiply(term.getKey().range.max()));
            }
        }
        return below.bitLength() <= from ? upper.formula() : null;
    }

    static BitVector zeroExtend(BitVector narrow, int width) {
        if (narrow.is(ZERO_EXTEND)) {
            return narrow.operand(0).resized(width);
        } else if (narrow.is(EXTRACT)
                && narrow.shape.numbers().get(0).signum() == 0
                && narrow.operand(0).range.fitsUnsigned(narrow.width())) {
            return narrow.operand(0).resized(width);
        } else if (narrow.is(SUM) && narrow.width() > 1) {
            BitVector wide = widened(narrow, width);
            if (wide.range.fitsUnsigned(narrow.width())) {
                return wide;
            } else if (!narrow.hasData() && isFalling(narrow)) {
                // So a number and its negative have one unknown between them.
                return narrow.all
                        .constant(width, Numbers.ones(narrow.width()))
                        .minus(narrow.not().resized(width));
            }
        }
        return narrow.all.plain(ZERO_EXTEND, width, narrow);
    }

    private static boolean isFalling(BitVector sum) {
        return sum.shape.numbers().get(0).compareTo(Numbers.power(sum.width() - 1)) > 0;
    }

    /** A wider sum with the same low bits, whose least value is moved to the first lap. */
    private static BitVector widened(BitVector sum, int width) {
        LinearForm form = LinearForm.of(sum);
        LinearForm wide = LinearForm.of(sum.all.constant(width, 0));
        BigInteger least = form.constant();
        for (Map.Entry<BitVector, BigInteger> term : form.factors().entrySet()) {
            boolean falls = term.getValue().compareTo(Numbers.power(sum.width() - 1)) > 0;
            BigInteger factor = falls ? Numbers.signed(term.getValue(), sum.width()) : term.getValue();
            wide.add(term.getKey().resized(width), factor);
            least = least.add(factor.multiply(
                    falls ? term.getKey().range.max() : term.getKey().range.min()));
        }
        return wide.add(
                        sum.all.constant(width, form.constant().subtract(least.andNot(Numbers.ones(sum.width())))),
                        BigInteger.ONE)
                .formula();
    }

    static BitVector signExtend(BitVector narrow, int width) {
        if (narrow.range.fitsUnsigned(narrow.width() - 1)) {
            return narrow.resized(width);
        }
        return narrow.all.plain(SIGN_EXTEND, width, narrow.is(SIGN_EXTEND) ? narrow.operand(0) : narrow);
    }

    static BitVector concatenate(BitVector high, BitVector low) {
        int width = high.width() + low.width();
        if (high.isZero()) {
            return low.resized(width);
        } else if (high.is(CHOICE)
                && low.is(CHOICE)
                && high.operand(0).hasData()
                && high.operand(0).equals(low.operand(0))) {
            // So a maximum is one again after its bytes have been moved.
            return high.all.remembered(List.of(high, low), () -> high.operand(0)
                    .choose(
                            high.operand(1).above(low.operand(1)),
                            high.operand(2).above(low.operand(2))));
        } else if (high.is(EXTRACT)) {
            int from = high.shape.numbers().get(0).intValue() - low.width();
            if (from >= 0 && high.operand(0).bits(from, low.width()).equals(low)) {
                return high.operand(0).bits(from, width);
            }
        }
        return high.all.plain(CONCATENATE, width, high, low);
    }
}
