package hvx.sim.runtime;

/** Conversions between {@code double} and the two floats of 16 bits. */
public enum Half {
    IEEE(10, 15),
    BRAIN(7, 127);

    private static final int SIGN = 0x8000;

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
