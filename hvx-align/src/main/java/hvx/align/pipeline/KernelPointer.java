package hvx.align.pipeline;

import hvx.align.dataflow.PeeledLoop;
import hvx.core.emit.Fences;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * A pointer of the pipelined kernel. It moves right after each access, to the next one, so that every access
 * post-increments. It is an integer, because {@code llc} moves and merges {@code getelementptr}s.
 */
final class KernelPointer {
    private final Builder kernel;
    private final Instruction phi;
    private final IntList offsets;
    private Value current;
    private int accesses;

    /**
     * @param start the address that has offset 0 in the first trip
     * @param offsets those of the accesses in one trip, in order, and then that of the next trip's first
     */
    KernelPointer(PeeledLoop code, Value start, IntList offsets) {
        this.kernel = code.kernel();
        this.offsets = offsets;
        this.phi = kernel.phi(Type.I32);
        this.current = phi;
        phi.addIncoming(
                code.prologue().add(code.prologue().address(start), offsets.getFirst()),
                code.prologue().block());
    }

    /** Hides the pointer's past from {@code llc}, which would gather the moves into an addition that needs a slot. */
    void conceal() {
        current = Fences.conceal(kernel, current);
    }

    /** Has the next access emitted, and moves on. */
    Value access(UnaryOperator<Value> atAddress) {
        Value access = atAddress.apply(kernel.cast(Opcode.INTTOPTR, current, Type.PTR));
        accesses++;
        current = kernel.add(current, offsets.get(accesses) - offsets.get(accesses - 1));
        if (accesses == offsets.size() - 1) {
            phi.addIncoming(current, kernel.block());
        }
        return access;
    }

    /** After the kernel: the address at an offset, as the next trip would count it. */
    Value after(int offset, Builder epilogue) {
        return epilogue.offset(epilogue.cast(Opcode.INTTOPTR, current, Type.PTR), offset - offsets.getFirst());
    }
}
