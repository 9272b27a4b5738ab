package hvx.codegen.regalloc;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.regalloc.Spiller.SplitScope;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Replaces virtual registers by physical ones, in code that is out of SSA form. It spills and tries again until all fit. */
public final class RegisterAllocator {
    /** Later rounds cut finer, which bounds their number. */
    private static final int ROUNDS_PER_SCOPE = 3;

    private RegisterAllocator() {}

    public static void run(MachineFunction function) {
        LoopNest nest = new LoopNest(function);
        Spiller spiller = new Spiller(function);
        int firstSpillSlot = function.slots().size();
        SplitScope coarsest = SplitScope.LOOP;
        Assignment earlier = null;
        for (int round = 1; ; round++) {
            LiveRanges ranges = new LiveRanges(function, nest, null);
            // Only frame slots need the scratch register.
            boolean hasSlots = ranges.ops().anySatisfy(Op::namesSlot);
            List<Reg> reserved = function.reserved().reject(reg -> !hasSlots && reg.equals(Reg.SCRATCH));
            Assignment assignment = new Assignment(function, ranges, reserved, spiller::canSpill, earlier, false);
            if (earlier == null
                    && assignment.leftOver().anySatisfy(each -> each.reg.type().single() == RegClass.VECTOR)) {
                Assignment tight = new Assignment(function, ranges, reserved, spiller::canSpill, null, true);
                assignment = tight.spillCost() < assignment.spillCost() ? tight : assignment;
            }
            if (assignment.leftOver().isEmpty()) {
                for (MachineBlock block : function.blocks()) {
                    rewrite(block, assignment);
                }
                SlotSharing.run(function, nest.flow(), firstSpillSlot);
                return;
            }
            spiller.spill(assignment.leftOver(), ranges, coarsest);
            // Starting afresh packs better once, but each fresh start leaves a few others over.
            earlier = round == 1 ? null : assignment;
            coarsest = round % ROUNDS_PER_SCOPE == 0 ? coarsest.finer() : coarsest;
        }
    }

    private static void rewrite(MachineBlock block, Assignment assignment) {
        MutableList<Op> rewritten = Lists.mutable.empty();
        for (Op op : block.ops()) {
            Op physical = op.renamed(assignment::physical);
            if (!Coalescer.isIdle(physical) && !physical.isUndefined()) {
                rewritten.add(physical);
            }
        }
        block.setOps(rewritten);
    }
}
