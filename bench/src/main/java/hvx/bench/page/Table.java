package hvx.bench.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** A Markdown table. A figure that could not be measured is NaN, and shows as a dash. */
final class Table {
    private final List<String> lines = new ArrayList<>();

    Table(String... headings) {
        row((Object[]) headings);
        lines.add("|" + "---|".repeat(headings.length));
    }

    void row(Object... cells) {
        lines.add(Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
    }

    /** The page, with this table in place of what stood between the mark of this name and the next end mark. */
    String placedIn(String page, String name) {
        String mark = "<!-- " + name + " -->\n";
        int start = page.indexOf(mark);
        int end = page.indexOf("<!-- end -->", start);
        if (start < 0 || end < 0) {
            throw new IllegalArgumentException("the page has no marks for the table " + name);
        }
        return page.substring(0, start) + mark + String.join("\n", lines) + "\n" + page.substring(end);
    }

    static String figure(double value, int decimals) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    static double geometricMean(List<Double> values) {
        OptionalDouble logarithm = values.stream().mapToDouble(Math::log).average();
        return Math.exp(logarithm.orElse(Double.NaN));
    }
}
