package hvx.core.meaning;

import java.math.BigInteger;

/** The integers from {@code min} to {@code max}, both included. */
public record ExactRange(BigInteger min, BigInteger max) {
    static ExactRange of(BigInteger... values) {
        BigInteger min = values[0];
        BigInteger max = values[0];
        for (BigInteger value : values) {
            min = min.min(value);
            max = max.max(value);
        }
        return new ExactRange(min, max);
    }

    static ExactRange of(long min, long max) {
        return new ExactRange(BigInteger.valueOf(min), BigInteger.valueOf(max));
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

    boolean isSingle() {
        return min.equals(max);
    }

    boolean isAtMost(ExactRange other) {
        return max.compareTo(other.min) <= 0;
    }

    public ExactRange union(ExactRange other) {
        return new ExactRange(min.min(other.min), max.max(other.max));
    }
}
