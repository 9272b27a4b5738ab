package hvx.prove.rules;

import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import hvx.core.rules.Builtin;
import hvx.prove.meaning.BitCounts;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.math.BigInteger;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A number of a guard or a computed constant. It has as many bits as its range needs, so it never wraps.
 *
 * @param exists false where the expression has no value
 */
record WholeNumber(BitVector bits, Interval range, BitVector exists) {
    private static final int LONGEST_SHIFT = 256;

    static WholeNumber of(Formulas all, BigInteger value) {
        return within(new Interval(value, value), width -> all.constant(width, value), all.truth(true));
    }

    static WholeNumber of(BitVector value, boolean isSigned) {
        if (value.isConstant()) {
            return of(value.all(), isSigned ? value.signedValue() : value.value());
        } else if (value.sign().isZero()) {
            return of(value.bits(0, value.width() - 1), false);
        }
        BigInteger least = isSigned ? Numbers.power(value.width() - 1).negate() : BigInteger.ZERO;
        return new WholeNumber(
                value,
                new Interval(least, least.add(Numbers.ones(value.width()))),
                value.all().truth(true));
    }

    private static WholeNumber within(Interval range, IntFunction<BitVector> atWidth, BitVector exists) {
        int width = Math.max(1, range.bits());
        BitVector bits = atWidth.apply(width).resized(width);
        BigInteger single = !bits.isConstant() ? null : range.hasNegatives() ? bits.signedValue() : bits.value();
        return single == null || range.min().equals(range.max())
                ? new WholeNumber(bits, range, exists)
                : of(bits.all(), single).onlyIf(exists);
    }

    /** Wrapped or extended. */
    BitVector at(int width) {
        return bits.resized(width, range.hasNegatives());
    }

    BitVector isTrue() {
        return bits.equalTo(0).not();
    }

    WholeNumber onlyIf(BitVector truth) {
        return new WholeNumber(bits, range, exists.and(truth));
    }

    WholeNumber pick(WholeNumber ifTrue, WholeNumber ifFalse) {
        BitVector holds = isTrue();
        return within(
                ifTrue.range.union(ifFalse.range),
                width -> holds.choose(ifTrue.at(width), ifFalse.at(width)),
                exists.and(holds.choose(ifTrue.exists, ifFalse.exists)));
    }

    /** A function of one number ignores the other. Throws {@link Unknown} if the result has no useful bound. */
    WholeNumber apply(Builtin function, WholeNumber other) {
        WholeNumber result =
                switch (function) {
                    case OR -> pick(number(1), truth(other.isTrue()).onlyIf(other.exists));
                    case AND -> pick(truth(other.isTrue()).onlyIf(other.exists), number(0));
                    case EQUAL -> truth(isEqual(other));
                    case UNEQUAL -> truth(isEqual(other).not());
                    case LESS -> truth(isLess(other));
                    case AT_MOST -> truth(other.isLess(this).not());
                    case GREATER -> truth(other.isLess(this));
                    case AT_LEAST -> truth(isLess(other).not());
                    case BIT_AND -> and(other);
                    case LEFT, RIGHT -> shifted(other, function == Builtin.LEFT);
                    case PLUS -> combined(other, BigInteger::add, BitVector::plus);
                    case MINUS -> combined(other, BigInteger::subtract, BitVector::minus);
                    case TIMES -> combined(other, BigInteger::multiply, BitVector::times);
                    case QUOTIENT, MODULO -> divided(other, function == Builtin.MODULO);
                    case MIN -> truth(isLess(other)).pick(this, other);
                    case MAX -> truth(isLess(other)).pick(other, this);
                    case CTZ ->
                        count(bits.of(bits.width()).minus(BitCounts.length(BitCounts.reversed(bits, 1))))
                                .onlyIf(isTrue());
                    case POPCOUNT ->
                        count(BitCounts.population(bits)).onlyIf(isNegative().not());
                    case LENGTH -> count(BitCounts.length(isNegative().choose(bits.not(), bits)));
                    default -> throw new IllegalArgumentException(function + " is not of numbers");
                };
        return function == Builtin.OR || function == Builtin.AND ? result : result.onlyIf(exists.and(other.exists));
    }

    /** {@code popcount(x) == 1}, without the sum. */
    WholeNumber hasOneBit() {
        return truth(isTrue().and(bits.and(bits.plus(-1)).equalTo(0)))
                .onlyIf(exists.and(isNegative().not()));
    }

    private BitVector isEqual(WholeNumber other) {
        int width = widthWith(other);
        return at(width).equalTo(other.at(width));
    }

    private BitVector isLess(WholeNumber other) {
        int width = widthWith(other);
        return at(width).less(other.at(width), range.union(other.range).hasNegatives());
    }

    private BitVector isNegative() {
        return range.hasNegatives() ? bits.sign() : bits.all().truth(false);
    }

    private int widthWith(WholeNumber other) {
        return Math.max(1, range.union(other.range).bits());
    }

    private WholeNumber and(WholeNumber other) {
        MutableList<Interval> positive = Lists.mutable.of(range, other.range).reject(Interval::hasNegatives);
        int width = positive.isEmpty()
                ? widthWith(other)
                : Math.max(1, positive.collectInt(Interval::bits).min());
        return of(at(width).and(other.at(width)), positive.isEmpty());
    }

    private WholeNumber combined(
            WholeNumber other, BinaryOperator<BigInteger> exact, BinaryOperator<BitVector> wrapping) {
        return within(atCorners(other.range, exact), width -> wrapping.apply(at(width), other.at(width)), exists);
    }

    private WholeNumber shifted(WholeNumber distance, boolean isLeft) {
        Interval valid = new Interval(
                distance.range.min().max(BigInteger.ZERO), distance.range.max().max(BigInteger.ZERO));
        if (valid.max().compareTo(BigInteger.valueOf(LONGEST_SHIFT)) > 0) {
            throw Unknown.because("a constant is shifted by any distance");
        }
        Interval result = atCorners(
                valid, (value, by) -> isLeft ? value.shiftLeft(by.intValue()) : value.shiftRight(by.intValue()));
        int width = Math.max(result.union(range).bits(), distance.bits.width());
        BitVector moved = isLeft
                ? at(width).shiftLeft(distance.at(width))
                : at(width).shiftRight(distance.at(width), range.hasNegatives());
        return within(result, moved::resized, distance.isNegative().not());
    }

    private WholeNumber divided(WholeNumber divisor, boolean givesRemainder) {
        BigInteger by = divisor.range.min();
        if (!by.equals(divisor.range.max()) || by.signum() <= 0) {
            throw Unknown.because("a constant is divided by a variable");
        }
        Interval remainders = new Interval(BigInteger.ZERO, by.subtract(BigInteger.ONE));
        if (by.bitCount() == 1) {
            return givesRemainder
                    ? within(remainders, width -> at(width).and(bits.all().constant(width, remainders.max())), exists)
                    : shifted(number(by.getLowestSetBit()), false);
        } else if (range.hasNegatives()) {
            throw Unknown.because("a negative constant is divided");
        }
        int width = widthWith(divisor);
        return givesRemainder
                ? within(remainders, at(width).modulo(divisor.at(width))::resized, exists)
                : of(at(width).over(divisor.at(width)), false);
    }

    /** For a function that only rises or only falls with each operand while the other stays. */
    private Interval atCorners(Interval other, BinaryOperator<BigInteger> exact) {
        MutableList<BigInteger> corners = Lists.mutable
                .of(range.min(), range.max())
                .flatCollect(one -> Lists.fixedSize.of(exact.apply(one, other.min()), exact.apply(one, other.max())));
        return new Interval(corners.min(), corners.max());
    }

    private WholeNumber count(BitVector counted) {
        return within(new Interval(BigInteger.ZERO, BigInteger.valueOf(bits.width())), counted::resized, exists);
    }

    private WholeNumber number(int value) {
        return of(bits.all(), BigInteger.valueOf(value));
    }

    private static WholeNumber truth(BitVector holds) {
        return of(holds, false);
    }
}
