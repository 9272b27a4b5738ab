package hvx.core.analysis;

import hvx.core.meaning.Interval;
import java.math.BigInteger;

/**
 * What holds of an integer of at most 64 bits, or of every lane of a vector of them, unless it is poison: the bits
 * known to be zero and one, and its bounds when read as signed and as unsigned. Each of the three sharpens the others.
 */
public record Bits(int width, long zeros, long ones, Interval signed, Interval unsigned) {
    static Bits unknown(int width) {
        return new Bits(width, 0, 0, Interval.signed(width), Interval.unsigned(width));
    }

    static Bits exactly(int width, long value) {
        return pattern(width, ~value, value);
    }

    /** The low bits of some number of the interval. */
    static Bits within(int width, Interval exact) {
        return pattern(width, 0, 0).and(exact);
    }

    static Bits pattern(int width, long zeros, long ones) {
        return sharpened(width, zeros, ones, Interval.signed(width), Interval.unsigned(width));
    }

    /** The fewest bits from which a zero extension restores the value; 0 if it is zero. */
    public int unsignedBits() {
        return unsigned.max().bitLength();
    }

    /** The fewest bits from which a sign extension restores the value. */
    public int signedBits() {
        return 1 + Math.max(signed.min().bitLength(), signed.max().bitLength());
    }

    public boolean fitsUnsigned(int bits) {
        return unsignedBits() <= bits;
    }

    public boolean fitsSigned(int bits) {
        return signedBits() <= bits;
    }

    public boolean isNonNegative() {
        return signed.min().signum() >= 0;
    }

    int trailingZeros() {
        return Long.numberOfTrailingZeros(~zeros);
    }

    public boolean isConstant() {
        return (zeros | ones) == mask(width);
    }

    Bits either(Bits other) {
        return new Bits(
                width,
                zeros & other.zeros,
                ones & other.ones,
                signed.union(other.signed),
                unsigned.union(other.unsigned));
    }

    /** Adds that the value is the low bits of some number of the interval. */
    Bits and(Interval exact) {
        return sharpened(
                width,
                zeros,
                ones,
                signed.both(exact.wrapped(Interval.signed(width))),
                unsigned.both(exact.wrapped(Interval.unsigned(width))));
    }

    /** The low {@code bits} bits set. */
    public static long mask(int bits) {
        return bits >= Long.SIZE ? -1L : (1L << bits) - 1;
    }

    private static Bits sharpened(int width, long zeros, long ones, Interval signed, Interval unsigned) {
        long mask = mask(width);
        long sign = 1L << (width - 1);
        long may = ~zeros & mask;
        long must = ones & may;
        Interval asSigned =
                signed.both(Interval.of(extended(width, must | (may & sign)), extended(width, may & ~(sign & ~must))));
        asSigned = asSigned.congruent(Long.numberOfTrailingZeros(~(zeros | ones) | sign), must);
        Interval asUnsigned = unsigned.both(new Interval(natural(must), natural(may)))
                .both(asSigned.wrapped(Interval.unsigned(width)));
        long least = asUnsigned.min().longValue();
        long common = ~mask(
                Long.SIZE - Long.numberOfLeadingZeros(least ^ asUnsigned.max().longValue()));
        return new Bits(
                width,
                (zeros | (~least & common)) & mask,
                must | (least & common),
                asSigned.both(asUnsigned.wrapped(Interval.signed(width))),
                asUnsigned);
    }

    static long extended(int width, long bits) {
        return bits << (Long.SIZE - width) >> (Long.SIZE - width);
    }

    private static BigInteger natural(long bits) {
        BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
        return bits < 0 ? low.setBit(Long.SIZE - 1) : low;
    }
}
