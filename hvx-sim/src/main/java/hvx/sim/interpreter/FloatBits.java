package hvx.sim.interpreter;

import hvx.core.ir.Type;

/** Converts between doubles and the bits of IEEE floats of up to 64 bits. */
public final class FloatBits {
    private static final int HALF_FRACTION = 10;
    private static final int BFLOAT_FRACTION = 7;
    private static final int SIGN_OF_16 = 0x8000;

    private FloatBits() {}

    public static double decode(Type.Floating type, long bits) {
        return switch (type) {
            case HALF -> decodeHalf((int) bits);
            case BFLOAT -> Float.intBitsToFloat((int) bits << 16);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Rounds to the nearest, ties to even. NaN becomes all ones, as on Hexagon. */
    public static long encode(Type.Floating type, double value) {
        if (Double.isNaN(value)) {
            return Shape.lowBits(type.bits());
        }
        return switch (type) {
            case HALF -> encode16(value, HALF_FRACTION);
            case BFLOAT -> encode16(value, BFLOAT_FRACTION);
            case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
            default -> Double.doubleToRawLongBits(value);
        };
    }

    private static double decodeHalf(int bits) {
        int exponent = bits >> HALF_FRACTION & 31;
        int fraction = bits & 1023;
        double magnitude =
                switch (exponent) {
                    case 0 -> Math.scalb((double) fraction, -24);
                    case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                    default -> Math.scalb((double) (1024 | fraction), exponent - 25);
                };
        return (bits & SIGN_OF_16) == 0 ? magnitude : -magnitude;
    }

    private static long encode16(double value, int fractionBits) {
        int lowestExponent = 2 - (1 << (14 - fractionBits));
        int exponent = Math.max(Math.getExponent(value), lowestExponent);
        // The leading one of a normal significand, and any carry out of it, add to the exponent field.
        double significand = Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
        double magnitude = ((long) (exponent - lowestExponent) << fractionBits) + significand;
        int infinity = SIGN_OF_16 - (1 << fractionBits);
        return (long) Math.min(magnitude, infinity) | (Math.copySign(1, value) < 0 ? SIGN_OF_16 : 0);
    }
}
