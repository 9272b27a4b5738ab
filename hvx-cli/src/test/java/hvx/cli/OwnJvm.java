package hvx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code hvx} command in a JVM of its own, for tests of its heap, environment, streams and signals. */
final class OwnJvm {
    private OwnJvm() {}

    static ProcessBuilder hvx(Object... arguments) {
        return withHeap("512m", arguments);
    }

    static ProcessBuilder withHeap(String heap, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        return new ProcessBuilder(command);
    }

    /** Waits for a command that prints little but errors. */
    static Invocation outcome(Process process) throws IOException {
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Invocation(process.onExit().join().exitValue(), "", err);
    }
}
