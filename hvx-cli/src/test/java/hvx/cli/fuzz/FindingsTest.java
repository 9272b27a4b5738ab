package hvx.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays what fuzzing has found. A file's folder names its reader, and its name starts with what is now to happen. */
class FindingsTest {
    static List<Path> findings() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/hvx/cli/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("findings")
    void isAcceptedOrRefused(Path file) throws IOException {
        Reader reader = Reader.valueOf(file.getParent().getFileName().toString().toUpperCase(Locale.ROOT));

        assertThat(file.getFileName().toString())
                .startsWith(reader.accepts(Files.readAllBytes(file)) ? "accepted-" : "refused-");
    }
}
