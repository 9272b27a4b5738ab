package hvx.codegen.optimize;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Pointers;
import java.util.BitSet;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * Lets an access advance its own pointer, in SSA form. The accesses after it use the advanced pointer, so that the two
 * can share a register.
 *
 * <pre>
 * a = vmem(p+#0); b = vmem(p+#1); q = add(p,#256)    becomes    a = vmem(q&lt;p&gt;++#2); b = vmem(q+#-1)
 * </pre>
 */
public final class PostIncrements {
    private static final int MOST_READERS = 64;

    private final Pointers pointers;
    private final MutableList<Op> ops;
    private final MutableIntObjectMap<MutableIntList> readers = IntObjectMaps.mutable.empty();
    private final BitSet removed = new BitSet();

    private PostIncrements(Pointers pointers, MachineBlock block) {
        this.pointers = pointers;
        this.ops = block.ops();
        ops.forEachWithIndex((op, index) -> op.uses().forEach(use -> noteReader(use, index)));
    }

    public static void run(MachineFunction function) {
        Pointers pointers = new Pointers(function.target().vectorBytes());
        Liveness liveness = new Liveness(function, function.controlFlow());
        for (MachineBlock block : function.blocks()) {
            PostIncrements pass = new PostIncrements(pointers, block);
            for (int index = 0; index < block.ops().size(); index++) {
                Op add = block.ops().get(index);
                if (add.is(Forms.ADD_IMMEDIATE)
                        && add.arg(2) instanceof Arg.Imm step
                        && add.defs().get(0).isVirtual()
                        && add.uses().get(0).isVirtual()
                        && pass.readersOf(add.uses().get(0)).size() <= MOST_READERS
                        && !liveness.isLiveOut(block, add.uses().get(0).unit())) {
                    pass.fuse(index, add.uses().get(0), add.defs().get(0), step.value());
                }
            }
            block.setOps(block.ops().rejectWithIndex((op, index) -> pass.removed.get(index)));
        }
    }

    private void noteReader(Reg reg, int index) {
        readers.getIfAbsentPut(reg.id(), IntLists.mutable::empty).add(index);
    }

    private IntList readersOf(Reg reg) {
        return readers.getIfAbsent(reg.id(), IntLists.mutable::empty);
    }

    /** Tries the last access first, so that few others need a new offset. */
    private void fuse(int add, Reg pointer, Reg advanced, int step) {
        MutableIntList users = readersOf(pointer)
                .reject(index -> index == add || removed.get(index))
                .toSortedList();
        int firstNeed = readersOf(advanced).minIfEmpty(ops.size());
        for (int i = users.size() - 1; i >= 0 && isBasedOn(ops.get(users.get(i)), pointer); i--) {
            int carrier = users.get(i);
            Op advancing = carrier < firstNeed ? pointers.advancing(ops.get(carrier), advanced, step) : null;
            if (advancing != null) {
                ops.set(carrier, advancing);
                removed.set(add);
                users.select(index -> index > carrier).each(index -> rebase(index, pointer, advanced, step));
                return;
            } else if (pointers.rebased(ops.get(carrier), step) == null) {
                return;
            }
        }
    }

    /** Whether the op reads the pointer as its base, and in no other way. */
    private boolean isBasedOn(Op op, Reg pointer) {
        Pointers.Address address = pointers.offsetAddress(op);
        return address != null
                && address.base().equals(pointer)
                && op.uses().stream().filter(pointer::overlaps).count() == 1;
    }

    private void rebase(int index, Reg pointer, Reg advanced, int step) {
        Op rebased = requireNonNull(pointers.rebased(ops.get(index), step));
        ops.set(index, rebased.renamed(read -> read.equals(pointer) ? advanced : read, written -> written));
        noteReader(advanced, index);
    }
}
