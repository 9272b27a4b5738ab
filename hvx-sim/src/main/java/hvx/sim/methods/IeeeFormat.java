package hvx.sim.methods;

import hvx.sim.operand.Status;
import org.jspecify.annotations.Nullable;

/**
 * An IEEE 754 binary format, with the rounding modes and exception flags that Java's own arithmetic lacks. A number is
 * the low bits of a {@code long}. Tininess is detected before rounding. Where {@code flags} is null, as for
 * HVX, exceptions go unrecorded.
 */
enum IeeeFormat {
    HF(5, 10),
    BF(8, 7),
    SF(8, 23),
    DF(11, 52);

    /** Room below a double's last bit in which to note the direction of an error. */
    private static final int GUARD_BITS = 3;

    final int fractionBits;
    final int bias;
    final long signBit;
    final long infinity;

    IeeeFormat(int exponentBits, int fractionBits) {
        this.fractionBits = fractionBits;
        bias = (1 << (exponentBits - 1)) - 1;
        signBit = 1L << (exponentBits + fractionBits);
        infinity = signBit - (1L << fractionBits);
    }

    boolean isNegative(long bits) {
        return (bits & signBit) != 0;
    }

    long magnitude(long bits) {
        return bits & (signBit - 1);
    }

    boolean isZero(long bits) {
        return magnitude(bits) == 0;
    }

    boolean isSubnormal(long bits) {
        return !isZero(bits) && exponentField(bits) == 0;
    }

    boolean isNormal(long bits) {
        return exponentField(bits) != 0 && magnitude(bits) < infinity;
    }

    boolean isInfinite(long bits) {
        return magnitude(bits) == infinity;
    }

    boolean isNaN(long bits) {
        return magnitude(bits) > infinity;
    }

    /** Whether this is a NaN. A signalling one raises the invalid flag. */
    boolean checkNaN(Status status, long bits) {
        if (isNaN(bits) && (bits & 1L << (fractionBits - 1)) == 0) {
            status.raise(Status.INVALID);
        }
        return isNaN(bits);
    }

    /** Whether either is a NaN. A signalling one raises the invalid flag. */
    boolean checkNaN(Status status, long s, long t) {
        boolean first = checkNaN(status, s);
        return checkNaN(status, t) || first;
    }

    int exponentField(long bits) {
        return (int) (magnitude(bits) >> fractionBits);
    }

    /** The fraction with its hidden bit. */
    long significand(long bits) {
        long hidden = 1L << fractionBits;
        return (bits & (hidden - 1)) | (exponentField(bits) == 0 ? 0 : hidden);
    }

    /** The power of two that the last bit of the significand stands for. */
    int unitExponent(long bits) {
        return Math.max(exponentField(bits), 1) - bias - fractionBits;
    }

    /** A key that sorts by sign and magnitude: -0 below +0, and NaNs beyond the infinities. */
    long rank(long bits) {
        return isNegative(bits) ? ~magnitude(bits) : magnitude(bits);
    }

    double toDouble(long bits) {
        if (this == SF) {
            return Float.intBitsToFloat((int) bits);
        } else if (this == DF) {
            return Double.longBitsToDouble(bits);
        } else if (isNaN(bits)) {
            return Double.NaN;
        }
        double size = isInfinite(bits) ? Double.POSITIVE_INFINITY : significand(bits) * powerOfTwo(unitExponent(bits));
        return isNegative(bits) ? -size : size;
    }

    static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + DF.bias) << DF.fractionBits);
    }

    /** Rounds the exact sum of two doubles. An invalid sum gives the NaN with all but its sign bit set. */
    long roundSum(@Nullable Status flags, Rounding mode, double a, double b) {
        double sum = a + b;
        if (sum == 0) {
            return round(flags, mode, mode == Rounding.DOWN ? -(-a - b) : sum);
        } else if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return round(flags, mode, sum);
        } else if (Double.isInfinite(sum)) {
            return overflow(flags, mode, sum < 0);
        }
        // Dekker's Fast2Sum gives exactly what the double lost.
        double error = Math.abs(a) > Math.abs(b) ? b - (sum - a) : a - (sum - b);
        long bits = Double.doubleToRawLongBits(sum);
        int nudge = error == 0 ? 0 : (error < 0) == (sum < 0) ? 1 : -1;
        return round(
                flags, mode, sum < 0, (DF.significand(bits) << GUARD_BITS) + nudge, DF.unitExponent(bits) - GUARD_BITS);
    }

    /** Rounds a double. A NaN counts as an invalid operation, and gives the NaN with all but its sign bit set. */
    long round(@Nullable Status flags, Rounding mode, double value) {
        long bits = Double.doubleToRawLongBits(value);
        if (Double.isNaN(value)) {
            raise(flags, Status.INVALID);
            return signBit - 1;
        } else if (Double.isInfinite(value)) {
            return withSign(value < 0, infinity);
        }
        return round(flags, mode, bits < 0, DF.significand(bits), DF.unitExponent(bits));
    }

    /** Rounds {@code magnitude * 2^exponent}, where the magnitude is unsigned. */
    long round(@Nullable Status flags, Rounding mode, boolean negative, long magnitude, int exponent) {
        if (magnitude == 0) {
            return withSign(negative, 0);
        }
        int field = exponent + Long.SIZE - 1 - Long.numberOfLeadingZeros(magnitude) + bias;
        if (field > 2 * bias) {
            return overflow(flags, mode, negative);
        }
        int normalField = Math.max(field, 1);
        int excess = normalField - bias - fractionBits - exponent;
        long significand = excess <= 0 ? magnitude << -excess : mode.shiftRight(negative, magnitude, excess);
        if (Long.numberOfTrailingZeros(magnitude) < excess) {
            raise(flags, field < 1 ? Status.INEXACT | Status.UNDERFLOW : Status.INEXACT);
        }
        // The hidden bit, and a carry out of it, add to the exponent field.
        long bits = ((long) (normalField - 1) << fractionBits) + significand;
        return bits == infinity ? overflow(flags, mode, negative) : withSign(negative, bits);
    }

    private long overflow(@Nullable Status flags, Rounding mode, boolean negative) {
        raise(flags, Status.OVERFLOW | Status.INEXACT);
        return withSign(negative, mode == Rounding.NEAREST_EVEN || mode.leavesZero(negative) ? infinity : infinity - 1);
    }

    long withSign(boolean negative, long magnitude) {
        return negative ? magnitude | signBit : magnitude;
    }

    private static void raise(@Nullable Status flags, int exceptions) {
        if (flags != null) {
            flags.raise(exceptions);
        }
    }
}
