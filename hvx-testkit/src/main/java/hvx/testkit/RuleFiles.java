package hvx.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The project's {@code .rules} files, for a test that runs in a module's folder. */
public final class RuleFiles {
    private static final Path UNPROVED = Path.of("..", "hvx-prove", "src/test/files/unproved-rules.txt");

    private RuleFiles() {}

    public static List<Path> all() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String module : List.of("hvx-core", "hvx-codegen")) {
            try (Stream<Path> all = Files.walk(Path.of("..", module, "src/main/resources"))) {
                all.filter(path -> path.toString().endsWith(".rules")).sorted().forEach(files::add);
            }
        }
        return files;
    }

    /** The rules on integers that have no proof, each as {@link #nameOf} gives it. */
    public static List<String> unproved() throws IOException {
        return Files.readAllLines(UNPROVED).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    /** The folder, the file and the rule's left side. It has no line number, which any edit would change. */
    public static String nameOf(Path file, String rule) {
        return file.getName(file.getNameCount() - 2) + "/" + file.getFileName() + ": " + rule.replaceAll("\\s+", " ");
    }
}
