package hvx.sim.interpreter.value;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import java.util.List;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/**
 * An instruction or a constant expression, bound to the cells that it reads and writes. Each family of operations
 * turns a node into a {@link Runnable}, so that types and flags are looked at only once.
 *
 * @param name what messages call it, and the name of a C function that is no operator
 * @param rounding null unless the run has error bounds
 */
public record CellOperation(
        Operator operator,
        String name,
        Detail detail,
        ImmutableSet<Flag> flags,
        Cell result,
        List<Cell> operands,
        @Nullable RoundingFreedom rounding) {
    /** {@link Opcode#CALL} for an intrinsic. */
    public Opcode opcode() {
        return operator instanceof Opcode opcode ? opcode : Opcode.CALL;
    }

    public Intrinsic intrinsic() {
        return operator instanceof Intrinsic intrinsic ? intrinsic : Intrinsic.NONE;
    }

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
    public CellOperation derive(Operator operation, Cell into, Cell... from) {
        return new CellOperation(operation, name, detail, flags, into, List.of(from), rounding);
    }
}
