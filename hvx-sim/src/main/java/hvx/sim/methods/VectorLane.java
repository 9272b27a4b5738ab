package hvx.sim.methods;

import hvx.sim.operand.Vector;

/** An integer lane type, named as in the syntax. Values are widened to {@code long} by the type's own sign rule. */
enum VectorLane {
    B(8, true),
    UB(8, false),
    H(16, true),
    UH(16, false),
    W(32, true),
    UW(32, false);

    private final int bits;
    private final long min;
    private final long max;

    VectorLane(int bits, boolean isSigned) {
        this.bits = bits;
        min = isSigned ? -1L << (bits - 1) : 0;
        max = min + (1L << bits) - 1;
    }

    /** What the low bits of a word are worth. */
    long extend(int value) {
        return ((value - min) & (max - min)) + min;
    }

    long get(Vector vector, int i) {
        return extend(
                bits == Byte.SIZE ? vector.unsignedByte(i) : bits == Short.SIZE ? vector.half(i) : vector.word(i));
    }

    void set(Vector vector, int i, long value) {
        if (bits == Byte.SIZE) {
            vector.setByte(i, (int) value);
        } else if (bits == Short.SIZE) {
            vector.setHalf(i, (int) value);
        } else {
            vector.setWord(i, (int) value);
        }
    }

    int count(Vector vector) {
        return vector.bytes() * Byte.SIZE / bits;
    }

    long saturate(long value) {
        return Math.max(min, Math.min(value, max));
    }
}
