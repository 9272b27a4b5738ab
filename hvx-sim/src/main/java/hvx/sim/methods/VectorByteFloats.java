package hvx.sim.methods;

import static hvx.sim.methods.IeeeFormat.HF;

import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/**
 * HVX operations between bytes and halves, from v79 on. An 8-bit float has a sign, four bits of exponent and three of
 * fraction. It has no infinity, and what would be a negative zero is its NaN.
 */
final class VectorByteFloats {
    private static final int NAN = 0x80;
    private static final int LARGEST = 0x7f;
    private static final int FRACTION_BITS = 3;
    private static final int BIAS = 8;

    /** The conversions to and from qfloat read the same bits as twice as much. */
    private static final int QFLOAT_BIAS = 7;

    private VectorByteFloats() {}

    static void add(int sign, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.bytes(); i++) {
            VectorFloats.setSum(HF, d.holding(i), i >> 1, get(u, i), sign * get(v, i));
        }
    }

    static void multiply(VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.bytes(); i++) {
            VectorFloats.set(HF, d.holding(i), i >> 1, get(u, i) * get(v, i));
        }
    }

    static void multiplyAdd(VectorPair d, VectorPair x, Vector u, Vector v) {
        for (int i = 0; i < u.bytes(); i++) {
            double old = VectorFloats.get(HF, x.holding(i), i >> 1);
            VectorFloats.setSum(HF, d.holding(i), i >> 1, old, get(u, i) * get(v, i));
        }
    }

    static void extreme(boolean max, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.bytes(); i++) {
            d.setByte(i, round(max ? Math.max(get(u, i), get(v, i)) : Math.min(get(u, i), get(v, i)), BIAS, false));
        }
    }

    static void widen(VectorPair d, Vector u) {
        for (int i = 0; i < u.bytes(); i++) {
            VectorFloats.set(HF, d.holding(i), i >> 1, get(u, i));
        }
    }

    static void narrow(Status status, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.bytes(); i++) {
            d.setByte(i, round(interleaved(u, v, i), BIAS, saturates(status)));
        }
    }

    static void toQfloats(VectorPair d, Vector u) {
        for (int i = 0; i < u.bytes(); i++) {
            int bits = u.unsignedByte(i);
            int half = bits == NAN ? -1 : (short) HF.round(null, Rounding.NEAREST_EVEN, value(bits, QFLOAT_BIAS));
            long number = ExtendedQfloat.normalize(Qfloat.QF16, ExtendedQfloat.ofIeee(HF, half));
            ExtendedQfloat.set(Qfloat.QF16, d.holding(i), i >> 1, number);
        }
    }

    static void fromQfloats(Status status, Vector d, Vector u) {
        for (int i = 0; i < d.halves(); i++) {
            double value = ExtendedQfloat.toDouble(Qfloat.QF16, ExtendedQfloat.get(Qfloat.QF16, u, i));
            d.setHalf(i, round(value, QFLOAT_BIAS, saturates(status)));
        }
    }

    static void fromIntegers(VectorLane lane, VectorPair d, Vector u) {
        for (int i = 0; i < u.bytes(); i++) {
            VectorFloats.set(HF, d.holding(i), i >> 1, (double) lane.get(u, i));
        }
    }

    /** A NaN of either sign gives the greatest integer. */
    static void roundToIntegers(VectorLane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.bytes(); i++) {
            double value = interleaved(u, v, i);
            lane.set(d, i, lane.saturate(Double.isNaN(value) ? Long.MAX_VALUE : (long) Math.rint(value)));
        }
    }

    private static double interleaved(Vector u, Vector v, int i) {
        return VectorFloats.get(HF, (i & 1) == 0 ? u : v, i >> 1);
    }

    private static boolean saturates(Status status) {
        return (status.usr() & Status.SATURATE_FLOATS) != 0;
    }

    private static double get(Vector u, int i) {
        return value(u.unsignedByte(i), BIAS);
    }

    private static double value(int bits, int bias) {
        int binade = Math.max(1, (bits & LARGEST) >> FRACTION_BITS);
        int significand = (bits & LARGEST) - ((binade - 1) << FRACTION_BITS);
        double size = significand * IeeeFormat.powerOfTwo(binade - bias - FRACTION_BITS);
        return bits == NAN ? Double.NaN : bits > NAN ? -size : size;
    }

    private static int round(double value, int bias, boolean saturates) {
        int binade = Math.max(Math.getExponent(value), 1 - bias);
        double size =
                Math.rint(Math.scalb(Math.abs(value), FRACTION_BITS - binade)) + ((binade + bias - 1) << FRACTION_BITS);
        if (Double.isNaN(value) || (size > LARGEST && !saturates)) {
            return NAN;
        }
        return (int) Math.min(size, LARGEST) | (value < 0 && size > 0 ? NAN : 0);
    }
}
