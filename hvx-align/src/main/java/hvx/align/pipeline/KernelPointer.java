package hvx.align.pipeline;

import hvx.core.emit.Fences;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/**
 * The pointer of one track in the kernel. It moves right after each access, to the next one, so that every access
 * post-increments. It is an integer, because {@code llc} moves and merges {@code getelementptr}s.
 */
final class KernelPointer {
    private final Builder kernel;
    private final Instruction phi;
    private final int[] offsets;
    private Value current;
    private int accesses;

    /**
     * @param offsets those of the accesses in one trip, in order, and then that of the next trip's first
     * @param start the address that has offset 0 in the first trip
     */
    KernelPointer(Builder prologue, Builder kernel, Value start, int[] offsets) {
        this.kernel = kernel;
        this.offsets = offsets.clone();
        this.phi = kernel.phi(Type.I32);
        this.current = phi;
        phi.addIncoming(prologue.add(prologue.address(start), offsets[0]), prologue.block());
    }

    /** The address of the next access. */
    Value current() {
        return kernel.cast(Opcode.INTTOPTR, current, Type.PTR);
    }

    /** Hides the pointer's past from {@code llc}, which would gather the moves into an addition that needs a slot. */
    void conceal() {
        current = Fences.conceal(kernel, current);
    }

    void advance() {
        accesses++;
        current = kernel.add(current, offsets[accesses] - offsets[accesses - 1]);
        if (accesses == offsets.length - 1) {
            phi.addIncoming(current, kernel.block());
        }
    }

    /** After the kernel: the address at an offset, as the next trip would count it. */
    Value after(int offset, Builder epilogue) {
        return epilogue.offset(epilogue.cast(Opcode.INTTOPTR, current, Type.PTR), offset - offsets[0]);
    }
}
