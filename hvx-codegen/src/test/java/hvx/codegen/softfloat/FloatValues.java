package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import java.util.stream.LongStream;

/** Floats of any format as Java's doubles. */
final class FloatValues {
    private FloatValues() {}

    /** The bits next to each place where something changes, with both signs. */
    static long[] edges(FloatFields format) {
        return LongStream.of(
                        1,
                        3,
                        format.hiddenBit(),
                        format.half(),
                        format.one(),
                        format.one() + format.hiddenBit(),
                        format.infinity(),
                        format.infinity() + format.hiddenBit() / 2)
                .flatMap(bits -> LongStream.of(bits - 1, bits, bits + 1))
                .flatMap(bits -> LongStream.of(bits, bits | format.signBit()))
                .toArray();
    }

    static double decode(FloatFields format, long bits) {
        long magnitude = bits & format.magnitudeMask();
        int exponent = (int) Math.max(1, magnitude >> format.fractionBits());
        double value = magnitude < format.infinity()
                ? Math.scalb(
                        (double) (magnitude - (exponent - 1) * format.hiddenBit()),
                        exponent - format.bias() - format.fractionBits())
                : magnitude == format.infinity() ? Double.POSITIVE_INFINITY : Double.NaN;
        return bits == magnitude ? value : -value;
    }

    static double ulp(FloatFields format, double value) {
        return Math.scalb(1.0, Math.max(Math.getExponent(value), 1 - format.bias()) - format.fractionBits());
    }

    static double rounded(FloatFields format, double value) {
        double nearest = Math.rint(value / ulp(format, value)) * ulp(format, value);
        return Math.abs(nearest) >= Math.scalb(2.0, format.bias()) ? value * Double.POSITIVE_INFINITY : nearest;
    }
}
