package hvx.sim.methods;

import hvx.sim.operand.Vector;

/**
 * The formats that qfloat arithmetic reads, and that arithmetic on one lane, for v68 to v75.
 *
 * <p>A qfloat is a two's complement mantissa with an implied trailing one, above a biased exponent. It has no zero,
 * infinity or NaN, and results are not normalised. An IEEE operand is read as a plain number whatever its exponent.
 * See docs/guide/coverage.md for what fixes the rounding, and {@link ExtendedQfloat} for v79 and later.
 */
enum Qfloat {
    QF32(IeeeFormat.SF, false),
    QF16(IeeeFormat.HF, false),
    SF(IeeeFormat.SF, true),
    HF(IeeeFormat.HF, true);

    /** How many bits below the mantissa's last an exact result keeps; the lowest is sticky. */
    static final int GUARD_BITS = 24;

    static final long UNIT = 1L << GUARD_BITS;

    final IeeeFormat ieee;
    final boolean isIeee;
    final int fractionBits;
    final int exponentBits;
    final int bias;

    Qfloat(IeeeFormat ieee, boolean isIeee) {
        this.ieee = ieee;
        this.isIeee = isIeee;
        fractionBits = ieee.fractionBits;
        bias = ieee.bias;
        exponentBits = Integer.bitCount(bias) + 1;
    }

    int bytes() {
        return ieee == IeeeFormat.SF ? Integer.BYTES : Short.BYTES;
    }

    /** The qfloat of the same width. */
    Qfloat result() {
        return ieee == IeeeFormat.SF ? QF32 : QF16;
    }

    /** The IEEE format of the same width. */
    Qfloat plain() {
        return ieee == IeeeFormat.SF ? SF : HF;
    }

    int lanes(Vector vector) {
        return vector.bytes() / bytes();
    }

    /** A lane, sign-extended. */
    int get(Vector vector, int i) {
        return ieee == IeeeFormat.SF ? vector.word(i) : vector.half(i);
    }

    void set(Vector vector, int i, int bits) {
        if (ieee == IeeeFormat.SF) {
            vector.setWord(i, bits);
        } else {
            vector.setHalf(i, bits);
        }
    }

    /** The value is this times {@code 2^(exponent - fractionBits)}. A 16-bit lane must be sign-extended. */
    private long mantissa(int bits) {
        if (isIeee) {
            return bits < 0 ? -ieee.significand(bits) : ieee.significand(bits);
        }
        return bits >> (exponentBits - 1) | 1;
    }

    private int exponent(int bits) {
        return isIeee ? ieee.unitExponent(bits) + fractionBits : (bits & (2 * bias + 1)) - bias;
    }

    /**
     * Rounds to nearest even. The exponent of all ones is one more binade of numbers, which look like infinities and
     * NaNs; beyond it, every bit of the magnitude is set.
     */
    int convertTo(IeeeFormat format, int bits) {
        double size = Math.abs(mantissa(bits)) * IeeeFormat.powerOfTwo(exponent(bits) - fractionBits);
        int binade = Math.max(Math.getExponent(size), 1 - format.bias);
        long significand = (long) Math.rint(size * IeeeFormat.powerOfTwo(format.fractionBits - binade));
        long magnitude = ((long) (binade + format.bias - 1) << format.fractionBits) + significand;
        return (int) format.withSign(bits < 0, Math.min(magnitude, format.signBit - 1));
    }

    /** The product in this format. An IEEE factor's sign is applied after rounding. */
    int multiply(Qfloat left, int u, Qfloat right, int v) {
        long product = (left.mantissa(u) * right.mantissa(v)) << (fractionBits + GUARD_BITS - 2 * left.fractionBits);
        boolean negate = (left.isIeee && u < 0) != (right.isIeee && v < 0);
        return round(negate, product, left.exponent(u) + right.exponent(v));
    }

    /** The sum or difference in this format. Two negative IEEE terms are added as magnitudes. */
    int add(boolean subtract, Qfloat left, int u, Qfloat right, int v) {
        long a = left.mantissa(u);
        long b = subtract ? -right.mantissa(v) : right.mantissa(v);
        int exponentA = left.exponent(u);
        int exponentB = right.exponent(v);
        int exponent = exponentA > exponentB
                ? Math.max(exponentA + log2(a), exponentB)
                : Math.max(exponentB + log2(b), exponentA);
        boolean negate = left.isIeee && right.isIeee && u < 0 && (v < 0) != subtract;
        return round(negate, align(a, exponentA - exponent) + align(b, exponentB - exponent), exponent);
    }

    /** How far a mantissa's leading bit is above the place of a normal number's. */
    int log2(long mantissa) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.abs(mantissa)) - fractionBits;
    }

    static long align(long mantissa, int exponent) {
        int left = exponent + GUARD_BITS;
        if (left >= 0) {
            return mantissa << left;
        }
        int right = Math.min(-left, Long.SIZE - 1);
        return mantissa >> right | (mantissa << -right != 0 ? 1 : 0);
    }

    /** With {@code negate}, rounds the opposite of the value and then inverts the mantissa. */
    private int round(boolean negate, long exact, int exponent) {
        return negate ? round(-exact, exponent) ^ -1 << exponentBits : round(exact, exponent);
    }

    /** Mantissas are odd. A result near 4k+2 is kept as 2k+1 with the next exponent, where there is one. */
    private int round(long exact, int exponent) {
        long two = UNIT << (fractionBits + 1);
        if (exact == 0) {
            return 0;
        } else if (exact >= two || exact < -two || exponent == -bias - 1) {
            return pack(nearestOdd(exact >> 1 | (exact & 1)), exponent + 1);
        }
        long remainder = exact & (4 * UNIT - 1);
        if (exponent >= -bias && exponent <= bias && remainder > 3 * UNIT / 2 && remainder <= 5 * UNIT / 2) {
            return pack(exact >> (GUARD_BITS + 1) | 1, exponent + 1);
        }
        return pack(nearestOdd(exact), exponent);
    }

    private static long nearestOdd(long exact) {
        return (exact >> GUARD_BITS & ~3) + ((exact & (4 * UNIT - 1)) <= 2 * UNIT ? 1 : 3);
    }

    private int pack(long mantissa, int exponent) {
        int signs = (int) (mantissa >> 63) << exponentBits;
        if (exponent > bias + 1) {
            return signs ^ (int) (ieee.signBit - 1);
        }
        return exponent < -bias ? signs : (int) (mantissa >> 1) << exponentBits | (exponent + bias);
    }
}
