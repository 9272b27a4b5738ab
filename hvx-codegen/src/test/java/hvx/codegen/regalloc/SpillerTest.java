package hvx.codegen.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.regalloc.Spiller.SplitScope;
import hvx.core.api.Target;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;

class SpillerTest {
    private final MachineFunction function = new MachineFunction("f", Target.DEFAULT, null);
    private final Spiller spiller = new Spiller(function);

    @Test
    void aPieceThatIsCutAgainStillStoresWhatALaterBlockReads() {
        Reg pointer = Reg.physical(RegClass.SCALAR, 0);
        Reg vector = function.newReg(RegClass.VECTOR);
        MachineBlock entry = function.newBlock();
        MachineBlock later = function.newBlock();
        entry.add(Op.load(vector, pointer, Arg.imm(0)));
        entry.add(Op.store(pointer, Arg.imm(1), vector));
        entry.jump(later);
        later.add(Op.store(pointer, Arg.imm(2), vector));
        later.leave(Op.of(Forms.JUMP_REGISTER, Reg.LR));

        spill(vector);
        spill(entry.ops().getFirst().defs().get(0));

        assertThat(entry.ops().select(Op::namesSlot)).singleElement().matches(op -> OpEffect.of(op) == OpEffect.STORE);
    }

    private void spill(Reg reg) {
        LiveRanges ranges = new LiveRanges(function, new LoopNest(function), null);
        spiller.spill(Lists.mutable.of(new AllocationCandidate(reg, ranges)), ranges, SplitScope.LOOP);
    }
}
