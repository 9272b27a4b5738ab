package hvx.codegen.schedule;

import hvx.codegen.driver.Passes;
import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Operand;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Machine IR taken through the back end, with the simplest frame that {@link Replay} can run. */
record Compiled(MachineFunction function, List<PackedBlock> code) {
    /** The largest slot holds the vectors that a loop reloads. */
    private static final int SLOT_BYTES = 16 * 128;

    static Compiled of(MachineFunction function, Passes passes) {
        passes.pack(function, code -> code.blocks()
                .each(block -> block.setOps(block.ops().flatCollect(Compiled::withoutSlots))));
        return new Compiled(function, function.packets());
    }

    private static MutableList<Op> withoutSlots(Op op) {
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Arg.Slot slot) {
                Arg offset = Arg.imm(slot.slot().index() * SLOT_BYTES + slot.offset());
                if (op.form().memory().isEmpty()) {
                    return Lists.mutable.of(op.with(operand, offset));
                }
                Operand base = op.form().memory().orElseThrow().address().base();
                return op.form().unit().isVector()
                        ? Lists.mutable.of(
                                Op.of(Forms.ADD_IMMEDIATE, Reg.SCRATCH, Reg.SP, offset),
                                op.with(base, Reg.SCRATCH).with(operand, Arg.imm(0)))
                        : Lists.mutable.of(op.with(operand, offset));
            }
        }
        return Lists.mutable.of(op);
    }

    List<Bundle> bundles() {
        return code.stream().flatMap(block -> block.bundles().stream()).toList();
    }

    @Override
    public String toString() {
        return function.toString();
    }
}
