package hvx.core.emit;

import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A byte on the function's own stack. An access that cannot be predicated is aimed at it when its mask is empty, which
 * needs no branch and writes nothing.
 */
public final class Decoy {
    private @Nullable Value slot;

    /** The pointer if the condition holds, and the decoy if not. */
    public Value unless(Value condition, Value pointer, HvxOps hvx) {
        if (slot == null) {
            slot = hvx.ir().allocate(Type.I8, 1);
        }
        return hvx.ir().select(condition, hvx.flat(pointer), slot);
    }
}
