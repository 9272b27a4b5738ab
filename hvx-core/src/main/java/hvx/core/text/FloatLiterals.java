package hvx.core.text;

import hvx.core.ir.Constant;
import hvx.core.ir.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Floats as LLVM spells them: a {@code double}, in decimal or hexadecimal, that the type holds exactly, or the bits of
 * a 16-bit or 128-bit type after a letter. Conversions work on bits, because a cast may quiet a signalling NaN.
 */
public final class FloatLiterals {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d+\\.\\d*([eE][-+]?\\d+)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("0x(\\p{XDigit}{1,16}|[HR]\\p{XDigit}{1,4}|L\\p{XDigit}{32})");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int DOUBLE_FRACTION_BITS = 52;
    private static final int FLOAT_FRACTION_BITS = 23;
    private static final int SHOWN_DIGITS = 6;

    private FloatLiterals() {}

    /** Empty if the text is no float, or one that the type cannot hold. */
    static Optional<Constant> parse(Type.Floating type, String text) {
        if (DECIMAL.matcher(text).matches()) {
            return fromDouble(type, Double.doubleToRawLongBits(Double.parseDouble(text)));
        } else if (!HEXADECIMAL.matcher(text).matches()) {
            return Optional.empty();
        } else if (HexFormat.isHexDigit(text.charAt(2))) {
            return fromDouble(type, HexFormat.fromHexDigitsToLong(text.substring(2)));
        } else if (!text.startsWith(prefix(type)) || prefix(type).equals("0x")) {
            return Optional.empty();
        }
        return Optional.of(
                type == Type.Floating.FP128
                        ? new Constant.Opaque(type, text)
                        : new Constant.Floating(type, HexFormat.fromHexDigitsToLong(text.substring(3))));
    }

    public static String spell(Constant.Floating constant) {
        if (constant.type().bits() == 16) {
            return prefix(constant.type()) + HEX.toHexDigits((short) constant.bits());
        }
        long bits = constant.type() == Type.Floating.FLOAT ? widen((int) constant.bits()) : constant.bits();
        double value = Double.longBitsToDouble(bits);
        if (Double.isFinite(value)) {
            String decimal = (bits < 0 ? "-" : "") + scientific(Math.abs(value));
            if (Double.doubleToRawLongBits(Double.parseDouble(decimal)) == bits) {
                return decimal;
            }
        }
        return "0x" + HEX.toHexDigits(bits);
    }

    private static String prefix(Type.Floating type) {
        return switch (type) {
            case HALF -> "0xH";
            case BFLOAT -> "0xR";
            case FP128 -> "0xL";
            case FLOAT, DOUBLE -> "0x";
        };
    }

    private static String scientific(double magnitude) {
        BigDecimal rounded = new BigDecimal(magnitude).round(new MathContext(SHOWN_DIGITS));
        String digits = rounded.unscaledValue() + "0".repeat(SHOWN_DIGITS + 1 - rounded.precision());
        int exponent = rounded.precision() - rounded.scale() - 1;
        return digits.charAt(0) + "." + digits.substring(1) + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    private static long widen(int bits) {
        float value = Float.intBitsToFloat(bits);
        if (!Float.isNaN(value)) {
            return Double.doubleToRawLongBits(value);
        }
        long fraction = bits & ((1L << FLOAT_FRACTION_BITS) - 1);
        double infinity = bits < 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        return Double.doubleToRawLongBits(infinity) | (fraction << (DOUBLE_FRACTION_BITS - FLOAT_FRACTION_BITS));
    }

    private static Optional<Constant> fromDouble(Type.Floating type, long bits) {
        OptionalLong narrowed =
                switch (type) {
                    case HALF -> narrow(bits, 5, 10);
                    case BFLOAT -> narrow(bits, 8, 7);
                    case FLOAT -> narrow(bits, 8, FLOAT_FRACTION_BITS);
                    case DOUBLE -> OptionalLong.of(bits);
                    case FP128 -> OptionalLong.empty();
                };
        return narrowed.isEmpty() ? Optional.empty() : Optional.of(new Constant.Floating(type, narrowed.getAsLong()));
    }

    /** The same value in a smaller format; empty if any bit would be lost. */
    private static OptionalLong narrow(long bits, int exponentBits, int fractionBits) {
        long sign = (bits >>> 63) << (exponentBits + fractionBits);
        long infinity = ((1L << exponentBits) - 1) << fractionBits;
        double magnitude = Math.abs(Double.longBitsToDouble(bits));
        if (!Double.isFinite(magnitude)) {
            int dropped = DOUBLE_FRACTION_BITS - fractionBits;
            long payload = (bits >>> dropped) & ((1L << fractionBits) - 1);
            boolean exact = Long.numberOfTrailingZeros(bits) >= dropped;
            return exact ? OptionalLong.of(sign | infinity | payload) : OptionalLong.empty();
        }
        int leastExponent = 2 - (1 << (exponentBits - 1));
        int exponent = Math.max(Math.getExponent(magnitude), leastExponent);
        double significand = Math.scalb(magnitude, fractionBits - exponent);
        // The hidden bit of a normal number carries into the exponent field.
        long encoded = ((long) (exponent - leastExponent) << fractionBits) + (long) significand;
        boolean exact = significand == Math.rint(significand) && encoded < infinity;
        return exact ? OptionalLong.of(sign | encoded) : OptionalLong.empty();
    }
}
