package hvx.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A program that serves a test as an oracle, such as {@code llc-22}. */
public record OutsideTool(Path program) {
    /** Finds the program on the path. Without it the test is skipped, except in CI, where it fails. */
    public static OutsideTool named(String name) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .map(OutsideTool::new)
                .orElseGet(() -> System.getenv("CI") == null
                        ? abort(name + " is not installed")
                        : fail(name + " must be installed in CI"));
    }

    /** How a run ended, with standard output and standard error in one text. */
    public record Outcome(int status, String output) {}

    public Outcome attempt(Object... arguments) {
        List<String> command = Stream.concat(Stream.of(program), Arrays.stream(arguments))
                .map(Object::toString)
                .toList();
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the program, which must succeed, and returns what it printed. */
    public String run(Object... arguments) {
        Outcome outcome = attempt(arguments);
        assertEquals(0, outcome.status(), outcome::output);
        return outcome.output();
    }
}
