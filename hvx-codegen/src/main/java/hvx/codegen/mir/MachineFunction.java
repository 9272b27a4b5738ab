package hvx.codegen.mir;

import hvx.core.analysis.Analyses;
import hvx.core.api.Target;
import hvx.core.graph.ControlFlow;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A function in machine IR. Its first block is the entry, and has no predecessor. */
public final class MachineFunction {
    private static final int FIRST_ID = Reg.FIRST_VIRTUAL_UNIT / 2;

    private final String name;
    private final Target target;
    private final @Nullable Analyses analyses;
    private final MutableList<MachineBlock> blocks = Lists.mutable.empty();
    private final MutableList<Reg> registers = Lists.mutable.empty();
    private final MutableList<FrameSlot> slots = Lists.mutable.empty();
    private final MutableList<Reg> reserved = Lists.mutable.of(Reg.SCRATCH, Reg.SP, Reg.FP, Reg.LR);
    private List<PackedBlock> packets = List.of();
    private int blockIdLimit;

    /** The analyses are those of the IR that the ops' accesses name; without them any two accesses may overlap. */
    public MachineFunction(String name, Target target, @Nullable Analyses analyses) {
        this.name = name;
        this.target = target;
        this.analyses = analyses;
    }

    public String name() {
        return name;
    }

    public Target target() {
        return target;
    }

    public @Nullable Analyses analyses() {
        return analyses;
    }

    public MutableList<MachineBlock> blocks() {
        return blocks;
    }

    /** Of the reachable blocks, where a first successor comes before the others. True until an edge is next edited. */
    public ControlFlow<MachineBlock> controlFlow() {
        return ControlFlow.from(
                Lists.fixedSize.of(entry()), block -> block.successors().asReversed());
    }

    public MachineBlock entry() {
        return blocks.getFirst();
    }

    public MachineBlock newBlock() {
        MachineBlock block = new MachineBlock(blockIdLimit++);
        blocks.add(block);
        return block;
    }

    public int blockIdLimit() {
        return blockIdLimit;
    }

    public Reg newReg(RegClass type) {
        Reg reg = new Reg(type, unitLimit());
        registers.add(reg);
        return reg;
    }

    /** The virtual register with this {@link Reg#id}: the whole pair, for the id of a half. */
    public Reg reg(int id) {
        return registers.get(id - FIRST_ID);
    }

    public int regIdLimit() {
        return FIRST_ID + registers.size();
    }

    public int unitLimit() {
        return 2 * regIdLimit();
    }

    public FrameSlot newSlot(int bytes, int alignment, boolean isSpill) {
        FrameSlot slot = new FrameSlot(slots.size(), bytes, alignment, isSpill);
        slots.add(slot);
        return slot;
    }

    public ListIterable<FrameSlot> slots() {
        return slots;
    }

    /** The physical registers that are never allocated and always count as live. A frame may add its base. */
    public MutableList<Reg> reserved() {
        return reserved;
    }

    /** The final code, which is empty until the blocks are laid out. */
    public List<PackedBlock> packets() {
        return packets;
    }

    public void setPackets(List<PackedBlock> packets) {
        this.packets = packets;
    }

    @Override
    public String toString() {
        return MirPrinter.print(this);
    }
}
