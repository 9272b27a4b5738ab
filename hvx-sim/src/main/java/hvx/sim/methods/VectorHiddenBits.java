package hvx.sim.methods;

import hvx.sim.operand.Vector;

/** The instructions that save and restore the hidden bit of each byte. The bytes of the scalar take turns. */
final class VectorHiddenBits {
    private VectorHiddenBits() {}

    static void get(Vector d, Vector u, int t) {
        for (int i = 0; i < d.bytes(); i++) {
            d.setByte(i, u.hiddenBits().get(1, i) * byteFor(t, i));
        }
    }

    static void getInto(Vector d, Vector x, Vector u, int t) {
        get(d, u, t);
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, d.word(i) | x.word(i));
        }
    }

    static void set(Vector d, Vector u, int t) {
        for (int i = 0; i < d.bytes(); i++) {
            d.setByte(i, 0);
            d.hiddenBits().set(1, i, (u.unsignedByte(i) & byteFor(t, i)) == 0 ? 0 : 1);
        }
    }

    static void merge(Vector d, Vector u, Vector v) {
        d.copyFrom(v);
        for (int i = 0; i < d.words(); i++) {
            d.hiddenBits().set(Integer.BYTES, i, u.hiddenBits().get(Integer.BYTES, i));
        }
    }

    private static int byteFor(int scalar, int i) {
        return scalar >> ((i & 3) * Byte.SIZE) & 0xff;
    }
}
