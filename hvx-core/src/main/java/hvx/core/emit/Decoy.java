package hvx.core.emit;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A byte on the function's own stack. An access that cannot be predicated is aimed at it when its mask is empty, which
 * needs no branch and writes nothing.
 */
public final class Decoy {
    private final Function function;
    private @Nullable Value slot;

    public Decoy(Function function) {
        this.function = function;
    }

    /** The pointer if the condition holds, and the decoy if not. */
    public Value unless(Value condition, Value pointer, Hvx hvx) {
        if (slot == null) {
            slot = Builder.before(requireNonNull(function.entry().first()))
                    .emit(Opcode.ALLOCA, Type.PTR, new Detail.Allocation(Type.I8, 1));
        }
        return hvx.ir().select(condition, hvx.flat(pointer), slot);
    }
}
