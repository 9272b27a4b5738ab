package hvx.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.source.InputBytes;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Finds and runs the user's programs. Each word of a command is one argument, and no shell sees it. */
public final class Programs {
    /** Each pipe needs a thread to itself, or a full one could stall the others. */
    private static final Executor OWN_THREAD = task -> new Thread(task).start();

    @SuppressWarnings("ArrayRecordComponent") // Outputs are never compared.
    public record Output(int status, byte[] out, String errors) {}

    private Programs() {}

    /** The program that an environment variable names, or else the first of these on the path. */
    public static Optional<String> find(String variable, List<String> names) {
        String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return Optional.ofNullable(System.getenv(variable))
                .filter(chosen -> !chosen.isEmpty())
                .or(() -> names.stream()
                        .filter(name -> Stream.of(folders)
                                .anyMatch(folder -> new File(folder, name).canExecute()
                                        || new File(folder, name + ".exe").canExecute()))
                        .findFirst());
    }

    /** A file's name, spelled so that a compiler takes it neither for an option nor for a response file. */
    public static String operand(String file) {
        return file.matches("(?s)[-@].*") ? "." + File.separator + file : file;
    }

    /** Runs a program on this input, and collects what it prints. */
    public static Output capture(List<String> command, byte[] input) throws IOException {
        try (Child child = new Child(new ProcessBuilder(command))) {
            Process process = child.process();
            OWN_THREAD.execute(() -> feed(process, input));
            CompletableFuture<byte[]> errors =
                    CompletableFuture.supplyAsync(() -> readAll(command, process.getErrorStream()), OWN_THREAD);
            byte[] out = readAll(command, process.getInputStream());
            return new Output(child.status(), out, new String(errors.join(), UTF_8));
        }
    }

    private static void feed(Process process, byte[] input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input);
        } catch (IOException closed) {
            // The program has ended without reading it all, and its status says why.
        }
    }

    /** Closing the stream ends a program that has more to write than an input may hold. */
    private static byte[] readAll(List<String> command, InputStream stream) {
        try (stream) {
            return InputBytes.of("<output of " + command.get(0) + ">", stream);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
