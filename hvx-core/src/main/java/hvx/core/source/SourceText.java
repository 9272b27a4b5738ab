package hvx.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The lines of the files that debug information names. Each file is read once, and only if it is named as source is. */
public final class SourceText {
    /** An object must not be able to bring just any of the user's files into a report. */
    private static final Pattern SOURCE =
            Pattern.compile("(?is).*\\.(c|cc|cpp|cxx|c\\+\\+|h|hh|hpp|hxx|inc|inl|s|asm|ll)");

    private static final long MAX_BYTES = 16 << 20;
    private static final int MAX_WIDTH = 160;

    private final Map<String, List<String>> files = new HashMap<>();

    public static String join(String directory, String name) {
        return name.startsWith("/") || directory.isEmpty() ? name : directory + "/" + name;
    }

    /** From the current folder, if the file lies under it. */
    public static String shortPath(String directory, String name) {
        String path = join(directory, name).replace("/./", "/");
        String here = Path.of("").toAbsolutePath() + "/";
        return path.startsWith(here) ? path.substring(here.length()) : path;
    }

    public static String fileAndLine(Location location) {
        return location.file() + ":" + location.line();
    }

    /** With the column, if that is known. */
    public static String place(Location location) {
        return printable(location.line() > 0 && location.column() == 0 ? fileAndLine(location) : location.toString());
    }

    /** A name or a line from a user's file must not steer the terminal. */
    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }

    /** Without its indentation. Empty if the file or the line is not there. */
    public String line(String file, int number) {
        List<String> lines = files.computeIfAbsent(file, SourceText::read);
        String line = number < 1 || number > lines.size()
                ? ""
                : lines.get(number - 1).strip().replace('\t', ' ');
        return line.length() > MAX_WIDTH ? line.substring(0, MAX_WIDTH) + "..." : line;
    }

    /** Such as "kernel.c:6:3: p[0] = 2;". */
    public String quote(Location location) {
        String line = line(location.file(), location.line());
        return place(location) + printable(line.isEmpty() ? "" : ": " + line);
    }

    private static List<String> read(String file) {
        try {
            Path path = Path.of(file).toRealPath();
            return SOURCE.matcher(path.toString()).matches()
                            && Files.isRegularFile(path)
                            && Files.size(path) <= MAX_BYTES
                    ? new String(Files.readAllBytes(path), UTF_8).lines().toList()
                    : List.of();
        } catch (IOException | InvalidPathException unreadable) {
            return List.of();
        }
    }
}
