package hvx.sim.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** C's formatted output. Java's own differs in its flags and rounds floats twice. One character stands for a byte. */
final class Printf {
    private static final Pattern CONVERSION =
            Pattern.compile("%([-+ #0]*)(\\*|\\d{0,9})(?:\\.(\\*|\\d{0,9}))?(hh|ll|[hljztL]?)(.?)", Pattern.DOTALL);
    private static final int ABSENT = -1;
    private static final int MAX_FIELD = 1 << 16;

    private final Memory memory;
    private final RoutineFrame arguments;

    private record Field(String flags, int width, int precision, String length, char letter) {
        boolean has(char flag) {
            return flags.indexOf(flag) >= 0;
        }

        String sign(boolean isNegative) {
            if (isNegative) {
                return "-";
            }
            return has('+') ? "+" : has(' ') ? " " : "";
        }

        String pad(String prefix, String body, boolean mayUseZeroes) {
            int missing = Math.max(0, width - prefix.length() - body.length());
            if (has('-')) {
                return prefix + body + " ".repeat(missing);
            }
            return mayUseZeroes && has('0') ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
        }
    }

    Printf(Memory memory, RoutineFrame arguments) {
        this.memory = memory;
        this.arguments = arguments;
    }

    /** The bytes of each argument that a template takes. */
    static List<Integer> argumentSizes(byte[] template) {
        List<Integer> sizes = new ArrayList<>();
        CONVERSION.matcher(new String(template, ISO_8859_1)).results().forEach(match -> {
            Stream.of(match.group(2), match.group(3)).filter("*"::equals).forEach(star -> sizes.add(Integer.BYTES));
            if (!match.group(5).equals("%")) {
                sizes.add((match.group(4) + match.group(5)).matches("(ll|j).|.?[fFeEgG]") ? Long.BYTES : Integer.BYTES);
            }
        });
        return sizes;
    }

    byte[] format(byte[] template) {
        return CONVERSION
                .matcher(new String(template, ISO_8859_1))
                .replaceAll(match -> Matcher.quoteReplacement(convert(match)))
                .getBytes(ISO_8859_1);
    }

    private String convert(MatchResult match) {
        int width = number(match.group(2));
        int precision = match.group(3) == null ? ABSENT : Math.max(ABSENT, number(match.group(3)));
        if (match.group(5).isEmpty() || width < -MAX_FIELD || width > MAX_FIELD || precision > MAX_FIELD) {
            throw unsupported(match);
        }
        String flags = match.group(1) + (width < 0 ? "-" : "");
        Field field = new Field(
                flags,
                Math.abs(width),
                precision,
                match.group(4),
                match.group(5).charAt(0));
        String text =
                switch (field.letter()) {
                    case '%' -> "%";
                    case 'c' -> field.pad("", Character.toString(arguments.word() & 0xff), false);
                    case 's' -> field.pad("", string(arguments.word(), precision), false);
                    case 'p' -> field.pad("0x", Integer.toHexString(arguments.word()), false);
                    case 'd', 'i', 'u', 'o', 'x', 'X' -> integer(field);
                    case 'f', 'F', 'e', 'E', 'g', 'G' -> real(field, arguments.real());
                    default -> throw unsupported(match);
                };
        return Character.isUpperCase(field.letter()) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private static Fault unsupported(MatchResult match) {
        return new Fault(Fault.Kind.UNSUPPORTED, "the supplied printf cannot format '" + match.group() + "'");
    }

    private int number(String text) {
        if (text.equals("*")) {
            return arguments.word();
        }
        return text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private String string(int address, int precision) {
        int limit = precision == ABSENT ? Integer.MAX_VALUE : precision;
        return address == 0 ? "(null)" : new String(memory.readString(address, limit), ISO_8859_1);
    }

    private String integer(Field field) {
        int unused =
                switch (field.length()) {
                    case "hh" -> 56;
                    case "h" -> 48;
                    case "ll", "j" -> 0;
                    default -> 32;
                };
        long top = (unused == 0 ? arguments.pair() : arguments.word()) << unused;
        boolean isSigned = field.letter() == 'd' || field.letter() == 'i';
        long magnitude = isSigned ? Math.abs(top >> unused) : top >>> unused;
        int radix = isSigned || field.letter() == 'u' ? 10 : field.letter() == 'o' ? 8 : 16;
        String digits = magnitude == 0 && field.precision() == 0 ? "" : Long.toUnsignedString(magnitude, radix);
        digits = "0".repeat(Math.max(0, field.precision() - digits.length())) + digits;
        String prefix = isSigned ? field.sign(top < 0) : "";
        if (field.has('#') && radix == 16 && magnitude != 0) {
            prefix = "0x";
        } else if (field.has('#') && radix == 8 && !digits.startsWith("0")) {
            prefix = "0";
        }
        return field.pad(prefix, digits, field.precision() == ABSENT);
    }

    private static String real(Field field, double value) {
        String sign = field.sign(Double.doubleToRawLongBits(value) < 0);
        if (!Double.isFinite(value)) {
            return field.pad(sign, Double.isNaN(value) ? "nan" : "inf", false);
        }
        BigDecimal exact = new BigDecimal(Math.abs(value));
        int precision = field.precision() == ABSENT ? 6 : field.precision();
        String digits =
                switch (Character.toLowerCase(field.letter())) {
                    case 'f' -> fixed(exact, precision);
                    case 'e' -> scientific(exact, precision);
                    default -> general(exact, Math.max(1, precision), field.has('#'));
                };
        boolean needsPoint = field.has('#') && !digits.contains(".");
        return field.pad(sign, needsPoint ? digits.replaceFirst("^\\d+", "$0.") : digits, true);
    }

    private static String fixed(BigDecimal value, int decimals) {
        return value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    }

    private static String scientific(BigDecimal value, int decimals) {
        int exponent = exponent(value, decimals + 1);
        return fixed(value.scaleByPowerOfTen(-exponent), decimals) + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private static String general(BigDecimal value, int significant, boolean keepsZeroes) {
        int exponent = exponent(value, significant);
        String digits = exponent < -4 || exponent >= significant
                ? scientific(value, significant - 1)
                : fixed(value, significant - 1 - exponent);
        return keepsZeroes || !digits.contains(".") ? digits : digits.replaceFirst("\\.?0*(e.*)?$", "$1");
    }

    /** The power of ten of the first digit, after rounding. */
    private static int exponent(BigDecimal value, int significant) {
        BigDecimal rounded = value.round(new MathContext(significant, RoundingMode.HALF_EVEN));
        return value.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
    }
}
