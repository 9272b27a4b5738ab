package hvx.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One case of a sweep. Text that is malformed is an {@link IllegalArgumentException}. */
public record Point(int size, int misalignment) {
    public static final int MAX_POINTS = 4096;

    private static final Pattern BRACES = Pattern.compile("\\{([^}]*)}");
    private static final Pattern FORMULA =
            Pattern.compile("(?:(\\d{1,9})\\*)?([nm])(?:/([1-9]\\d{0,8}))?([-+]\\d{1,9})?(?:%([1-9]\\d{0,8}))?");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:\\.\\.(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    /** Replaces each formula, such as {@code {n}}, {@code {2*n+4}} or {@code {3*m%128}}, by its value. */
    public String fill(String template) {
        return BRACES.matcher(template).replaceAll(braces -> Long.toString(evaluate(braces.group(1))));
    }

    private long evaluate(String text) {
        Matcher formula = FORMULA.matcher(text);
        if (!formula.matches()) {
            throw new IllegalArgumentException("a formula is n or m, with at most these around it: {2*n/3+4%5}");
        }
        long variable = formula.group(2).equals("n") ? size : misalignment;
        return Math.floorMod(
                number(formula, 1, 1) * variable / number(formula, 3, 1) + number(formula, 4, 0),
                number(formula, 5, Long.MAX_VALUE));
    }

    /**
     * Reads a list of numbers and ranges, such as {@code 0,1,16..64:16}, and sorts it.
     *
     * @param doubles whether a range without a step doubles, and does not count
     */
    public static List<Integer> numbers(String text, boolean doubles) {
        List<Integer> numbers = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            Matcher range = RANGE.matcher(item);
            if (!range.matches() || number(range, 2, Long.MAX_VALUE) < number(range, 1, 0)) {
                throw new IllegalArgumentException("expected numbers or rising ranges, such as 0,1,16..64:16");
            }
            long first = number(range, 1, 0);
            for (long at = first;
                    at <= number(range, 2, first);
                    at += number(range, 3, doubles ? Math.max(1, at) : 1)) {
                if (numbers.size() == MAX_POINTS) {
                    throw new IllegalArgumentException("a sweep has " + MAX_POINTS + " cases at most");
                }
                numbers.add((int) at);
            }
        }
        return numbers.stream().distinct().sorted().toList();
    }

    private static long number(Matcher found, int group, long absent) {
        return found.group(group) == null ? absent : Long.parseLong(found.group(group));
    }
}
