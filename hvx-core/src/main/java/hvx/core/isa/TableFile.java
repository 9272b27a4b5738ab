package hvx.core.isa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a table: one row a line, cells between {@code " | "}. A {@code for} line declares names that vary together,
 * and a later row stands for one row for each choice of the names that it mentions:
 *
 * <pre>
 * for not N in "" 0, ! 1
 * call | if ({not}Pu) callr Rs | 0101000100{N}sssssPP0000uu00000000 | JR | v60
 * </pre>
 *
 * Every command reads tables as it starts, so this class keeps to plain string operations.
 */
public final class TableFile {
    private static final String SEPARATOR = " | ";

    private record Axis(List<String> names, List<List<String>> choices) {}

    private final Map<String, Axis> axes = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    private TableFile() {}

    /** The rows of a resource that lies beside a class. */
    public static List<List<String>> rows(Class<?> neighbour, String resource) {
        return cellsOf(lines(neighbour, resource));
    }

    static List<List<String>> rows(String text) {
        return cellsOf(lines(text));
    }

    /** The rows before they are cut into cells. */
    static List<String> lines(Class<?> neighbour, String resource) {
        try (InputStream in = requireNonNull(neighbour.getResourceAsStream(resource), resource)) {
            return lines(new String(in.readAllBytes(), UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static List<String> cells(String line) {
        return split(line, SEPARATOR);
    }

    private static List<List<String>> cellsOf(List<String> lines) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : lines) {
            rows.add(cells(line));
        }
        return rows;
    }

    private static List<String> lines(String text) {
        TableFile file = new TableFile();
        for (String line : split(text.replace("\r", "").replace("\\\n", ""), "\n")) {
            if (line.startsWith("for ")) {
                file.declare(line.substring("for ".length()));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                file.expand(line);
            }
        }
        return file.lines;
    }

    private void declare(String declaration) {
        List<String> sides = split(declaration, " in ");
        List<List<String>> choices = new ArrayList<>();
        for (String choice : split(sides.get(1), ", ")) {
            choices.add(split(choice, " "));
        }
        Axis axis = new Axis(split(sides.get(0), " "), choices);
        for (String name : axis.names()) {
            axes.put(name, axis);
        }
    }

    private void expand(String row) {
        int open = row.indexOf('{');
        if (open < 0) {
            lines.add(row);
            return;
        }
        Axis axis = requireNonNull(axes.get(row.substring(open + 1, row.indexOf('}', open))), row);
        for (List<String> choice : axis.choices()) {
            expand(substitute(row, axis, choice));
        }
    }

    @SuppressWarnings("ReferenceEquality") // A name belongs to the last axis that declared it.
    private String substitute(String row, Axis axis, List<String> choice) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int open = row.indexOf('{'); open >= 0; open = row.indexOf('{', open + 1)) {
            int close = row.indexOf('}', open);
            String name = row.substring(open + 1, close);
            if (axes.get(name) == axis) {
                String value = choice.get(axis.names().indexOf(name));
                result.append(row, copied, open).append(value.equals("\"\"") ? "" : value);
                copied = close + 1;
            }
        }
        return result.append(row.substring(copied)).toString();
    }

    /** The words of a cell. */
    public static List<String> words(String cell) {
        List<String> words = split(cell, " ");
        words.removeAll(List.of(""));
        return words;
    }

    private static List<String> split(String text, String separator) {
        List<String> pieces = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
            pieces.add(text.substring(from, at).trim());
            from = at + separator.length();
        }
        pieces.add(text.substring(from).trim());
        return pieces;
    }
}
