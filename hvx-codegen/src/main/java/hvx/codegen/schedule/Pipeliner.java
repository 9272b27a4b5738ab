package hvx.codegen.schedule;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Effect;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.LoopPlan;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MachineLoop;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Software pipelining of the hardware loops that are one block long, after coalescing and before allocation. */
final class Pipeliner {
    static final int MOST_OPS = 400;

    private final Model model;
    private final MachineFunction function;
    private final LoopNest nest;
    private final Liveness liveness;
    private final Set<MachineBlock> scheduled = new HashSet<>();

    private Pipeliner(Model model) {
        this.model = model;
        this.function = model.function();
        this.nest = new LoopNest(function);
        this.liveness = new Liveness(function, nest.flow());
    }

    /** Returns the blocks whose packets it has planned. */
    static Set<MachineBlock> run(Model model) {
        if (model.function().blocks().noneSatisfy(Pipeliner::isCandidate)) {
            return Set.of();
        }
        Pipeliner pass = new Pipeliner(model);
        pass.nest.loops().select(loop -> isCandidate(loop.header())).each(pass::pipeline);
        FlowEdits.removeUnreachable(pass.function);
        return pass.scheduled;
    }

    private static boolean isCandidate(MachineBlock block) {
        return block.exit() == MachineBlock.Exit.LOOP0
                && block.successors().getFirst().equals(block)
                && block.ops().size() > 1
                && block.ops().size() <= MOST_OPS
                && block.body().allSatisfy(Pipeliner::canOverlap);
    }

    private static boolean canOverlap(Op op) {
        return Effect.of(op) != Effect.BARRIER
                && op.form().unit() != Unit.VEXTRACT
                && op.defs().stream().allMatch(Reg::isVirtual);
    }

    private void pipeline(MachineLoop loop) {
        MachineBlock block = loop.header();
        MachineBlock preheader = nest.entrances(loop).getOnly();
        MachineBlock exit = block.successors().get(1);
        IntPredicate isLiveIn = unit -> liveness.isLiveIn(block, unit);
        IntPredicate isLiveAfter = unit -> liveness.isLiveIn(exit, unit);
        Arg count =
                preheader.ops().get(PipelineEmitter.setUpOf(preheader, block)).arg(1);
        int trips = count instanceof Arg.Imm known
                ? known.value()
                : block.probability() == MachineBlock.UNKNOWN
                        ? LoopSearch.USUAL_TRIPS
                        : (int) Math.round(1 / (1 - block.probability()));
        List<Op> body = List.copyOf(block.body());
        List<ListScheduler.Issue> listed = TraceScheduling.scheduleLoop(model, liveness, block);
        LoopSearch search = new LoopSearch(model, body, isLiveIn, isLiveAfter, trips, listed);
        scheduled.add(block);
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
            MachineBlock kernel = new PipelineEmitter(model, preheader, block, overlapped).emit(isLiveIn, isLiveAfter);
            kernel.setPlan(new LoopPlan(overlapped.stages(), overlapped.copies(), plan.bound(), plan.limit(), false));
            block.setPlan(new LoopPlan(1, 1, plan.bound(), plan.limit(), true));
            scheduled.add(kernel);
        }
    }

    private void replaceBody(MachineBlock block, ModuloSchedule schedule) {
        block.setOps(Expansion.of(schedule, model.wiring().pointers())
                .kernel()
                .with(block.terminator().inPacket(Op.UNSCHEDULED)));
    }
}
