package hvx.cli.io;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/** Who may use a file, to be given to the one that replaces it. */
public record FileMode(Optional<PosixFileAttributes> attributes) {
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");

    /** Where there is no file, or no such thing as a mode, a new file gets the system's default. */
    public static FileMode of(Path path) {
        try {
            return new FileMode(Optional.of(Files.readAttributes(path, PosixFileAttributes.class)));
        } catch (IOException | UnsupportedOperationException none) {
            return new FileMode(Optional.empty());
        }
    }

    /** Makes a file that at no time is open to more users than this mode allows. */
    void create(Path path, byte[] bytes) throws IOException {
        if (attributes.isEmpty()) {
            Files.write(path, bytes);
            return;
        }
        Files.write(Files.createFile(path, PosixFilePermissions.asFileAttribute(PRIVATE)), bytes);
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        try {
            view.setGroup(attributes.get().group());
            view.setOwner(attributes.get().owner());
        } catch (FileSystemException notAllowed) {
            // Only the superuser can give a file away.
        }
        view.setPermissions(attributes.get().permissions());
    }
}
