package hvx.sim.api;

import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.memory.LittleEndian;
import hvx.sim.runtime.Half;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The ways to read bytes as little-endian lanes, named as in assembly. */
public enum Lanes {
    B(1),
    UB(1),
    H(2),
    UH(2),
    W(4),
    UW(4),
    D(8),
    UD(8),
    HF(2),
    BF(2),
    SF(4),
    DF(8),
    QF16(2),
    QF32(4);

    private final int bytes;

    Lanes(int bytes) {
        this.bytes = bytes;
    }

    /** The type with this suffix, such as "ub", in either case. */
    public static Optional<Lanes> named(String suffix) {
        return Arrays.stream(values())
                .filter(lanes -> lanes.name().equalsIgnoreCase(suffix))
                .findFirst();
    }

    /** The size of a lane. */
    public int bytes() {
        return bytes;
    }

    public boolean isFloat() {
        return compareTo(HF) >= 0;
    }

    /** The bits of a lane, extended with its sign if the type is a signed integer. */
    public long bits(byte[] data, int lane) {
        long bits = LittleEndian.get(data, lane * bytes, bytes);
        return isSigned() ? WordLayout.signExtend(bits, Byte.SIZE * bytes) : bits;
    }

    /** Stores the low bits of a number in a lane. */
    public void setBits(byte[] data, int lane, long bits) {
        LittleEndian.put(data, lane * bytes, bytes, bits);
    }

    /** The number that a lane stands for. */
    public double value(byte[] data, int lane) {
        long bits = bits(data, lane);
        if (isFloat()) {
            return LaneFormat.valueOf(name()).decode(bits);
        }
        return this == UD ? new BigInteger(Long.toUnsignedString(bits)).doubleValue() : (double) bits;
    }

    /**
     * The bits of the lane nearest to a number. An integer wraps.
     *
     * @throws IllegalArgumentException for a qfloat, in which a number has many forms
     */
    public long bitsOf(double value) {
        return switch (this) {
            case HF -> Half.IEEE.bits(value);
            case BF -> Half.BRAIN.bits(value);
            case SF -> Float.floatToRawIntBits((float) value);
            case DF -> Double.doubleToRawLongBits(value);
            case QF16, QF32 ->
                throw new IllegalArgumentException("a ." + this + " lane is given by its bits, such as 0x4080");
            default -> Math.round(value);
        };
    }

    /** Every whole lane as a number. */
    public double[] decode(byte[] data) {
        return IntStream.range(0, data.length / bytes)
                .mapToDouble(lane -> value(data, lane))
                .toArray();
    }

    /** The bytes of these lanes, by {@link #bitsOf}. */
    public byte[] encode(double... values) {
        byte[] data = new byte[values.length * bytes];
        for (int lane = 0; lane < values.length; lane++) {
            setBits(data, lane, bitsOf(values[lane]));
        }
        return data;
    }

    /** Every whole lane in decimal. */
    public List<String> format(byte[] data) {
        return IntStream.range(0, data.length / bytes)
                .mapToObj(lane -> format(data, lane))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    static List<String> formatAs(String suffix, byte[] data) {
        return named(suffix).orElseThrow().format(data);
    }

    private String format(byte[] data, int lane) {
        if (!isFloat()) {
            return isSigned() ? Long.toString(bits(data, lane)) : Long.toUnsignedString(bits(data, lane));
        }
        double value = value(data, lane);
        // The range of a qf32 is wider than that of a float.
        boolean fitsFloat = this != DF && (this != QF32 || Float.isFinite((float) value));
        return fitsFloat ? Float.toString((float) value) : Double.toString(value);
    }

    private boolean isSigned() {
        return this == B || this == H || this == W || this == D;
    }
}
