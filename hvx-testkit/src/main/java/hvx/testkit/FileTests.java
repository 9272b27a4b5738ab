package hvx.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tests that are files of IR, each of which says in its comments what to expect. */
public final class FileTests {
    private FileTests() {}

    /** The files of a folder among the running module's test resources, such as {@code align/cases}, by name. */
    public static List<Path> under(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/hvx", folder))) {
            return files.sorted().toList();
        }
    }

    /** What follows {@code ; NAME: } in each line that starts so. */
    public static List<String> directives(String text, String name) {
        String prefix = "; " + name + ": ";
        return text.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
