package hvx.core.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Runs the user's C preprocessor on a {@code .S} file. */
public final class Preprocessor {
    /** Names the program to use, in place of the first of {@link #CANDIDATES} on the path. */
    private static final String VARIABLE = "HVX_CPP";

    private static final List<String> CANDIDATES = List.of("hexagon-clang", "clang", "clang-22", "gcc", "cc", "cpp");

    /** The host's macros, such as {@code linux} and {@code __x86_64__}, give way to the target's. */
    private static final List<String> FIXED_OPTIONS =
            List.of("-E", "-x", "assembler-with-cpp", "-w", "-undef", "-D__hexagon__=1", "-D__HVX__=1", "-D__ELF__=1");

    private Preprocessor() {}

    /** Whether a file of this name is meant for the preprocessor. */
    public static boolean isNeededFor(String fileName) {
        return fileName.endsWith(".S");
    }

    /**
     * The preprocessed text, with line markers.
     *
     * @param options such as {@code -DNAME=1} and {@code -Ifolder}; each is one argument, and no shell sees it
     */
    public static Source run(Path file, List<String> options, TargetOverride target) {
        Location place = Location.of(file.toString());
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new InputException(
                    place, "cannot read: " + (Files.exists(file) ? "not a readable file" : "no such file or folder"));
        }
        List<String> command = new ArrayList<>(List.of(program(place)));
        command.addAll(FIXED_OPTIONS);
        command.addAll(macros(target.applyTo(Target.DEFAULT)));
        command.addAll(options);
        // A name that starts with "-" or "@" would be taken for options.
        command.add(file.toString().matches("(?s)[-@].*") ? "." + File.separator + file : file.toString());
        try {
            Process process = new ProcessBuilder(command).start();
            process.getOutputStream().close();
            CompletableFuture<byte[]> errors = CompletableFuture.supplyAsync(() -> readAll(process.getErrorStream()));
            byte[] text = readAll(process.getInputStream());
            if (process.onExit().join().exitValue() != 0) {
                throw new InputException(
                        place, "the C preprocessor failed:\n" + new String(errors.join(), UTF_8).strip());
            }
            return Source.of(file.toString(), text);
        } catch (IOException | UncheckedIOException failure) {
            throw new InputException(place, "cannot run the C preprocessor: " + failure.getMessage());
        }
    }

    private static List<String> macros(Target target) {
        int version = target.cpu().number();
        return List.of(
                "-D__HEXAGON_ARCH__=" + version,
                "-D__HEXAGON_V" + version + "__=1",
                "-D__HVX_ARCH__=" + version,
                "-D__HVX_LENGTH__=" + target.vectorBytes());
    }

    private static String program(Location place) {
        String chosen = System.getenv(VARIABLE);
        if (chosen != null && !chosen.isEmpty()) {
            return chosen;
        }
        String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return CANDIDATES.stream()
                .filter(name -> Stream.of(folders)
                        .anyMatch(folder ->
                                new File(folder, name).canExecute() || new File(folder, name + ".exe").canExecute()))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        place, "a .S file needs a C preprocessor: install clang or gcc, or name one in " + VARIABLE));
    }

    private static byte[] readAll(InputStream stream) {
        try (stream) {
            return stream.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
