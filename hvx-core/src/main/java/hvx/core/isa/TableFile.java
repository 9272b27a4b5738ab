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

    /** A row, and the line on which it starts. */
    public record Row(int line, String text) {
        public List<String> cells() {
            return TableFile.cells(text);
        }
    }

    private record Axis(List<String> names, List<List<String>> choices) {}

    private final Map<String, Axis> axes = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private int line;

    private TableFile() {}

    /** The rows of a resource that lies beside a class. */
    public static List<List<String>> rows(Class<?> neighbour, String resource) {
        return rows(text(neighbour, resource));
    }

    public static String text(Class<?> neighbour, String resource) {
        try (InputStream in = requireNonNull(neighbour.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static List<List<String>> rows(String text) {
        List<List<String>> cells = new ArrayList<>();
        for (Row row : numberedRows(text)) {
            cells.add(row.cells());
        }
        return cells;
    }

    static List<String> cells(String row) {
        return split(row, SEPARATOR);
    }

    public static List<Row> numberedRows(String text) {
        TableFile file = new TableFile();
        List<String> lines = split(text, "\n");
        for (int next = 0; next < lines.size(); ) {
            file.line = next + 1;
            String line = lines.get(next++);
            while (line.endsWith("\\") && next < lines.size()) {
                line = line.substring(0, line.length() - 1).concat(lines.get(next++));
            }
            if (line.startsWith("for ")) {
                file.declare(line.substring("for ".length()));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                file.expand(line);
            }
        }
        return file.rows;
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
            rows.add(new Row(line, row));
            return;
        }
        Axis axis = axes.get(row.substring(open + 1, row.indexOf('}', open)));
        if (axis == null) {
            throw new IllegalArgumentException("line " + line + " has a name that no 'for' declares: " + row);
        }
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
