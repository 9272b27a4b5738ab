package hvx.sim.methods;

import static hvx.sim.methods.IeeeFormat.DF;
import static hvx.sim.methods.IeeeFormat.SF;
import static hvx.sim.methods.ScalarFloats.NAN;

import hvx.sim.operand.Status;

/**
 * The steps from which compilers build float division, square roots and double products.
 *
 * <p>A division starts from a seed for the reciprocal and from "fixed up" operands. Special operands are replaced so
 * that the refinement carries the right answer through. Extreme ones are scaled, and a predicate tells the last step
 * ({@code sfmpy:scale}) the power of two that undoes it.
 */
final class ScalarFloatSteps {
    private static final int ONE = Float.floatToRawIntBits(1);
    private static final int SEED_SHIFT = 15;

    private ScalarFloatSteps() {}

    static int reciprocalSeed(Status status, int n, int d) {
        status.setPredicate(0);
        int denominator = fixDenominator(status, n, d);
        if (isSpecial(n) || isSpecial(d)) {
            return denominator;
        }
        status.setPredicate((denominatorScale(n, d) - numeratorScale(n, d)) & 0xff);
        int field = 2 * SF.bias - 1 - SF.exponentField(denominator);
        return (denominator & Integer.MIN_VALUE)
                | field << SF.fractionBits
                | reciprocalFraction(denominator >> 16 & 0x7f) << SEED_SHIFT
                | 1;
    }

    /** Eight bits of the reciprocal of the middle of an interval. The machine's table departs from that twice. */
    private static int reciprocalFraction(int interval) {
        return switch (interval) {
            case 112 -> 17;
            case 127 -> 0;
            default -> (int) Math.round(512 / (1 + (interval + 0.5) / 128)) & 0xff;
        };
    }

    static int fixNumerator(Status status, int n, int d) {
        if (checkQuotient(status, n, d)) {
            return NAN;
        } else if (isSpecial(n) || isSpecial(d)) {
            return Float.floatToRawIntBits(Float.intBitsToFloat(n) / Float.intBitsToFloat(d));
        }
        return scale(status, n, numeratorScale(n, d));
    }

    static int fixDenominator(Status status, int n, int d) {
        if (checkQuotient(status, n, d)) {
            return NAN;
        }
        return isSpecial(n) || isSpecial(d) ? ONE : scale(status, d, denominatorScale(n, d));
    }

    /** Raises the exceptions that special operands call for, and says whether the quotient is a NaN. */
    private static boolean checkQuotient(Status status, int n, int d) {
        if (SF.checkNaN(status, n, d)) {
            return true;
        } else if (isSpecial(n) && SF.magnitude(n) == SF.magnitude(d)) {
            status.raise(Status.INVALID);
            return true;
        } else if (SF.isZero(d) && !SF.isInfinite(n)) {
            status.raise(Status.DIVIDED_BY_ZERO);
        }
        return false;
    }

    private static boolean isSpecial(int s) {
        return !SF.isNormal(s) && !SF.isSubnormal(s);
    }

    private static int numeratorScale(int n, int d) {
        int quotientField = SF.exponentField(n) - SF.exponentField(d) + SF.bias;
        if (quotientField <= 23) {
            return 64;
        } else if (quotientField > 230) {
            return -32;
        } else if (SF.exponentField(n) <= 25) {
            return 64;
        }
        return SF.exponentField(d) <= 1 ? 32 : SF.exponentField(d) > 252 ? -32 : 0;
    }

    /** A quotient near either end of the range is moved inwards; otherwise both operands move together. */
    private static int denominatorScale(int n, int d) {
        int quotientField = SF.exponentField(n) - SF.exponentField(d) + SF.bias;
        return quotientField <= 23 || quotientField > 230 ? -numeratorScale(n, d) : numeratorScale(n, d);
    }

    private static int scale(Status status, int s, int exponent) {
        return (int) ScalarFloats.round(SF, status, SF.toDouble(s) * IeeeFormat.powerOfTwo(exponent));
    }

    static int inverseRootSeed(Status status, int s) {
        status.setPredicate(0);
        int radicand = fixRadicand(status, s);
        if (isSpecial(radicand)) {
            return SF.isZero(radicand) ? ONE : radicand;
        }
        status.setPredicate(-radicandScale(s) / 2 & 0xff);
        int exponent = SF.exponentField(radicand) - SF.bias;
        double middle = (1 + ((radicand >> 17 & 0x3f) + 0.5) / 64) * (1 + (exponent & 1));
        int fraction = (int) Math.round(512 / Math.sqrt(middle)) & 0xff;
        return (SF.bias - (exponent >> 1) - 1) << SF.fractionBits | fraction << SEED_SHIFT;
    }

    static int fixRadicand(Status status, int s) {
        if (SF.checkNaN(status, s)) {
            return NAN;
        } else if (SF.toDouble(s) < 0) {
            status.raise(Status.INVALID);
            return NAN;
        }
        return SF.isInfinite(s) ? s | Integer.MIN_VALUE : scale(status, s, radicandScale(s));
    }

    private static int radicandScale(int s) {
        return SF.exponentField(s) <= 24 ? 64 : 0;
    }

    /** Moves 52 bits of exponent from a large factor to a subnormal one, which the later steps cannot take. */
    static long fixFactor(long s, long t) {
        if (DF.isSubnormal(s) && isLarge(t)) {
            return Double.doubleToRawLongBits(DF.toDouble(s) * 0x1p52);
        }
        return DF.isSubnormal(t) && isLarge(s) ? Double.doubleToRawLongBits(DF.toDouble(s) * 0x1p-52) : s;
    }

    private static boolean isLarge(long s) {
        return DF.isNormal(s) && DF.exponentField(s) >= 512;
    }

    /** Partial products are kept one bit to the left, above a bit that says whether anything was dropped. */
    static long multiplyLowWords(long s, long t) {
        long product = Integer.toUnsignedLong((int) s) * Integer.toUnsignedLong((int) t);
        return product >>> 32 << 1 | ((int) product != 0 ? 1 : 0);
    }

    static long accumulateLowByHigh(long x, long s, long t) {
        return x + ((Integer.toUnsignedLong((int) s) * highWord(t)) << 1);
    }

    static long finishProduct(Status status, long x, long s, long t) {
        boolean negative = (s ^ t) < 0;
        if (DF.checkNaN(status, s, t)) {
            return NAN;
        } else if (DF.isZero(s) || DF.isZero(t) || DF.isInfinite(s) || DF.isInfinite(t)) {
            return ScalarFloats.round(DF, status, DF.toDouble(s) * DF.toDouble(t));
        } else if (DF.isSubnormal(s) || DF.isSubnormal(t)) {
            return DF.round(status, Rounding.of(status), negative, 1, 2 * Double.MIN_EXPONENT);
        }
        // The whole sum has up to 75 bits; the lowest 12 only matter for being there.
        long top = ((highWord(s) * highWord(t)) << 20) + (x >>> 13);
        long magnitude = (x & 0x1fff) == 0 ? top : top | 1;
        return DF.round(status, Rounding.of(status), negative, magnitude, DF.unitExponent(s) + DF.unitExponent(t) + 44);
    }

    private static long highWord(long s) {
        return (s >> 32 & 0xf_ffff) | 0x10_0000;
    }
}
