package hvx.prove.term;

import static hvx.prove.term.FormulaKind.*;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.Optional;

/** Makes products, shifts, quotients and bitwise operations. With a constant, most become sums or fields. */
final class ArithmeticRules {
    private ArithmeticRules() {}

    static BitVector product(BitVector one, BitVector other) {
        if (one.isConstant() || other.isConstant()) {
            return one.isConstant() ? other.times(one.value()) : one.times(other.value());
        }
        if (one.width() == 1) {
            return one.and(other);
        } else if (!one.hasData() && !other.hasData() && (isShortSum(one) || isShortSum(other))) {
            // So an address in the next row is a stride away.
            BitVector sum = isShortSum(one) ? one : other;
            BitVector factor = isShortSum(one) ? other : one;
            return sum.operand(0)
                    .times(factor)
                    .times(sum.shape.numbers().get(0))
                    .plus(factor.times(sum.constantTerm()));
        }
        BitVector product = ordered(PRODUCT, one, other);
        // Where a row starts is any number, which spares the solver a multiplier.
        return isOfRow(product) ? one.all.variable("product" + product.id, product.width()) : product;
    }

    /** Neither the row nor an argument is ever replaced, so a variable may hide them. */
    private static boolean isOfRow(BitVector product) {
        BitVector row = product.all.row();
        return product.mentions(row)
                && product.parts().stream()
                        .allMatch(part -> part.name().isEmpty() || part.equals(row) || part.isArgument());
    }

    private static boolean isShortSum(BitVector formula) {
        return formula.is(FormulaKind.SUM) && formula.operands().size() == 1;
    }

    static BitVector bitwise(FormulaKind kind, BitVector one, BitVector other) {
        if (one.isConstant() && !other.isConstant()) {
            return bitwise(kind, other, one);
        } else if (one.equals(other)) {
            return kind == XOR ? one.of(0) : one;
        } else if (other.isZero() || other.isAllOnes()) {
            return kind == XOR ? (other.isZero() ? one : one.not()) : (kind == AND) == other.isZero() ? other : one;
        } else if (kind == XOR && other.is(XOR) && other.operands().contains(one)) {
            return other.operand(1 - other.operands().indexOf(one));
        } else if (kind == XOR && one.is(XOR) && one.operands().contains(other)) {
            return bitwise(XOR, other, one);
        } else if (one.width() == 1 && (kind == XOR || one.equals(other.not()))) {
            return kind == XOR ? one.plus(other) : one.of(kind == AND ? 0 : 1);
        } else if (kind == AND && other.isConstant() && isOneRun(other.value())) {
            int from = other.value().getLowestSetBit();
            return one.bits(from, other.value().bitCount()).resized(one.width()).times(Numbers.power(from));
        } else if (kind != AND && (areApart(one, other) || areApart(other, one))) {
            return one.plus(other);
        } else if (one.is(CONCATENATE)
                && other.is(CONCATENATE)
                && one.operand(0).width() == other.operand(0).width()) {
            return bitwise(kind, one.operand(0), other.operand(0))
                    .above(bitwise(kind, one.operand(1), other.operand(1)));
        } else if (one.is(SIGN_EXTEND)
                && other.is(SIGN_EXTEND)
                && one.operand(0).width() == other.operand(0).width()) {
            return bitwise(kind, one.operand(0), other.operand(0)).resized(one.width(), true);
        }
        return kind == OR && one.width() == 1
                ? joinedRanges(one, other, true).orElseGet(() -> ordered(OR, one, other))
                : ordered(kind, one, other);
    }

    /**
     * Two tests for ranges that follow each other, as the stores of an unrolled loop make, are one test.
     *
     * @param mayCoverAll if so, only ranges of constant sizes are joined
     */
    static Optional<BitVector> joinedRanges(BitVector one, BitVector other, boolean mayCoverAll) {
        return joinedWithin(one, other, mayCoverAll).or(() -> joinedWithin(other, one, mayCoverAll));
    }

    private static Optional<BitVector> joinedWithin(BitVector range, BitVector choices, boolean mayCoverAll) {
        if (!range.is(BELOW)) {
            return Optional.empty();
        } else if (!choices.is(OR)) {
            return joined(range, choices, mayCoverAll).or(() -> joined(choices, range, mayCoverAll));
        }
        return joinedWithin(range, choices.operand(1), mayCoverAll)
                .map(choices.operand(0)::or)
                .or(() -> joinedWithin(range, choices.operand(0), mayCoverAll).map(choices.operand(1)::or));
    }

    private static Optional<BitVector> joined(BitVector lower, BitVector upper, boolean mayCoverAll) {
        if (!lower.is(BELOW)
                || !upper.is(BELOW)
                || lower.operand(0).width() != upper.operand(0).width()
                || !lower.operand(0).minus(upper.operand(0)).equals(lower.operand(1))) {
            return Optional.empty();
        }
        BitVector size = lower.operand(1).plus(upper.operand(1));
        return mayCoverAll && !size.below(upper.operand(1)).isZero()
                ? Optional.empty()
                : Optional.of(lower.operand(0).below(size));
    }

    private static boolean isOneRun(BigInteger mask) {
        return mask.bitLength() - mask.getLowestSetBit() == mask.bitCount();
    }

    /** Whether one fits in the low bits that are zero in the other. */
    private static boolean areApart(BitVector low, BitVector high) {
        LinearForm form = LinearForm.of(high);
        int bits = low.range.max().bitLength();
        return form.commonZeros() >= bits
                && (form.constant().signum() == 0 || form.constant().getLowestSetBit() >= bits);
    }

    static BitVector shift(FormulaKind kind, BitVector value, BitVector distance) {
        int width = value.width();
        if (!distance.isConstant()) {
            return value.isZero() ? value : value.all.plain(kind, width, value, distance);
        }
        int bits = distance.value()
                .min(BigInteger.valueOf(kind == SHIFT_RIGHT_SIGNED ? width - 1 : width))
                .intValue();
        if (kind == SHIFT_LEFT || bits == width) {
            return value.times(Numbers.power(bits));
        }
        return value.bits(bits, width - bits).resized(width, kind == SHIFT_RIGHT_SIGNED);
    }

    static BitVector divide(FormulaKind kind, BitVector value, BitVector divisor) {
        if (divisor.isConstant() && divisor.value().bitCount() == 1) {
            return kind == QUOTIENT
                    ? value.shiftRight(value.of(divisor.value().getLowestSetBit()), false)
                    : value.and(divisor.plus(-1));
        }
        return value.all.plain(kind, value.width(), value, divisor);
    }

    private static BitVector ordered(FormulaKind kind, BitVector one, BitVector other) {
        if (one.width() != other.width()) {
            throw new IllegalArgumentException(kind + " of " + one.width() + " and " + other.width() + " bits");
        }
        return BitVector.compare(one, other) < 0
                ? one.all.plain(kind, one.width(), one, other)
                : one.all.plain(kind, one.width(), other, one);
    }
}
