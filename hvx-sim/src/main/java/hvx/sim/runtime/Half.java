package hvx.sim.runtime;

/** Conversions between {@code double} and the two floats of 16 bits. */
public enum Half {
    IEEE(10, 15),
    BRAIN(7, 127);

    private static final int SIGN = 0x8000;
    private static final int FLOAT_FRACTION_BITS = 23;
    private static final int DOUBLE_FRACTION_BITS = 52;

    private final int fractionBits;
    private final int bias;
    private final int infinity;

    Half(int fractionBits, int bias) {
        this.fractionBits = fractionBits;
        this.bias = bias;
        this.infinity = (2 * bias + 1) << fractionBits;
    }

    public double value(int bits) {
        int magnitude = bits & (SIGN - 1);
        // A subnormal number has the first exponent and no leading one.
        int field = Math.max(1, magnitude >> fractionBits);
        double value = Math.scalb((double) (magnitude - ((field - 1) << fractionBits)), field - bias - fractionBits);
        if (magnitude >= infinity) {
            value = magnitude == infinity ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        return (bits & SIGN) == 0 ? value : -value;
    }

    /** The bits of the same {@code float}. A NaN keeps its payload, and may stay signalling. */
    public int widened(int bits) {
        float value = (float) value(bits);
        int payload = (bits & (SIGN - 1)) << (FLOAT_FRACTION_BITS - fractionBits);
        int sign = (bits & SIGN) << Short.SIZE;
        return Float.isNaN(value)
                ? sign | Float.floatToRawIntBits(Float.POSITIVE_INFINITY) | payload
                : Float.floatToRawIntBits(value);
    }

    /** Rounds the bits of a {@code float}, and undoes {@link #widened} for a NaN. */
    public int narrowed(int single) {
        float value = Float.intBitsToFloat(single);
        int payload = (single >> (FLOAT_FRACTION_BITS - fractionBits)) & ((1 << fractionBits) - 1);
        return Float.isNaN(value) && payload != 0 ? ((single >>> Short.SIZE) & SIGN) | infinity | payload : bits(value);
    }

    /** Rounds as {@link #bits} does, but a NaN keeps the top of its payload, as in the compilers' runtimes. */
    int truncated(double value) {
        long payload = Double.doubleToRawLongBits(value) >> (DOUBLE_FRACTION_BITS - fractionBits);
        return bits(value) | (Double.isNaN(value) ? (int) payload & ((1 << fractionBits) - 1) : 0);
    }

    /** Rounds to nearest, ties to even. */
    public int bits(double value) {
        int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
        if (Double.isNaN(value)) {
            return sign | infinity | 1 << (fractionBits - 1);
        }
        int field = Math.max(1, Math.getExponent(value) + bias);
        double significand = Math.rint(Math.scalb(Math.abs(value), bias + fractionBits - field));
        return sign | (int) Math.min(infinity, significand + ((field - 1) << fractionBits));
    }
}
