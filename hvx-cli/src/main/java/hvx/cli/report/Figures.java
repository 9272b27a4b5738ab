package hvx.cli.report;

import static java.util.stream.Collectors.joining;

import hvx.sim.api.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** How reports write their numbers, whatever the user's locale. */
public final class Figures {
    private Figures() {}

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    public static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }

    public static String count(long count) {
        return format("%,d", count);
    }

    /** Four digits, in the largest unit that suits them. */
    static String time(double seconds) {
        List<String> units = List.of("s", "ms", "us", "ns");
        int unit = 0;
        double value = seconds;
        for (; value < 1 && unit < units.size() - 1; unit++) {
            value *= 1000;
        }
        return new BigDecimal(value, new MathContext(4)).toPlainString() + " " + units.get(unit);
    }

    static String percent(double share) {
        return format("%.0f%%", 100 * share);
    }

    static String share(long part, long whole) {
        return percent((double) part / Math.max(1, whole));
    }

    static String stalls(Map<Profile.Stall, Long> stalls) {
        return stalls.entrySet().stream()
                .sorted(Map.Entry.<Profile.Stall, Long>comparingByValue().reversed())
                .map(stall -> stall.getKey() + " " + count(stall.getValue()))
                .collect(joining(", "));
    }

    /** Slot 3 first, as packets are written. */
    static String slots(Profile.Cost cost) {
        return IntStream.of(3, 2, 1, 0)
                .mapToObj(slot -> percent(cost.slots().get(slot)))
                .collect(joining(" "));
    }

    static String units(Profile.Cost cost) {
        return cost.units().entrySet().stream()
                .filter(unit -> unit.getValue() >= 0.005 && !unit.getKey().endsWith("slots"))
                .map(unit -> unit.getKey() + " " + percent(unit.getValue()))
                .collect(joining(", "));
    }
}
