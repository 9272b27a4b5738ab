package hvx.sim.methods;

import hvx.sim.operand.Vector;

/** The formats that {@link ExtendedQfloat} reads. */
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
}
