package hvx.sim.methods;

import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/** HVX qfloat arithmetic and conversions. */
final class VectorQfloats {
    private VectorQfloats() {}

    static void addWords(boolean subtract, Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.add(subtract, left, u.word(i), right, v.word(i)));
        }
    }

    static void addHalves(boolean subtract, Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.add(subtract, left, u.half(i), right, v.half(i)));
        }
    }

    static void multiplyWords(Qfloat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.multiply(format, u.word(i), format, v.word(i)));
        }
    }

    static void multiplyHalves(Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.multiply(left, u.half(i), right, v.half(i)));
        }
    }

    static void multiplyWidening(Qfloat left, Qfloat right, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            d.holding(i).setWord(i >> 1, Qfloat.QF32.multiply(left, u.half(i), right, v.half(i)));
        }
    }

    static void toFloats(Vector d, Vector u) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Qfloat.QF32.convertTo(IeeeFormat.SF, u.word(i)));
        }
    }

    static void toHalves(Vector d, Vector u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF16.convertTo(IeeeFormat.HF, u.half(i)));
        }
    }

    static void narrowToHalves(Vector d, VectorPair u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, Qfloat.QF32.convertTo(IeeeFormat.HF, u.holding(i).word(i >> 1)));
        }
    }
}
