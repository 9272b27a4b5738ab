package hvx.sim.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hvx.sim.memory.Memory;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routines of {@code stdlib.h} that read and make numbers. None sets {@code errno}. */
final class NumberRoutines {
    private static final Pattern PREFIX = Pattern.compile("\\s*(?<sign>[-+]?)(?<hex>0[xX](?=\\p{XDigit}))?");
    private static final Pattern REAL = Pattern.compile("(?i)\\s*(?<sign>[-+]?)(?:(?<infinite>inf(inity)?)|(?<nan>nan)"
            + "|(?<hex>0x(\\p{XDigit}+\\.?\\p{XDigit}*|\\.\\p{XDigit}+))(?<power>p[-+]?\\d+)?"
            + "|(?<decimal>(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?))");

    private final Memory memory;
    private final Random random = new Random(1);

    NumberRoutines(Memory memory) {
        this.memory = memory;
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "abs", "labs" -> frame -> Math.abs(frame.word());
            case "llabs" -> frame -> Math.abs(frame.pair());
            case "atoi", "atol", "atoll" ->
                frame -> integer(frame.word(), 0, 10).longValue();
            case "strtol" -> frame -> signed(integer(frame.word(), frame.word(), frame.word()), Integer.SIZE);
            case "strtoll" -> frame -> signed(integer(frame.word(), frame.word(), frame.word()), Long.SIZE);
            case "strtoul" -> frame -> unsigned(integer(frame.word(), frame.word(), frame.word()), Integer.SIZE);
            case "strtoull" -> frame -> unsigned(integer(frame.word(), frame.word(), frame.word()), Long.SIZE);
            case "atof" -> frame -> Double.doubleToRawLongBits(Double.parseDouble(real(frame.word(), 0)));
            case "strtod" -> frame -> Double.doubleToRawLongBits(Double.parseDouble(real(frame.word(), frame.word())));
            case "strtof" -> frame -> Float.floatToRawIntBits(Float.parseFloat(real(frame.word(), frame.word())));
            case "rand", "random" -> frame -> random.nextInt() >>> 1;
            case "srand", "srandom" ->
                frame -> {
                    random.setSeed(frame.word());
                    return 0;
                };
            default -> null;
        };
    }

    private BigInteger integer(int address, int endPlace, int base) {
        String text = text(address);
        MatchResult prefix = PREFIX.matcher(text).results().findFirst().orElseThrow();
        boolean isHex = prefix.group(2) != null && (base == 0 || base == 16);
        int start = isHex ? prefix.end() : prefix.end(1);
        int radix = isHex ? 16 : base != 0 ? base : text.startsWith("0", start) ? 8 : 10;
        int end = start;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        noteEnd(endPlace, end == start ? address : address + end);
        return end == start ? BigInteger.ZERO : new BigInteger(prefix.group(1) + text.substring(start, end), radix);
    }

    private static long signed(BigInteger value, int bits) {
        long most = -1L >>> (Long.SIZE + 1 - bits);
        return value.bitLength() < bits ? value.longValue() : value.signum() > 0 ? most : ~most;
    }

    private static long unsigned(BigInteger value, int bits) {
        return value.abs().bitLength() <= bits ? value.longValue() : -1;
    }

    /** The number at an address, as Java spells it. */
    private String real(int address, int endPlace) {
        Matcher parts = REAL.matcher(text(address));
        boolean isNumber = parts.lookingAt();
        noteEnd(endPlace, isNumber ? address + parts.end() : address);
        if (!isNumber) {
            return "0";
        } else if (parts.group("hex") != null) {
            return parts.group("sign") + parts.group("hex") + Objects.requireNonNullElse(parts.group("power"), "p0");
        }
        return parts.group("sign")
                + Objects.requireNonNullElse(parts.group("decimal"), parts.group("nan") != null ? "NaN" : "Infinity");
    }

    private void noteEnd(int place, int end) {
        if (place != 0) {
            memory.store(place, Integer.BYTES, end);
        }
    }

    private String text(int address) {
        return new String(memory.readString(address, Integer.MAX_VALUE), ISO_8859_1);
    }
}
