package hvx.sim.methods;

import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/** HVX qfloat arithmetic and conversions, from v79 on. */
final class VectorQfloats {
    private VectorQfloats() {}

    static void add(boolean subtract, Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        Qfloat sum = left.result();
        for (int i = 0; i < sum.lanes(d); i++) {
            long term = ExtendedQfloat.negatedIf(subtract, ExtendedQfloat.get(right, v, i));
            ExtendedQfloat.set(sum, d, i, ExtendedQfloat.add(sum, ExtendedQfloat.get(left, u, i), term));
        }
    }

    static void multiply(Qfloat left, Qfloat right, Vector d, Vector u, Vector v) {
        Qfloat product = left.result();
        for (int i = 0; i < product.lanes(d); i++) {
            setProduct(product, d, i, left, ExtendedQfloat.get(left, u, i), ExtendedQfloat.get(right, v, i));
        }
    }

    static void multiplyWidening(Qfloat left, Qfloat right, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            long factor = ExtendedQfloat.get(right, v, i);
            setProduct(Qfloat.QF32, d.holding(i), i >> 1, left, ExtendedQfloat.get(left, u, i), factor);
        }
    }

    /** The halves of the scalar take turns. */
    static void scale(Qfloat format, Vector d, Vector u, int t) {
        for (int i = 0; i < format.lanes(d); i++) {
            int bits = format == Qfloat.SF ? t : (short) (t >> ((i & 1) * Short.SIZE));
            long factor = ExtendedQfloat.ofIeee(format.ieee, bits);
            setProduct(format.result(), d, i, format, ExtendedQfloat.get(format, u, i), factor);
        }
    }

    private static void setProduct(Qfloat format, Vector d, int i, Qfloat factors, long a, long b) {
        ExtendedQfloat.set(format, d, i, ExtendedQfloat.multiply(format, factors, a, b));
    }

    static void negate(boolean onlyNegatives, Qfloat format, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            long number = ExtendedQfloat.get(format, u, i);
            boolean negates = !onlyNegatives || number < 0;
            ExtendedQfloat.set(format.result(), d, i, ExtendedQfloat.negatedIf(negates, number));
        }
    }

    static void normalize(Qfloat format, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            long number = ExtendedQfloat.normalize(format, ExtendedQfloat.get(format, u, i));
            ExtendedQfloat.set(format.result(), d, i, number);
        }
    }

    static void logarithm(Qfloat format, Vector d, Vector u) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, ExtendedQfloat.logarithm(format, ExtendedQfloat.get(format, u, i)));
        }
    }

    static void convert(Qfloat format, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            format.set(d, i, converted(format, format.ieee, u, i));
        }
    }

    static void narrow(IeeeFormat to, Vector d, VectorPair u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, converted(Qfloat.QF32, to, u.holding(i), i >> 1));
        }
    }

    private static int converted(Qfloat format, IeeeFormat to, Vector u, int i) {
        return ExtendedQfloat.convert(format, to, ExtendedQfloat.get(format, u, i));
    }
}
