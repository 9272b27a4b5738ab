package hvx.sim.interpreter.value;

import hvx.core.ir.Type;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of number that can carry an {@link ErrorBound}. The integers among them are rounded floats. */
public enum LaneFormat {
    HF(2, 10, 15),
    BF(2, 7, 127),
    SF(4, 23, 127),
    DF(8, 52, 1023),
    QF16(2, 10, 15),
    QF32(4, 23, 127),
    I8(1, 0, 0),
    I16(2, 0, 0),
    I32(4, 0, 0);

    private final int bytes;
    private final int fractionBits;
    private final int bias;

    LaneFormat(int bytes, int fractionBits, int bias) {
        this.bytes = bytes;
        this.fractionBits = fractionBits;
        this.bias = bias;
    }

    /** That of a scalar, or of a vector's lanes. */
    public static Optional<LaneFormat> of(Type type) {
        Type lane = Type.scalarOf(type);
        return Arrays.stream(values())
                .filter(each -> each.type().equals(lane))
                .findFirst()
                .map(LaneFormat::plain);
    }

    public int bytes() {
        return bytes;
    }

    public boolean isFloat() {
        return fractionBits > 0;
    }

    public boolean isIeee() {
        return isFloat() && this != QF16 && this != QF32;
    }

    /** The type in IR, where a qfloat is an integer. */
    public Type type() {
        return switch (this) {
            case HF -> Type.Floating.HALF;
            case BF -> Type.Floating.BFLOAT;
            case SF -> Type.Floating.FLOAT;
            case DF -> Type.Floating.DOUBLE;
            default -> new Type.Int(Byte.SIZE * bytes);
        };
    }

    public double decode(long bits) {
        if (type() instanceof Type.Floating floating) {
            return FloatBits.decode(floating, bits);
        }
        long signed = WordLayout.signExtend(bits, Byte.SIZE * bytes);
        if (!isFloat()) {
            return (double) signed;
        }
        // A mantissa with an implied trailing one, above the exponent.
        long mantissa = signed >> Integer.bitCount(bias) | 1;
        return Math.scalb((double) mantissa, (int) (bits & (2 * bias + 1)) - bias - fractionBits);
    }

    /** How far apart two numbers are: infinitely if only one is a NaN. Integers wrap. */
    public double distance(long one, long other) {
        return isFloat() ? ErrorBound.distance(decode(one), decode(other)) : Math.abs(decode(one - other));
    }

    /** Rounds to an IEEE format. */
    public double nearest(double value) {
        return isIeee() ? decode(FloatBits.encode((Type.Floating) type(), value)) : value;
    }

    /** The distance from one to the next number. */
    public double unit() {
        return Math.scalb(1.0, -fractionBits);
    }

    public double smallestNormal() {
        return Math.scalb(1.0, 1 - bias);
    }

    public double largest() {
        return Math.scalb(2 - unit(), bias);
    }

    private LaneFormat plain() {
        return this == QF16 ? I16 : this == QF32 ? I32 : this;
    }
}
