package hvx.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.source.InputBytes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** A file named on the command line, where {@code -} is a standard stream. Failures are bad input. */
public record UserFile(String argument) {
    private static final String STANDARD_STREAM = "-";
    public static final UserFile STANDARD = new UserFile(STANDARD_STREAM);

    /** The name that messages give it. */
    public String name() {
        return isStandardStream() ? "<stdin>" : argument;
    }

    public byte[] bytes() {
        try {
            return isStandardStream() ? InputBytes.of(name(), System.in) : InputBytes.of(Path.of(argument));
        } catch (IOException failure) {
            throw new InputException(Location.of(name()), "cannot read: " + cause(failure));
        }
    }

    public Source source() {
        return Source.of(name(), bytes());
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] bytes) {
        write(bytes, mode());
    }

    /** That of the file as it is now. */
    public FileMode mode() {
        return FileMode.of(Path.of(argument));
    }

    /** Writes all of the bytes, or leaves an existing file as it was. */
    public void write(byte[] bytes, FileMode mode) {
        try {
            if (isStandardStream()) {
                System.out.write(bytes);
                if (System.out.checkError()) {
                    throw new IOException("standard output is closed or full");
                }
            } else {
                replace(Path.of(argument), bytes, mode);
            }
        } catch (IOException failure) {
            throw new InputException(
                    Location.of(isStandardStream() ? "<stdout>" : argument), "cannot write: " + cause(failure));
        }
    }

    @Override
    public String toString() {
        return argument;
    }

    private boolean isStandardStream() {
        return argument.equals(STANDARD_STREAM);
    }

    private static void replace(Path path, byte[] bytes, FileMode mode) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            // A rename would replace the device or pipe itself.
            Files.write(path, bytes);
            return;
        }
        Path destination = Files.exists(path) ? path.toRealPath() : path;
        // Process ids would not do: builds in two containers may share a folder.
        Path draft = destination.resolveSibling(
                ".hvx-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        draft.toFile().deleteOnExit();
        try {
            mode.create(draft, bytes);
            Files.move(draft, destination, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException known ? known.getReason() : failure.getMessage());
    }
}
