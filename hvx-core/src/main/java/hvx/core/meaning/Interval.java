package hvx.core.meaning;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/** The whole numbers from {@code min} to {@code max}, both included. Its arithmetic is exact: nothing wraps. */
public record Interval(BigInteger min, BigInteger max) {
    public static Interval of(long min, long max) {
        return new Interval(BigInteger.valueOf(min), BigInteger.valueOf(max));
    }

    /** The shortest that holds them all. */
    static Interval of(BigInteger... values) {
        return new Interval(Collections.min(List.of(values)), Collections.max(List.of(values)));
    }

    /** All that so many bits hold as a signed number. */
    public static Interval signed(int bits) {
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        return new Interval(half.negate(), half.subtract(BigInteger.ONE));
    }

    /** All that so many bits hold as an unsigned number. */
    public static Interval unsigned(int bits) {
        return new Interval(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    public boolean isWithin(Interval other) {
        return min.compareTo(other.min) >= 0 && max.compareTo(other.max) <= 0;
    }

    public boolean hasNegatives() {
        return min.signum() < 0;
    }

    /** The fewest bits that hold each value: in two's complement if one is negative, else unsigned. */
    public int bits() {
        return Math.max(min.bitLength(), max.bitLength()) + (hasNegatives() ? 1 : 0);
    }

    public boolean fitsSigned(int bits) {
        return min.bitLength() < bits && max.bitLength() < bits;
    }

    public boolean fitsUnsigned(int bits) {
        return !hasNegatives() && max.bitLength() <= bits;
    }

    public boolean fits(int bits, boolean isSigned) {
        return isSigned ? fitsSigned(bits) : fitsUnsigned(bits);
    }

    boolean isSingle() {
        return min.equals(max);
    }

    boolean isAtMost(Interval other) {
        return max.compareTo(other.min) <= 0;
    }

    public boolean contains(long number) {
        return of(number, number).isWithin(this);
    }

    public Interval plus(Interval other) {
        return new Interval(min.add(other.min), max.add(other.max));
    }

    public Interval minus(Interval other) {
        return plus(other.negated());
    }

    public Interval negated() {
        return new Interval(max.negate(), min.negate());
    }

    public Interval times(Interval other) {
        return corners(other, BigInteger::multiply);
    }

    public Interval magnitude() {
        BigInteger least = contains(0) ? BigInteger.ZERO : min.abs().min(max.abs());
        return new Interval(least, min.abs().max(max.abs()));
    }

    public Interval union(Interval other) {
        return new Interval(min.min(other.min), max.max(other.max));
    }

    /** What the two share. Only poison lies in two that share nothing, and any interval describes poison. */
    public Interval both(Interval other) {
        BigInteger from = min.max(other.min);
        BigInteger to = max.min(other.max);
        return from.compareTo(to) <= 0 ? new Interval(from, to) : this;
    }

    /** Narrowed so that both ends have the same low bits as {@code pattern}. */
    public Interval congruent(int bits, long pattern) {
        BigInteger mask = unsigned(bits).max;
        BigInteger wanted = BigInteger.valueOf(pattern);
        return both(new Interval(
                min.add(wanted.subtract(min).and(mask)),
                max.subtract(max.subtract(wanted).and(mask))));
    }

    /** Each number moved to the nearest one within the limits. */
    public Interval clamped(Interval limits) {
        return new Interval(
                min.max(limits.min).min(limits.max), max.min(limits.max).max(limits.min));
    }

    /** The results of an operation that is monotone in each operand while the other stays fixed. */
    public Interval corners(Interval other, BinaryOperator<BigInteger> operation) {
        return of(
                operation.apply(min, other.min),
                operation.apply(min, other.max),
                operation.apply(max, other.min),
                operation.apply(max, other.max));
    }

    /** The numbers once they have wrapped into {@code all}, the values of some width. */
    public Interval wrapped(Interval all) {
        BigInteger low = min.subtract(all.min).and(all.max.subtract(all.min)).add(all.min);
        Interval moved = new Interval(low, low.add(max.subtract(min)));
        return moved.isWithin(all) ? moved : all;
    }

    @Override
    public String toString() {
        return min + ".." + max;
    }
}
