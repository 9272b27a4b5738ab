package hvx.sim.semantics;

import hvx.sim.operand.Vector;

/** The widths in which tests write vectors. */
enum Lane {
    B(1),
    H(2),
    W(4);

    final int bits;
    private final int bytes;

    Lane(int bytes) {
        this.bits = Byte.SIZE * bytes;
        this.bytes = bytes;
    }

    int count(Vector vector) {
        return vector.bytes() / bytes;
    }

    int get(Vector vector, int i) {
        return this == B ? vector.array()[i] : this == H ? vector.half(i) : vector.word(i);
    }

    void set(Vector vector, int i, int value) {
        for (int k = 0; k < bytes; k++) {
            vector.setByte(i * bytes + k, value >> (Byte.SIZE * k));
        }
    }
}
