package hvx.sim.interpreter.value;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import java.util.List;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/**
 * An instruction or a constant expression, bound to the cells that it reads and writes. Each family of operations
 * turns a node into a {@link Runnable}, so that types and flags are looked at only once.
 *
 * @param name an opcode, or an intrinsic's name without {@code llvm.} and its types
 * @param rounding null unless the run has error bounds
 */
public record CellOperation(
        String name,
        Detail detail,
        ImmutableSet<Flag> flags,
        Cell result,
        List<Cell> operands,
        @Nullable RoundingFreedom rounding) {
    public Cell operand(int index) {
        return operands.get(index);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** An operand that is always a constant. */
    public int immediate(int index) {
        return (int) operand(index).words[0];
    }

    /** Another operation under the same flags. */
    public CellOperation derive(String operation, Cell into, Cell... from) {
        return new CellOperation(operation, detail, flags, into, List.of(from), rounding);
    }
}
