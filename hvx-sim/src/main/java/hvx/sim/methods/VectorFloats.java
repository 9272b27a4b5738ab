package hvx.sim.methods;

import static hvx.sim.methods.IeeeFormat.HF;
import static hvx.sim.methods.IeeeFormat.SF;

import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;

/**
 * HVX operations on IEEE numbers and bfloat16. They round to nearest even, keep subnormals and raise no flags. A NaN
 * result has all but its sign bit set. Widening deals even lanes to the lower vector and odd lanes to the upper.
 */
final class VectorFloats {
    private VectorFloats() {}

    private static VectorLane lane(IeeeFormat format) {
        return format == SF ? VectorLane.UW : VectorLane.UH;
    }

    static double get(IeeeFormat format, Vector u, int i) {
        return format.toDouble(lane(format).get(u, i));
    }

    static void set(IeeeFormat format, Vector d, int i, double value) {
        lane(format).set(d, i, format.round(null, Rounding.NEAREST_EVEN, value));
    }

    static void setSum(IeeeFormat format, Vector d, int i, double a, double b) {
        lane(format).set(d, i, format.roundSum(null, Rounding.NEAREST_EVEN, a, b));
    }

    static void add(int sign, IeeeFormat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < lane(format).count(d); i++) {
            setSum(format, d, i, get(format, u, i), sign * get(format, v, i));
        }
    }

    static void addWidening(int sign, IeeeFormat format, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            setSum(SF, d.holding(i), i >> 1, get(format, u, i), sign * get(format, v, i));
        }
    }

    static void multiply(IeeeFormat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < lane(format).count(d); i++) {
            set(format, d, i, get(format, u, i) * get(format, v, i));
        }
    }

    static void multiplyAdd(Vector d, Vector x, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            setSum(HF, d, i, get(HF, x, i), get(HF, u, i) * get(HF, v, i));
        }
    }

    static void multiplyWidening(IeeeFormat format, VectorPair d, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            set(SF, d.holding(i), i >> 1, get(format, u, i) * get(format, v, i));
        }
    }

    static void multiplyAddWidening(IeeeFormat format, VectorPair d, VectorPair x, Vector u, Vector v) {
        for (int i = 0; i < u.halves(); i++) {
            setSum(SF, d.holding(i), i >> 1, get(SF, x.holding(i), i >> 1), get(format, u, i) * get(format, v, i));
        }
    }

    static void dotOfTwo(Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            setSum(SF, d, i, get(HF, u, 2 * i) * get(HF, v, 2 * i), get(HF, u, 2 * i + 1) * get(HF, v, 2 * i + 1));
        }
    }

    static void accumulateDotOfTwo(Vector d, Vector x, Vector u, Vector v) {
        dotOfTwo(d, u, v);
        add(1, SF, d, d, x);
    }

    /** These give a NaN if either operand is one. */
    static void ieeeExtreme(boolean max, IeeeFormat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < lane(format).count(d); i++) {
            double a = get(format, u, i);
            double b = get(format, v, i);
            set(format, d, i, max ? Math.max(a, b) : Math.min(a, b));
        }
    }

    static void widen(VectorPair d, Vector u) {
        for (int i = 0; i < u.halves(); i++) {
            set(SF, d.holding(i), i >> 1, get(HF, u, i));
        }
    }

    /** Unlike integer narrowing, this takes the even lanes from {@code u}. */
    static void narrow(IeeeFormat format, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.words(); i++) {
            set(format, d, 2 * i, get(SF, u, i));
            set(format, d, 2 * i + 1, get(SF, v, i));
        }
    }

    static void fromHalfwords(VectorLane lane, Vector d, Vector u) {
        for (int i = 0; i < lane.count(d); i++) {
            set(HF, d, i, (double) lane.get(u, i));
        }
    }

    static void fromWords(Vector d, Vector u) {
        for (int i = 0; i < d.words(); i++) {
            d.setWord(i, Float.floatToRawIntBits((float) u.word(i)));
        }
    }

    /** The low two bytes of each word go to the lower vector, and the high two to the upper. */
    static void fromBytes(VectorLane lane, VectorPair d, Vector u) {
        for (int i = 0; i < u.bytes(); i++) {
            set(HF, d.holding(i >> 1), 2 * (i >> 2) + (i & 1), (double) lane.get(u, i));
        }
    }

    /** Rounds toward zero and saturates; a NaN saturates by its sign. */
    static void truncate(VectorLane lane, IeeeFormat format, Vector d, Vector u) {
        for (int i = 0; i < lane.count(d); i++) {
            lane.set(d, i, lane.saturate((long) withoutNaN(format, lane.get(u, i))));
        }
    }

    static void roundToHalves(VectorLane lane, Vector d, Vector u) {
        for (int i = 0; i < d.halves(); i++) {
            d.setHalf(i, nearestInteger(lane, u.half(i)));
        }
    }

    static void roundToBytes(VectorLane lane, Vector d, Vector u, Vector v) {
        for (int i = 0; i < d.halves(); i++) {
            d.setByte(2 * i, nearestInteger(lane, u.half(i)));
            d.setByte(2 * i + 1, nearestInteger(lane, v.half(i)));
        }
    }

    private static int nearestInteger(VectorLane lane, int half) {
        return (int) lane.saturate((long) Math.rint(withoutNaN(HF, half)));
    }

    private static double withoutNaN(IeeeFormat format, long bits) {
        return format.toDouble(format.isNaN(bits) ? format.withSign(format.isNegative(bits), format.infinity) : bits);
    }
}
