package hvx.cli.io;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses, before any work, a command whose output would take the place of a file that the user needs. */
public final class Overwrites {
    private static final Pattern SOURCE =
            Pattern.compile("(?s).*\\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl)", Pattern.CASE_INSENSITIVE);

    private Overwrites() {}

    /** Two names count as one if they lead to one file, by a link or otherwise. Devices and pipes lose nothing. */
    public static void refuse(List<String> inputs, List<String> outputs) {
        for (String output : outputs) {
            for (String input : inputs) {
                if (Files.isRegularFile(Path.of(output)) && isSameFile(input, output)) {
                    throw refusal(output, "the output would replace the input " + input);
                }
            }
        }
    }

    /** For what the toolkit writes, which is never C. Any source or header may be an input, through an include. */
    public static void refuseSources(List<String> outputs) {
        for (String output : outputs) {
            if (SOURCE.matcher(output).matches() && Files.isRegularFile(Path.of(output))) {
                throw refusal(output, "the output would replace a source file");
            }
        }
    }

    public static void refuseRepeats(List<String> outputs) {
        for (int index = 0; index < outputs.size(); index++) {
            Path output = Path.of(outputs.get(index));
            boolean isStream = Files.exists(output) && !Files.isRegularFile(output);
            if (!isStream
                    && outputs.subList(0, index).stream().anyMatch(other -> isSameFile(other, output.toString()))) {
                throw refusal(output.toString(), "one output would replace another");
            }
        }
    }

    private static boolean isSameFile(String one, String other) {
        try {
            return Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException missing) {
            return Path.of(one)
                    .toAbsolutePath()
                    .normalize()
                    .equals(Path.of(other).toAbsolutePath().normalize());
        }
    }

    private static InputException refusal(String output, String what) {
        return new InputException(Location.of(output), what + "; choose another name");
    }
}
