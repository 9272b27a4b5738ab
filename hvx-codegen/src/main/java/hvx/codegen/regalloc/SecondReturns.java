package hvx.codegen.regalloc;

import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Instruction;
import java.util.BitSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Saves every value that is live across a call of {@code setjmp} or its like in a slot that nothing else writes, and
 * loads it after the call. A second return restores the callee-saved registers but not the frame, and by then a spill
 * slot may hold another value, or a later value of a register that was merged with the first.
 */
public final class SecondReturns {
    private final MachineFunction function;
    private final MutableList<Op> saves = Lists.mutable.empty();
    private final MutableList<Op> restores = Lists.mutable.empty();

    private SecondReturns(MachineFunction function) {
        this.function = function;
    }

    /** Comes just before allocation, as any other pass may make a value live across the call. */
    public static void run(MachineFunction function) {
        MutableList<MachineBlock> blocks =
                function.blocks().select(block -> block.ops().anySatisfy(SecondReturns::returnsTwice));
        if (blocks.notEmpty()) {
            Liveness liveness = new Liveness(function, function.controlFlow());
            blocks.each(block -> protect(block, liveness, function));
        }
    }

    private static boolean returnsTwice(Op op) {
        Instruction origin = op.origin();
        return op.isCall() && origin != null && origin.returnsTwice();
    }

    private static void protect(MachineBlock block, Liveness liveness, MachineFunction function) {
        BitSet live = new BitSet();
        liveness.liveOut(block).each(live::set);
        for (int index = block.ops().size() - 1; index >= 0; index--) {
            Op op = block.ops().get(index);
            op.defs().forEach(reg -> live.clear(reg.unit(), reg.unit() + reg.units()));
            if (returnsTwice(op)) {
                SecondReturns call = new SecondReturns(function);
                live.stream().filter(unit -> unit >= Reg.FIRST_VIRTUAL_UNIT).forEach(call::keep);
                block.ops().addAll(index + 1, call.restores.collect(each -> each.from(op.origin())));
                block.ops().addAll(index, call.saves.collect(each -> each.from(op.origin())));
            }
            op.uses().forEach(reg -> live.set(reg.unit(), reg.unit() + reg.units()));
        }
    }

    /** A predicate or a modifier goes by way of a register that can be stored. */
    private void keep(int unit) {
        Reg reg = function.reg(unit / 2).part(unit % 2);
        boolean isVector = reg.type() == RegClass.VECTOR || reg.type() == RegClass.VECTOR_PREDICATE;
        RegClass storable = isVector ? RegClass.VECTOR : RegClass.SCALAR;
        int bytes = isVector ? function.target().vectorBytes() : Integer.BYTES;
        SpillPlace slot = new SpillPlace.Stack(function.newSlot(bytes, bytes, true), 0, bytes);
        if (reg.type() == storable) {
            saves.addAll(slot.store(reg, 0));
            restores.addAll(slot.load(reg, 0));
            return;
        }
        SpillPlace.Holder before = new SpillPlace.Holder(function.newReg(storable), function);
        SpillPlace.Holder after = new SpillPlace.Holder(function.newReg(storable), function);
        saves.withAll(before.store(reg, 0)).withAll(slot.store(before.holder(), 0));
        restores.withAll(slot.load(after.holder(), 0)).withAll(after.load(reg, 0));
    }
}
