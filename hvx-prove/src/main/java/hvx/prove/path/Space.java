package hvx.prove.path;

import hvx.core.ir.Argument;
import org.jspecify.annotations.Nullable;

/**
 * A part of memory that no access to another part can reach.
 *
 * @param owner the {@code noalias} argument whose own it is
 */
public record Space(String name, @Nullable Argument owner) {
    /** All that other pointers and global variables lead to. */
    public static final Space SHARED = new Space("memory", null);

    static final Space STACK = new Space("stack", null);
    static final Space CONSTANTS = new Space("constants", null);

    /** Whether the caller sees it. */
    public boolean isPublic() {
        return owner != null || equals(SHARED);
    }
}
