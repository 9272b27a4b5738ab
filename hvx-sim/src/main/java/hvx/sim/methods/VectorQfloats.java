package hvx.sim.methods;

import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/**
 * HVX qfloat arithmetic and conversions, before v79 and from then on. Error bounds are worked out in the older
 * arithmetic, so the instructions that came later have a meaning in it too.
 */
final class VectorQfloats {
    private VectorQfloats() {}

    static void add(boolean subtract, Qfloat left, Qfloat right, Status status, Vector d, Vector u, Vector v) {
        Qfloat sum = left.result();
        for (int i = 0; i < sum.lanes(d); i++) {
            if (status.extendsQfloat()) {
                long term = ExtendedQfloat.negatedIf(subtract, ExtendedQfloat.get(right, v, i));
                ExtendedQfloat.set(sum, d, i, ExtendedQfloat.add(sum, ExtendedQfloat.get(left, u, i), term));
            } else {
                sum.set(d, i, sum.add(subtract, left, left.get(u, i), right, right.get(v, i)));
            }
        }
    }

    static void multiply(Qfloat left, Qfloat right, Status status, Vector d, Vector u, Vector v) {
        Qfloat product = left.result();
        for (int i = 0; i < product.lanes(d); i++) {
            if (status.extendsQfloat()) {
                setProduct(product, d, i, left, ExtendedQfloat.get(left, u, i), ExtendedQfloat.get(right, v, i));
            } else {
                product.set(d, i, product.multiply(left, left.get(u, i), right, right.get(v, i)));
            }
        }
    }

    static void multiplyWidening(Qfloat left, Qfloat right, Status status, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            if (status.extendsQfloat()) {
                long factor = ExtendedQfloat.get(right, v, i);
                setProduct(Qfloat.QF32, d.holding(i), i >> 1, left, ExtendedQfloat.get(left, u, i), factor);
            } else {
                d.holding(i).setWord(i >> 1, Qfloat.QF32.multiply(left, u.half(i), right, v.half(i)));
            }
        }
    }

    /** The halves of the scalar take turns. */
    static void scale(Qfloat format, Status status, Vector d, Vector u, int t) {
        for (int i = 0; i < format.lanes(d); i++) {
            int bits = format == Qfloat.SF ? t : (short) (t >> ((i & 1) * Short.SIZE));
            if (status.extendsQfloat()) {
                long factor = ExtendedQfloat.ofIeee(format.ieee, bits);
                setProduct(format.result(), d, i, format, ExtendedQfloat.get(format, u, i), factor);
            } else {
                format.set(d, i, format.result().multiply(format, format.get(u, i), format.plain(), bits));
            }
        }
    }

    private static void setProduct(Qfloat format, Vector d, int i, Qfloat factors, long a, long b) {
        ExtendedQfloat.set(format, d, i, ExtendedQfloat.multiply(format, factors, a, b));
    }

    static void negate(boolean onlyNegatives, Qfloat format, Status status, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            long number = ExtendedQfloat.get(format, u, i);
            boolean negates = !onlyNegatives || number < 0;
            if (status.extendsQfloat()) {
                ExtendedQfloat.set(format.result(), d, i, ExtendedQfloat.negatedIf(negates, number));
            } else {
                format.set(d, i, format.result().add(negates, format.plain(), 0, format, format.get(u, i)));
            }
        }
    }

    static void normalize(Qfloat format, Status status, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            if (status.extendsQfloat()) {
                long number = ExtendedQfloat.normalize(format, ExtendedQfloat.get(format, u, i));
                ExtendedQfloat.set(format.result(), d, i, number);
            } else {
                format.set(d, i, format.result().add(false, format.plain(), 0, format, format.get(u, i)));
            }
        }
    }

    static void logarithm(Qfloat format, Vector d, Vector u) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, ExtendedQfloat.logarithm(format, ExtendedQfloat.get(format, u, i)));
        }
    }

    static void convert(Qfloat format, Status status, Vector d, Vector u) {
        for (int i = 0; i < format.lanes(d); i++) {
            format.set(d, i, converted(format, format.ieee, status, u, i));
        }
    }

    static void narrow(IeeeFormat to, Status status, Vector d, VectorPair u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, converted(Qfloat.QF32, to, status, u.holding(i), i >> 1));
        }
    }

    private static int converted(Qfloat format, IeeeFormat to, Status status, Vector u, int i) {
        return status.extendsQfloat()
                ? ExtendedQfloat.convert(format, to, ExtendedQfloat.get(format, u, i))
                : format.convertTo(to, format.get(u, i));
    }
}
