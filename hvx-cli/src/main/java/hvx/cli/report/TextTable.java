package hvx.cli.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;
import static java.util.stream.Collectors.joining;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows under headings, as text or as HTML. A column of numbers stands to the right. */
public record TextTable(List<String> headings, List<List<String>> rows) {
    private static final Pattern NUMBER = Pattern.compile("-?[\\d,.]*%?");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    /** A name from a user's file must not steer the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** The first rows, and a line that counts the rest. */
    public String text(int maxRows) {
        List<List<String>> lines = new ArrayList<>(List.of(headings));
        lines.addAll(rows.subList(0, Math.min(maxRows, rows.size())));
        List<String> formats = IntStream.range(0, headings.size())
                .mapToObj(column -> (isNumeric(column) ? "%" : "%-") + width(lines, column) + "s")
                .toList();
        String shown = lines.stream()
                .map(cells -> ("  " + String.join("  ", formats).formatted(cells.toArray())).stripTrailing())
                .map(TextTable::printable)
                .collect(joining("\n", "", "\n"));
        return shown + (rows.size() > maxRows ? "  and " + (rows.size() - maxRows) + " more\n" : "");
    }

    DomContent html() {
        return html(row -> 0);
    }

    /** Tints each row, given by its index, as much as it is hot: from 0 to 1. */
    DomContent html(IntToDoubleFunction heat) {
        List<Integer> columns = IntStream.range(0, headings.size()).boxed().toList();
        List<Boolean> numeric = columns.stream().map(this::isNumeric).toList();
        return table(
                tr(each(columns, column -> th(headings.get(column)).withCondClass(numeric.get(column), "number"))),
                each(rows, (index, row) -> tr(each(
                                columns, column -> td(row.get(column)).withCondClass(numeric.get(column), "number")))
                        .withCondStyle(
                                heat.applyAsDouble(index) > 0,
                                Figures.format("--heat:%.2f", heat.applyAsDouble(index)))));
    }

    private boolean isNumeric(int column) {
        return rows.stream().allMatch(row -> NUMBER.matcher(row.get(column)).matches());
    }

    private static int width(List<List<String>> lines, int column) {
        return lines.stream().mapToInt(cells -> cells.get(column).length()).reduce(1, Math::max);
    }
}
