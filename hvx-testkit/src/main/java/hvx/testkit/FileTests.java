package hvx.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Runs every file under a module's {@code src/test/files}. The directive {@code run} names the command that a case is
 * for, and that command reads the others. {@code -Dhvx.files=TEXT} chooses the cases whose name holds the text.
 */
public final class FileTests {
    public static final Path ROOT = Path.of("src/test/files");

    private FileTests() {}

    public static List<DynamicTest> of(Map<String, ThrowingConsumer<FileCase>> commands) throws IOException {
        List<FileCase> cases = new ArrayList<>();
        for (Path file : under(ROOT)) {
            cases.addAll(FileCase.parse(ROOT.relativize(file).toString(), Files.readString(file)));
        }
        return cases.stream()
                .filter(each -> each.name().contains(System.getProperty("hvx.files", "")))
                .map(each -> dynamicTest(each.name(), () -> run(each, commands)))
                .toList();
    }

    /** The files in a folder and below it, by name. */
    public static List<Path> under(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** A directive that the command does not read fails the case, so that a misspelt one cannot pass. */
    public static void run(FileCase test, Map<String, ThrowingConsumer<FileCase>> commands) throws Throwable {
        ThrowingConsumer<FileCase> command = commands.get(test.one("run").orElse(""));
        assertNotNull(command, () -> "'run' must be one of " + new TreeSet<>(commands.keySet()));
        command.accept(test);
        assertEquals(List.of(), test.unread(), "unknown directives");
    }
}
