package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.LoopPlan;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.modulo.LoopSearch.Setting;
import hvx.codegen.optimize.FlowEdits;
import hvx.codegen.schedule.ListScheduler.Issue;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.TraceScheduling;
import hvx.core.graph.Loop;
import hvx.core.isa.Unit;
import hvx.core.loop.LoopFacts;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;

/** Software pipelining of the hardware loops that are one block long, after coalescing and before allocation. */
public final class Pipeliner {
    static final int MOST_OPS = 400;

    /** What a loop within another is planned for: a row is shorter than a buffer. */
    private static final int NESTED_TRIPS = 8;

    private final MachineModel model;
    private final MachineFunction function;
    private final LoopNest nest;
    private final Liveness liveness;

    private Pipeliner(MachineModel model) {
        this.model = model;
        this.function = model.function();
        this.nest = new LoopNest(function);
        this.liveness = new Liveness(function, nest.flow());
    }

    /** Gives a {@link LoopPlan} to each loop that it schedules. Returns whether it has added blocks. */
    public static boolean run(MachineModel model) {
        if (model.function().blocks().noneSatisfy(Pipeliner::isCandidate)) {
            return false;
        }
        int blocks = model.function().blockIdLimit();
        Pipeliner pass = new Pipeliner(model);
        pass.nest.loops().select(loop -> isCandidate(loop.header())).each(pass::pipeline);
        FlowEdits.removeUnreachable(pass.function);
        return pass.function.blockIdLimit() > blocks;
    }

    private static boolean isCandidate(MachineBlock block) {
        return block.exit() == MachineBlock.Exit.LOOP0
                && block.successors().getFirst().equals(block)
                && block.ops().size() > 1
                && block.ops().size() <= MOST_OPS
                && block.body().allSatisfy(Pipeliner::canOverlap);
    }

    private static boolean canOverlap(Op op) {
        return OpEffect.of(op) != OpEffect.BARRIER
                && op.form().unit() != Unit.VEXTRACT
                && op.defs().stream().allMatch(Reg::isVirtual);
    }

    private void pipeline(Loop<MachineBlock> loop) {
        MachineBlock block = loop.header();
        MachineBlock preheader = loop.entrances().getOnly();
        MachineBlock exit = block.successors().get(1);
        Setting setting = new Setting(
                unit -> liveness.isLiveIn(block, unit),
                unit -> liveness.isLiveIn(exit, unit),
                trips(preheader, block, loop.parent() == null ? LoopNest.USUAL_TRIPS : NESTED_TRIPS),
                facts(preheader, block));
        // Where iterations overlap, a register of the SSA form no longer names one value.
        List<Op> body = List.copyOf(block.body().collect(op -> op.withOriginal(null)));
        List<Issue> listed = TraceScheduling.listLoop(model, liveness, block, Lists.mutable.withAll(block.ops()));
        TraceScheduling.adopt(listed, block);
        LoopSearch search = LoopSearch.of(model, body, setting, listed);

        LoopPlan plan = LoopRemarks.plan(model, body, search.interval());
        block.setPlan(plan);
        ModuloSchedule rolled = search.rolled();
        ModuloSchedule overlapped = search.overlapped();
        if (overlapped != null && overlapped.stages() == 1 && overlapped.copies() == 1) {
            overlapped.graph().rotation().entry().forEach(preheader::add);
            replaceBody(block, overlapped);
            return;
        } else if (rolled != null) {
            replaceBody(block, rolled);
        }
        if (overlapped != null) {
            MachineBlock kernel = new KernelEmitter(model, preheader, block, overlapped, setting).emit();
            kernel.setPlan(plan.as(overlapped.stages(), overlapped.copies(), false));
            block.setPlan(plan.as(1, 1, true));
        }
    }

    private static int trips(MachineBlock preheader, MachineBlock loop, int usual) {
        if (KernelEmitter.count(preheader, loop) instanceof Arg.Imm known) {
            return known.value();
        }
        return loop.probability() == MachineBlock.UNKNOWN ? usual : (int) Math.round(1 / (1 - loop.probability()));
    }

    /** The loop's accesses lead to its branch in the IR. */
    private static LoopFacts facts(MachineBlock preheader, MachineBlock loop) {
        if (KernelEmitter.count(preheader, loop) instanceof Arg.Imm known) {
            return new LoopFacts(known.value(), LoopSearch.MOST_COPIES, LoopFacts.NONE.clearance(), false);
        }
        return loop.ops()
                .collect(Op::access)
                .selectInstancesOf(OpAccess.Program.class)
                .collect(access -> access.instruction().block())
                .detectOptional(block -> block.successors().contains(block))
                .map(block -> LoopFacts.of(block.terminator()))
                .orElse(LoopFacts.NONE);
    }

    private void replaceBody(MachineBlock block, ModuloSchedule schedule) {
        block.setOps(ExpandedLoop.of(schedule, 0, model.bypasses().pointers())
                .kernel()
                .with(block.terminator().inPacket(Op.UNSCHEDULED)));
    }
}
