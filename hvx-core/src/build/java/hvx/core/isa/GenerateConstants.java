package hvx.core.isa;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the enums {@code HexagonOp} and {@code Intrinsic}, with a constant for each name in their tables. */
public final class GenerateConstants {
    private static final String OPERATIONS = """
            package hvx.core.isa;

            /** An operation of the instruction table. Generated from the .isa files. */
            public enum HexagonOp implements OperationFacts {
                %s
            }
            """;

    private static final String INTRINSICS = """
            package hvx.core.ir;

            /** Which of LLVM's intrinsics a function is. Generated from intrinsics.table. */
            public enum Intrinsic implements IntrinsicFacts {
                /** It is no intrinsic. */
                NONE(""),
                /** The table lacks it. */
                UNKNOWN(""),
                /** It is one of Hexagon's. */
                HEXAGON(""),
                %s;

                private final String spelling;

                Intrinsic(String spelling) {
                    this.spelling = spelling;
                }

                @Override
                public String toString() {
                    return spelling;
                }
            }
            """;

    private GenerateConstants() {}

    /** Takes the folder of the instruction tables and the root of the generated sources. */
    public static void main(String[] arguments) throws IOException {
        Path tables = Path.of(arguments[0]);
        Path core = Path.of(arguments[1], "hvx", "core");
        Stream<String> operations = names(tables).stream().map(name -> name.contains(";") ? "compound" : name);
        Stream<String> intrinsics = names(tables.resolveSibling("ir")).stream()
                .map(name -> name.toUpperCase(Locale.ROOT).replace('.', '_') + "(\"" + name + "\")");
        write(core.resolve("isa/HexagonOp.java"), OPERATIONS, operations.distinct());
        write(core.resolve("ir/Intrinsic.java"), INTRINSICS, intrinsics);
    }

    private static SortedSet<String> names(Path folder) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path table : files.filter(file -> file.toString().matches(".*\\.(isa|table)"))
                    .toList()) {
                for (List<String> row : TableFile.rows(Files.readString(table))) {
                    names.add(row.get(0));
                }
            }
        }
        return names;
    }

    /** Leaves a file that is up to date untouched, which spares the compiler. */
    private static void write(Path file, String template, Stream<String> constants) throws IOException {
        String source = template.formatted(constants.collect(Collectors.joining(",\n    ")));
        if (!Files.exists(file) || !Files.readString(file).equals(source)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, source);
        }
    }
}
