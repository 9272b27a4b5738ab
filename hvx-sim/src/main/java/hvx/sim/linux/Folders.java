package hvx.sim.linux;

import static java.util.Objects.requireNonNull;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The host's folders that a guest may use. A path counts where it really leads, after {@code ..} and links. */
public final class Folders {
    private record Grant(Path folder, boolean isWritable) {}

    private final List<Grant> grants = new ArrayList<>();

    public void allow(Path folder, boolean isWritable) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(Location.of(folder.toString()), "not a folder");
        }
        try {
            grants.add(new Grant(folder.toRealPath(), isWritable));
        } catch (IOException failure) {
            throw new InputException(Location.of(folder.toString()), "cannot open the folder");
        }
    }

    /**
     * The real path of a file that the guest may use, which need not exist. If its last name is still a link, the link
     * dangles or {@code followsLink} is false, and the caller must not follow it.
     */
    Optional<Path> resolve(Path path, boolean toWrite, boolean followsLink) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path existing = absolute;
        if (!followsLink && Files.isSymbolicLink(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        Path real = existing.toRealPath();
        int missing = absolute.getNameCount() - existing.getNameCount();
        if (grants.stream().noneMatch(grant -> real.startsWith(grant.folder()) && (grant.isWritable() || !toWrite))) {
            return Optional.empty();
        } else if (missing > 1) {
            throw Errno.ENOENT.refusal();
        } else if (missing == 1 && !Files.isDirectory(real)) {
            throw Errno.ENOTDIR.refusal();
        }
        return Optional.of(missing == 0 ? real : real.resolve(absolute.getFileName()));
    }

    /** Whether this real path is one of the folders themselves, which the guest may not remove. */
    boolean isGranted(Path real) {
        return grants.stream().anyMatch(grant -> grant.folder().equals(real));
    }
}
