package hvx.cli.run;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.sim.api.Lanes;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The small words of {@code hvx run}'s command line. A bad one is an {@link IllegalArgumentException}. */
public final class RunSyntax {
    private static final Pattern INTEGER = Pattern.compile("(?i)([-+]?)(?:0x(\\p{XDigit}+)|0b([01]+)|(\\d+))");
    private static final Pattern REAL = Pattern.compile("(?i)[-+]?((\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?|inf|nan)");

    private static final Pattern FREQUENCY = Pattern.compile("(?i)(\\d+\\.?\\d*|\\.\\d+) ?([GM])Hz");

    /** A name and the lane type after it, as in {@code v0.h}. A variable's own name may hold dots. */
    record Typed(String name, Optional<Lanes> lanes) {
        static Typed parse(String text) {
            int dot = text.lastIndexOf('.');
            Optional<Lanes> lanes = dot < 0 ? Optional.empty() : Lanes.named(text.substring(dot + 1));
            return new Typed(lanes.isPresent() ? text.substring(0, dot) : text, lanes);
        }
    }

    private RunSyntax() {}

    static InputException error(String word, String what) {
        return new InputException(Location.of("hvx"), "'" + word + "': " + what);
    }

    /** Runs an action, and blames a word of the command line if it refuses its argument. */
    static <T> T about(String word, Supplier<T> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException refusal) {
            throw error(word, String.valueOf(refusal.getMessage()));
        }
    }

    static Lanes lanes(String suffix) {
        return Lanes.named(suffix)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + suffix + "' is not a lane type; those are " + Arrays.toString(Lanes.values())));
    }

    static boolean isInteger(String text) {
        return INTEGER.matcher(text).matches();
    }

    static boolean isReal(String text) {
        return REAL.matcher(text).matches();
    }

    /** An integer that fits in this many bytes, signed or unsigned. */
    public static long integer(String text, int bytes) {
        Matcher parts = INTEGER.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not an integer");
        }
        BigInteger value = parts.group(2) != null
                ? new BigInteger(parts.group(2), 16)
                : parts.group(3) != null ? new BigInteger(parts.group(3), 2) : new BigInteger(parts.group(4));
        value = parts.group(1).equals("-") ? value.negate() : value;
        if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > bytes * Byte.SIZE) {
            throw new IllegalArgumentException(text + " does not fit in " + bytes * Byte.SIZE + " bits");
        }
        return value.longValue();
    }

    /** Gives a word of {@code --vtcm} to one function if it is {@code ADDRESS:BYTES}, and else to the other. */
    public static <T> T vtcm(String word, BiFunction<Integer, Integer, T> range, Function<String, T> name) {
        String[] parts = word.split(":", 2);
        return about(
                word,
                () -> parts.length == 2
                        ? range.apply((int) integer(parts[0], Integer.BYTES), (int) integer(parts[1], Integer.BYTES))
                        : name.apply(word));
    }

    static double hertz(String word) {
        Matcher parts = FREQUENCY.matcher(word);
        double hertz = parts.matches()
                ? Double.parseDouble(parts.group(1)) * (parts.group(2).equalsIgnoreCase("G") ? 1e9 : 1e6)
                : 0;
        if (hertz < 1e6 || hertz > 1e11) {
            throw error("--clock " + word, "a clock is from 1MHz to 100GHz, with its unit");
        }
        return hertz;
    }

    static double real(String text) {
        if (!isReal(text)) {
            throw new IllegalArgumentException("'" + text + "' is not a number");
        }
        return Double.parseDouble(
                text.toLowerCase(Locale.ROOT).replace("inf", "Infinity").replace("nan", "NaN"));
    }

    /** Whether the text is a number with this letter after it, as in {@code 1.5f}. */
    static boolean isRealWith(String text, char suffix) {
        return !text.isEmpty() && Character.toLowerCase(text.charAt(text.length() - 1)) == suffix && isReal(stem(text));
    }

    /** The text without its last letter. */
    static String stem(String text) {
        return text.substring(0, text.length() - 1);
    }
}
