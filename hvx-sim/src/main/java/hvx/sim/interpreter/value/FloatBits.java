package hvx.sim.interpreter.value;

import hvx.core.ir.Type;
import hvx.sim.runtime.Half;

/** Converts between doubles and the bits of IEEE floats of up to 64 bits. */
public final class FloatBits {

    private FloatBits() {}

    public static double decode(Type.Floating type, long bits) {
        return switch (type) {
            case HALF -> Half.IEEE.value((int) bits);
            case BFLOAT -> Half.BRAIN.value((int) bits);
            case FLOAT -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** Rounds to the nearest, ties to even. NaN becomes all ones, as on Hexagon. */
    public static long encode(Type.Floating type, double value) {
        if (Double.isNaN(value)) {
            return WordLayout.lowBits(type.bits());
        }
        return switch (type) {
            case HALF -> Half.IEEE.bits(value);
            case BFLOAT -> Half.BRAIN.bits(value);
            case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
            default -> Double.doubleToRawLongBits(value);
        };
    }
}
