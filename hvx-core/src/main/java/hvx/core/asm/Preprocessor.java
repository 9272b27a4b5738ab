package hvx.core.asm;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.host.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
        command.add(Programs.operand(file.toString()));
        try {
            Programs.Output output = Programs.capture(command, new byte[0]);
            if (output.status() != 0) {
                throw new InputException(
                        place, "the C preprocessor failed:\n" + output.errors().strip());
            }
            return Source.of(file.toString(), output.out());
        } catch (IOException failure) {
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
        return Programs.find(VARIABLE, CANDIDATES)
                .orElseThrow(() -> new InputException(
                        place, "a .S file needs a C preprocessor: install clang or gcc, or name one in " + VARIABLE));
    }
}
