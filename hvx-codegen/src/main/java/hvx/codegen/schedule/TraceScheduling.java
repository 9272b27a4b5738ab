package hvx.codegen.schedule;

import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.schedule.ListScheduler.Issue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Orders the ops before registers are allocated, along traces of blocks that are entered only at the top. Work from
 * further down a trace fills the free slots before its branches.
 */
public final class TraceScheduling {
    public static final int MOST_BLOCKS = 8;

    private final MachineModel model;

    private final LoopNest nest;
    private final Liveness liveness;

    private TraceScheduling(MachineModel model) {
        this.model = model;

        this.nest = new LoopNest(model.function());
        this.liveness = new Liveness(model.function(), nest.flow());
    }

    /** Loops that the pipeliner has planned are left as they are. */
    public static void run(MachineModel model) {
        TraceScheduling pass = new TraceScheduling(model);
        BitSet taken = new BitSet();
        for (MachineBlock head : pass.nest.flow().reversePostOrder()) {
            if (!taken.get(head.id()) && head.plan() == null) {
                MutableList<MachineBlock> trace = pass.traceFrom(head);
                trace.each(block -> taken.set(block.id()));
                pass.schedule(trace);
            }
        }
    }

    private MutableList<MachineBlock> traceFrom(MachineBlock head) {
        MutableList<MachineBlock> trace = Lists.mutable.of(head);
        while (trace.size() < MOST_BLOCKS && trace.getLast().exit() == MachineBlock.Exit.BRANCH) {
            MachineBlock last = trace.getLast();
            int likelier = nest.probability(last, 0) >= 0.5 ? 0 : 1;
            MachineBlock next = last.successors().get(likelier);
            if (nest.flow().predecessors(next).size() > 1) {
                break;
            }
            trace.add(next);
        }
        return trace;
    }

    private void schedule(MutableList<MachineBlock> trace) {
        List<Op> ops = new ArrayList<>();
        List<ScheduleRegion.Exit> exits = new ArrayList<>();
        MachineBlock last = trace.getLast();
        trace.forEachWithIndex((block, index) -> {
            ops.addAll(block.ops());
            if (block.equals(last)) {
                exits.add(new ScheduleRegion.Exit(ops.size() - 1, unit -> liveness.isLiveOut(last, unit), 1));
            } else {
                int away = block.successors().get(0).equals(trace.get(index + 1)) ? 1 : 0;
                MachineBlock target = block.successors().get(away);
                exits.add(new ScheduleRegion.Exit(
                        ops.size() - 1, unit -> liveness.isLiveIn(target, unit), nest.probability(block, away)));
            }
        });
        if (ops.size() > 1) {
            ScheduleRegion region = new ScheduleRegion(ops, exits, unit -> liveness.isLiveOut(last, unit));
            distribute(list(model, liveness, region, last), trace, exits);
        }
    }

    /** The packets for some ops, terminator and all, as the body of a one-block loop. */
    public static List<Issue> listLoop(MachineModel model, Liveness liveness, MachineBlock loop, List<Op> ops) {
        return list(model, liveness, ScheduleRegion.of(ops, unit -> liveness.isLiveOut(loop, unit)), loop);
    }

    /** Puts a block's ops in the order of their packets. */
    public static void adopt(List<Issue> issues, MachineBlock block) {
        distribute(
                issues,
                List.of(block),
                ScheduleRegion.of(block.ops(), unit -> true).exits());
    }

    private static List<Issue> list(MachineModel model, Liveness liveness, ScheduleRegion region, MachineBlock last) {
        Pressure pressure = new Pressure(region, Pressure.liveOut(model.function(), liveness, last));
        return new RegionScheduler(region, model, pressure).best();
    }

    private static void distribute(List<Issue> issues, List<MachineBlock> trace, List<ScheduleRegion.Exit> exits) {
        MutableList<Op> ops = Lists.mutable.empty();
        int block = 0;
        for (Issue issue : issues) {
            MutableList<Op> terminators = Lists.mutable.empty();
            for (ScheduleNode node : issue.nodes()) {
                boolean isTerminator = exits.get(block + terminators.size()).op() == node.index();
                int packet = node.op().isCopy() && Bypasses.isFree(node.op()) ? Op.UNSCHEDULED : issue.cycle();
                (isTerminator ? terminators : ops).add(node.op().inPacket(packet));
            }
            for (Op terminator : terminators) {
                trace.get(block++).setOps(ops.with(terminator));
                ops = Lists.mutable.empty();
            }
        }
    }
}
