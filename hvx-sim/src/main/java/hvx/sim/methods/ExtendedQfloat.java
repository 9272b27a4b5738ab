package hvx.sim.methods;

import hvx.sim.operand.Vector;

/**
 * The qfloat of v79 and later, on one lane. docs/guide/coverage.md says which of its bits are established.
 *
 * <p>A mantissa is rounded down, and a pending bit says that one is still to be added. So inverting both negates a
 * number, and -1 with that bit is a negative zero. The hidden bits of a lane are, from the top: the mantissa's last
 * bit, the pending bit and, in qf32, the inverse of a ninth exponent bit and a bit that differs from the pending one if
 * the number was rounded.
 *
 * <p>So that nothing is allocated, a number is a {@code long}: the mantissa, above the exponent, above four flags.
 */
final class ExtendedQfloat {
    private static final int PENDING = 1;
    private static final int INEXACT = 2;
    private static final int INFINITE = 4;
    private static final int NAN = 8;
    private static final int FLAG_BITS = 4;

    private ExtendedQfloat() {}

    static long get(Qfloat format, Vector vector, int i) {
        int bits = format.get(vector, i);
        return format.isIeee
                ? ofIeee(format.ieee, bits)
                : ofQfloat(format, bits, vector.hiddenBits().get(format.bytes(), i));
    }

    /** A 16-bit lane must be sign-extended. */
    static long ofIeee(IeeeFormat format, int bits) {
        int flags = format.isNaN(bits) ? NAN : format.isInfinite(bits) ? INFINITE : 0;
        long size = number(format.significand(bits), format.unitExponent(bits) + format.fractionBits, flags);
        return negatedIf(bits < 0, size);
    }

    private static long ofQfloat(Qfloat format, int bits, int hidden) {
        int lastAndPending = hidden >> (format.bytes() - 2);
        int mantissa = bits >> format.exponentBits << 1 | lastAndPending >> 1;
        int exponent = (bits & (2 * format.bias + 1)) - format.bias;
        int flags = lastAndPending & PENDING;
        if (format == Qfloat.QF32) {
            exponent += (hidden & 2) != 0 ? 0 : exponent > 0 ? -256 : 256;
            flags |= (hidden & 1) == flags ? 0 : INEXACT;
        }
        long number = number(mantissa, exponent, flags);
        long excess = Math.abs(value(number)) - largestMantissa(format);
        return exponent < topExponent(format) || excess < 0 ? number : number | (excess == 0 ? INFINITE : NAN);
    }

    /** Infinity is the largest mantissa at the top exponent, and a NaN has the pending bit as well. */
    static void set(Qfloat format, Vector vector, int i, long number) {
        long stored = isFinite(number)
                ? number
                : negatedIf(
                        number < 0,
                        number(largestMantissa(format), topExponent(format), has(number, NAN) ? PENDING : 0));
        int mantissa = mantissa(stored);
        int biased = exponent(stored) + format.bias;
        int hidden = (mantissa & 1) << 1 | ((int) stored & PENDING);
        if (format == Qfloat.QF32) {
            hidden = hidden << 2 | (~biased >> 7 & 2) | (has(stored, INEXACT) == has(stored, PENDING) ? 0 : 1);
        }
        format.set(vector, i, mantissa >> 1 << format.exponentBits | (biased & (2 * format.bias + 1)));
        vector.hiddenBits().set(format.bytes(), i, hidden);
    }

    static long negatedIf(boolean negate, long number) {
        return negate ? number ^ (-1L << Integer.SIZE | PENDING) : number;
    }

    /**
     * The term of greater exponent is normalised, as far as the other's exponent. If the signs differ it goes one bit
     * further, which is what makes a difference as exact as IEEE's.
     */
    static long add(Qfloat format, long a, long b) {
        if (has(a | b, NAN)) {
            return has(a & b, NAN) ? Math.max(a, b) : has(a, NAN) ? a : b;
        } else if (has(a | b, INFINITE)) {
            return has(a & b, INFINITE) && (a ^ b) < 0 ? NAN : has(a, INFINITE) ? a : b;
        } else if (exponent(a) < exponent(b)) {
            return add(format, b, a);
        }
        int leading = exponent(a) + format.log2(value(a)) - ((a ^ b) < 0 ? 1 : 0);
        int exponent = value(a) == 0 ? exponent(b) : Math.max(Math.min(leading, exponent(a)), exponent(b));
        long exact = Qfloat.align(value(a), exponent(a) - exponent) + Qfloat.align(value(b), exponent(b) - exponent);
        // The adder takes one pending bit as its carry, and leaves a second pending.
        return round(format, exact, exponent, exact == 0 ? (a & b) < 0 : has(a & b, PENDING));
    }

    static long multiply(Qfloat format, Qfloat factors, long a, long b) {
        long size;
        if (has(a | b, NAN) || (has(a | b, INFINITE) && (value(a) == 0 || value(b) == 0))) {
            size = NAN;
        } else if (has(a | b, INFINITE)) {
            size = INFINITE;
        } else {
            int shift = format.fractionBits + Qfloat.GUARD_BITS - 2 * factors.fractionBits;
            size = round(format, Math.abs(value(a) * value(b)) << shift, exponent(a) + exponent(b), false);
        }
        return negatedIf((a ^ b) < 0, size);
    }

    static long normalize(Qfloat format, long number) {
        int room = exponent(number) - leastExponent(format);
        int shift = value(number) == 0 ? room : Math.min(room, -format.log2(value(number)));
        return shift <= 0 || !isFinite(number)
                ? number
                : negatedIf(number < 0, number(Math.abs(value(number)) << shift, exponent(number) - shift, 0));
    }

    /** The exponent of the leading bit. */
    static int logarithm(Qfloat format, long number) {
        if (!isFinite(number)) {
            return Integer.MAX_VALUE;
        }
        return value(number) == 0 ? Integer.MIN_VALUE : exponent(number) + format.log2(value(number));
    }

    static double toDouble(Qfloat format, long number) {
        double size = has(number, NAN)
                ? Double.NaN
                : has(number, INFINITE) ? Double.POSITIVE_INFINITY : Math.abs(value(number)) * unit(format, number);
        return number < 0 ? -size : size;
    }

    /** Where this rounds a second time, the direction of the first rounding breaks a tie. */
    static int convert(Qfloat format, IeeeFormat to, long number) {
        if (has(number, NAN)) {
            return (int) to.withSign(number < 0, to.signBit - 1);
        }
        double value = toDouble(format, number);
        long bits = to.round(null, Rounding.NEAREST_EVEN, value);
        if (has(number, INEXACT) && to.toDouble(bits) != value) {
            double nudge = unit(format, number) / (has(number, PENDING) ? -4 : 4);
            bits = to.round(null, Rounding.NEAREST_EVEN, value + nudge);
        }
        return (int) bits;
    }

    /** Rounds to nearest even. With {@code leavesPending}, an exact result is kept as one less and the pending bit. */
    private static long round(Qfloat format, long exact, int working, boolean leavesPending) {
        int exponent = Math.max(working, leastExponent(format));
        long scaled = Qfloat.align(exact, working - exponent - Qfloat.GUARD_BITS);
        long two = Qfloat.UNIT << (format.fractionBits + 1);
        while (scaled >= two || scaled < -two || (leavesPending && scaled == -two)) {
            scaled = scaled >> 1 | (scaled & 1);
            exponent++;
        }
        long floor = scaled >> Qfloat.GUARD_BITS;
        long rest = scaled & (Qfloat.UNIT - 1);
        int flags = (rest + (floor & 1) > Qfloat.UNIT / 2 ? PENDING : 0) | (rest == 0 ? 0 : INEXACT);
        int top = topExponent(format);
        long number = rest == 0 && leavesPending
                ? number(floor - 1, Math.min(exponent, top), PENDING)
                : number(floor, Math.min(exponent, top), flags);
        boolean overflows = exponent > top ? exact != 0 : exponent == top && format.log2(value(number)) >= 0;
        return overflows ? number | INFINITE : number;
    }

    private static int topExponent(Qfloat format) {
        return format.result() == Qfloat.QF32 ? 256 : 16;
    }

    private static int leastExponent(Qfloat format) {
        return 1 - topExponent(format);
    }

    private static long largestMantissa(Qfloat format) {
        return (2L << format.fractionBits) - 1;
    }

    private static double unit(Qfloat format, long number) {
        return IeeeFormat.powerOfTwo(exponent(number) - format.fractionBits);
    }

    private static long number(long mantissa, int exponent, int flags) {
        return mantissa << Integer.SIZE | Integer.toUnsignedLong(exponent << FLAG_BITS | flags);
    }

    private static int mantissa(long number) {
        return (int) (number >> Integer.SIZE);
    }

    private static long value(long number) {
        return mantissa(number) + (number & PENDING);
    }

    private static int exponent(long number) {
        return (int) number >> FLAG_BITS;
    }

    private static boolean isFinite(long number) {
        return !has(number, INFINITE | NAN);
    }

    private static boolean has(long number, int flags) {
        return (number & flags) != 0;
    }
}
