package hvx.sim.methods;

import static hvx.sim.methods.IeeeFormat.DF;
import static hvx.sim.methods.IeeeFormat.SF;

import hvx.sim.operand.Status;

/** Scalar conversions between floats and integers. */
final class ScalarConversions {
    private ScalarConversions() {}

    static long widen(Status status, int s) {
        return SF.checkNaN(status, s) ? ScalarFloats.NAN : Double.doubleToRawLongBits(SF.toDouble(s));
    }

    static int narrow(Status status, long s) {
        return DF.checkNaN(status, s) ? ScalarFloats.NAN : (int) ScalarFloats.round(SF, status, DF.toDouble(s));
    }

    static int wordToFloat(VectorLane lane, Status status, int s) {
        return pairToFloat(false, status, lane.extend(s));
    }

    static long wordToDouble(VectorLane lane, Status status, int s) {
        return pairToDouble(false, status, lane.extend(s));
    }

    static int pairToFloat(boolean unsigned, Status status, long s) {
        return (int) fromInteger(SF, unsigned, status, s);
    }

    static long pairToDouble(boolean unsigned, Status status, long s) {
        return fromInteger(DF, unsigned, status, s);
    }

    private static long fromInteger(IeeeFormat format, boolean unsigned, Status status, long s) {
        boolean negative = !unsigned && s < 0;
        return format.round(status, Rounding.of(status), negative, negative ? -s : s, 0);
    }

    static int floatToWord(boolean unsigned, boolean chop, Status status, int s) {
        return (int) toInteger(SF, Integer.SIZE, unsigned, chop, status, s);
    }

    static long floatToPair(boolean unsigned, boolean chop, Status status, int s) {
        return toInteger(SF, Long.SIZE, unsigned, chop, status, s);
    }

    static int doubleToWord(boolean unsigned, boolean chop, Status status, long s) {
        return (int) toInteger(DF, Integer.SIZE, unsigned, chop, status, s);
    }

    static long doubleToPair(boolean unsigned, boolean chop, Status status, long s) {
        return toInteger(DF, Long.SIZE, unsigned, chop, status, s);
    }

    /** A value out of range saturates, a NaN gives all ones, and both are invalid. */
    private static long toInteger(IeeeFormat format, int width, boolean unsigned, boolean chop, Status status, long s) {
        boolean negative = format.isNegative(s) && !format.isZero(s);
        if (format.isNaN(s) || (unsigned && negative)) {
            status.raise(Status.INVALID);
            return format.isNaN(s) ? -1 : 0;
        }
        long significand = format.significand(s);
        int exponent = format.unitExponent(s);
        Rounding mode = chop ? Rounding.TOWARD_ZERO : Rounding.of(status);
        long magnitude = exponent >= 0 ? significand << exponent : mode.shiftRight(negative, significand, -exponent);
        long limit = unsigned ? -1L >>> -width : (1L << (width - 1)) - (negative ? 0 : 1);
        if (exponent > Long.numberOfLeadingZeros(significand) || Long.compareUnsigned(magnitude, limit) > 0) {
            status.raise(Status.INVALID);
            magnitude = limit;
        } else if (significand != 0 && Long.numberOfTrailingZeros(significand) < -exponent) {
            status.raise(Status.INEXACT);
        }
        return negative ? -magnitude : magnitude;
    }
}
