package hvx.core.isa;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Writes the enum {@code HexagonOp}, with a constant for each name in the first column of the instruction tables. */
public final class GenerateConstants {
    private static final String SOURCE = """
            package hvx.core.isa;

            /** An operation of the instruction table. Generated from the .isa files. */
            public enum HexagonOp implements OperationFacts {
                %s
            }
            """;

    private GenerateConstants() {}

    /** Takes the folder of the tables and the root of the generated sources. */
    public static void main(String[] arguments) throws IOException {
        String source = SOURCE.formatted(String.join(",\n    ", names(Path.of(arguments[0]))));
        Path file = Path.of(arguments[1], "hvx", "core", "isa", "HexagonOp.java");
        // An untouched file spares the compiler.
        if (!Files.exists(file) || !Files.readString(file).equals(source)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, source);
        }
    }

    private static SortedSet<String> names(Path folder) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path table :
                    files.filter(file -> file.toString().endsWith(".isa")).toList()) {
                for (List<String> row : TableFile.rows(Files.readString(table))) {
                    names.add(row.get(0).contains(";") ? "compound" : row.get(0));
                }
            }
        }
        return names;
    }
}
