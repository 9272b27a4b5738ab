package hvx.sim.methods;

import static hvx.sim.methods.IeeeFormat.DF;
import static hvx.sim.methods.IeeeFormat.SF;

import hvx.sim.operand.Status;

/** Scalar floating point, under the rounding mode of USR and with its sticky flags. A NaN result is all ones. */
final class ScalarFloats {
    static final int NAN = -1;

    private ScalarFloats() {}

    private static int predicate(boolean condition) {
        return condition ? 0xff : 0;
    }

    /** What a float comparison asks. */
    enum Comparison {
        EQ,
        GT,
        GE,
        UO
    }

    static int add(boolean subtract, Status status, int s, int t) {
        return (int) sum(SF, subtract, status, s, t);
    }

    static long addDoubles(boolean subtract, Status status, long s, long t) {
        return sum(DF, subtract, status, s, t);
    }

    private static long sum(IeeeFormat format, boolean subtract, Status status, long s, long t) {
        if (format.checkNaN(status, s, t)) {
            return NAN;
        }
        double addend = subtract ? -format.toDouble(t) : format.toDouble(t);
        return withScalarNaN(format, format.roundSum(status, Rounding.of(status), format.toDouble(s), addend));
    }

    static int multiply(Status status, int s, int t) {
        return SF.checkNaN(status, s, t) ? NAN : (int) round(SF, status, SF.toDouble(s) * SF.toDouble(t));
    }

    static int multiplyAdd(boolean subtract, Status status, int x, int s, int t) {
        return fused(status, x, subtract ? s ^ Integer.MIN_VALUE : s, t, 1);
    }

    /** The last step of a division: the predicate holds the power of two that undoes the scaling of the operands. */
    static int multiplyAddScaled(Status status, int x, int s, int t, int exponent) {
        if (SF.isZero(x) && SF.toDouble(s) * SF.toDouble(t) == 0) {
            return x;
        }
        return fused(status, x, s, t, IeeeFormat.powerOfTwo((byte) exponent));
    }

    private static int fused(Status status, int x, int s, int t, double scale) {
        double product = SF.toDouble(s) * SF.toDouble(t);
        boolean factorIsNaN = SF.checkNaN(status, s, t);
        if (!factorIsNaN && Double.isNaN(product)) {
            status.raise(Status.INVALID);
        }
        if (SF.checkNaN(status, x) || Double.isNaN(product)) {
            return NAN;
        }
        return (int)
                withScalarNaN(SF, SF.roundSum(status, Rounding.of(status), product * scale, SF.toDouble(x) * scale));
    }

    /** A step inside a library routine: it rounds to nearest, raises nothing, and makes no new infinity or NaN. */
    static int multiplyAddQuietly(boolean subtract, int x, int s, int t) {
        double addend = SF.toDouble(x);
        double product = (subtract ? -SF.toDouble(s) : SF.toDouble(s)) * SF.toDouble(t);
        if (Double.isInfinite(addend) && addend == -product) {
            return 0;
        } else if (addend == 0 && product == 0) {
            return x;
        }
        int sum = (int) withScalarNaN(SF, SF.roundSum(null, Rounding.NEAREST_EVEN, product, addend));
        return SF.isInfinite(sum) && Double.isFinite(addend + product) ? sum - 1 : sum;
    }

    static int extreme(boolean max, Status status, int s, int t) {
        return (int) extreme(SF, max, status, s, t);
    }

    private static long extreme(IeeeFormat format, boolean max, Status status, long s, long t) {
        if (format.checkNaN(status, s, t)) {
            return !format.isNaN(s) ? s : !format.isNaN(t) ? t : NAN;
        }
        return (format.rank(s) > format.rank(t)) == max ? s : t;
    }

    static long extremeOfDoubles(boolean max, Status status, long s, long t) {
        return extreme(DF, max, status, s, t);
    }

    static int compare(Comparison comparison, Status status, int s, int t) {
        return compare(SF, comparison, status, s, t);
    }

    private static int compare(IeeeFormat format, Comparison comparison, Status status, long s, long t) {
        boolean unordered = format.checkNaN(status, s, t);
        double a = format.toDouble(s);
        double b = format.toDouble(t);
        return predicate(
                switch (comparison) {
                    case EQ -> a == b;
                    case GT -> a > b;
                    case GE -> a >= b;
                    case UO -> unordered;
                });
    }

    static int compareDoubles(Comparison comparison, Status status, long s, long t) {
        return compare(DF, comparison, status, s, t);
    }

    static int classify(int s, int classes) {
        return classify(SF, s, classes);
    }

    /** The bits of {@code classes} ask for zero, normal, subnormal, infinite and NaN. */
    private static int classify(IeeeFormat format, long s, int classes) {
        int bit = format.isZero(s)
                ? 0
                : format.isNormal(s) ? 1 : format.isSubnormal(s) ? 2 : format.isInfinite(s) ? 3 : 4;
        return predicate((classes >> bit & 1) != 0);
    }

    static int classifyDouble(long s, int classes) {
        return classify(DF, s, classes);
    }

    static int make(boolean negative, int immediate) {
        return (int) make(SF, negative, immediate);
    }

    /** The immediate holds four bits of exponent, from -6 up, and six of fraction. */
    private static long make(IeeeFormat format, boolean negative, long immediate) {
        return format.withSign(negative, (((format.bias - 6L) << 6) + immediate) << (format.fractionBits - 6));
    }

    static long makeDouble(boolean negative, int immediate) {
        return make(DF, negative, immediate);
    }

    static long round(IeeeFormat format, Status status, double value) {
        return withScalarNaN(format, format.round(status, Rounding.of(status), value));
    }

    private static long withScalarNaN(IeeeFormat format, long bits) {
        return format.isNaN(bits) ? NAN : bits;
    }
}
