package hvx.codegen.abi;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Operand;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Replaces the slots in a block's ops by a base register and an offset. */
final class SlotAddresses {
    /** How many vectors above its first use the scratch register points, so that it serves the neighbours too. */
    private static final int LEAD = 4;

    private final MutableList<Op> ops = Lists.mutable.empty();
    private final int vectorBytes;
    private FrameLayout.@Nullable Place scratch;

    private SlotAddresses(int vectorBytes) {
        this.vectorBytes = vectorBytes;
    }

    static Optional<Arg.Slot> slotOf(Op op) {
        return operandOf(op).map(operand -> (Arg.Slot) op.arg(operand));
    }

    static void resolve(MachineBlock block, Function<FrameSlot, FrameLayout.Place> places, int vectorBytes) {
        SlotAddresses addresses = new SlotAddresses(vectorBytes);
        for (Op op : block.ops()) {
            Op resolved = slotOf(op)
                    .map(slot -> addresses.resolve(op, slot, places.apply(slot.slot())))
                    .orElse(op);
            addresses.ops.add(resolved);
            if (op.isCall() || op.defs().contains(Reg.SCRATCH) || op.defs().contains(Reg.SP)) {
                addresses.scratch = null;
            }
        }
        block.setOps(addresses.ops);
    }

    private static Optional<Operand> operandOf(Op op) {
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Arg.Slot) {
                return Optional.of(operand);
            }
        }
        return Optional.empty();
    }

    private Op resolve(Op op, Arg.Slot slot, FrameLayout.Place place) {
        Operand offset = operandOf(op).orElseThrow();
        Operand base = op.form().operands().get(offset.index() - 1);
        int bytes = place.offset() + slot.offset();
        boolean isVector = op.form()
                .memory()
                .filter(access -> access.value().kind() == Operand.Kind.VECTOR)
                .isPresent();
        int unit = isVector ? vectorBytes : 1;
        if (offset.field().extendable() || reaches(offset, bytes, unit)) {
            return op.with(base, place.base()).with(offset, Arg.imm(bytes / unit));
        } else if (scratch == null
                || !scratch.base().equals(place.base())
                || !reaches(offset, bytes - scratch.offset(), unit)) {
            scratch = new FrameLayout.Place(place.base(), bytes + (isVector ? LEAD * unit : 0));
            ops.add(Op.of(Forms.ADD_IMMEDIATE, Reg.SCRATCH, place.base(), Arg.imm(scratch.offset()))
                    .from(op.origin()));
        }
        return op.with(base, Reg.SCRATCH).with(offset, Arg.imm((bytes - scratch.offset()) / unit));
    }

    private static boolean reaches(Operand offset, int bytes, int unit) {
        return bytes % unit == 0 && offset.accepts(bytes / unit);
    }
}
