package hvx.codegen.modulo;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.LoopPlan;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.ScheduleNode;
import hvx.core.api.Cpu;
import hvx.core.graph.Loop;
import hvx.core.ir.Instruction;
import hvx.core.pass.PassContext;
import hvx.core.timing.Demand;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.list.MutableList;

/** Says of each loop how many packets an iteration takes, how few it could, and why no fewer. */
public final class LoopRemarks {
    private LoopRemarks() {}

    /** The packets and the stalls are those that follow a label, and 0 for a block without one. */
    public static void report(
            LoopNest nest,
            ToIntFunction<MachineBlock> packets,
            ToIntFunction<MachineBlock> stalls,
            PassContext context) {
        for (Loop<MachineBlock> loop : nest.loops()) {
            MutableList<Op> ops = loop.ownBlocks().flatCollect(MachineBlock::ops);
            Instruction cause = ops.collect(Op::origin).detect(Objects::nonNull);
            LoopPlan plan = loop.header().plan();
            int total = (int) loop.ownBlocks().sumOfInt(packets::applyAsInt);
            if (cause != null && (plan == null || !plan.isSpare())) {
                context.remark(
                        cause,
                        plan == null
                                ? unplanned(loop, total, ops, context.target().cpu())
                                : planned(plan, total, stalls.applyAsInt(loop.header())));
            }
        }
    }

    private static String planned(LoopPlan plan, int packets, int stalls) {
        return "loop takes " + count(packets, plan.copies(), "packet")
                + (stalls > 0 ? " and " + count(stalls, plan.copies(), "stall") : "")
                + " an iteration, in " + count(plan.stages(), 1, "stage")
                + (plan.copies() > 1 ? " and " + plan.copies() + " copies" : "")
                + bound(plan.bound(), plan.limit());
    }

    private static String unplanned(Loop<MachineBlock> loop, int packets, MutableList<Op> ops, Cpu cpu) {
        MutableList<MachineBlock> always = loop.ownBlocks()
                .select(block -> block.equals(loop.header()) || loop.latches().equals(List.of(block)));
        Demand certain = LoopGraph.demand(always.flatCollect(MachineBlock::ops), cpu);
        return "loop takes " + (loop.ownBlocks().size() > 1 ? "at most " : "") + count(packets, 1, "packet")
                + (loop.children().isEmpty() ? " an iteration" : " an iteration besides its inner loops")
                + ", and is not pipelined since " + obstacle(loop, ops)
                + bound(Math.max(1, certain.packets()), name(certain.limit()));
    }

    private static String obstacle(Loop<MachineBlock> loop, MutableList<Op> ops) {
        if (loop.children().notEmpty()) {
            return "it holds them";
        } else if (ops.anySatisfy(Op::isCall)) {
            return "it makes a call";
        } else if (loop.ownBlocks().size() > 1) {
            return "it branches";
        } else if (!loop.header().endsHardwareLoop()) {
            return "its trips cannot be counted beforehand";
        }
        return ops.size() > Pipeliner.MOST_OPS ? "it is too long" : "nothing in it can overlap";
    }

    private static String bound(int packets, String limit) {
        return "; the bound is " + packets + ", set by " + limit;
    }

    private static String count(int total, int copies, String noun) {
        BigDecimal each = BigDecimal.valueOf((double) total / copies).stripTrailingZeros();
        return each.toPlainString() + " " + noun + (total == copies ? "" : "s");
    }

    /** The bound that resources and recurrences set, if registers were no object and copies were free. */
    static LoopPlan plan(MachineModel model, List<Op> body, int reached) {
        Demand demand =
                LoopGraph.demand(body.stream().filter(op -> !op.isCopy()).toList(), model.cpu());
        int resources = Math.max(1, demand.packets());
        int bound = reached;
        if (reached > resources) {
            List<ScheduleNode> nodes =
                    new LoopGraph(model, Rotation.none(model.function(), body), unit -> true, false).nodes();
            bound = IssueWindows.leastInterval(nodes, resources, reached);
        }
        return new LoopPlan(
                1, 1, Math.max(bound, resources), bound > resources ? "a recurrence" : name(demand.limit()), false);
    }

    private static String name(Demand.Resource resource) {
        return switch (resource) {
            case LOADS -> "vector loads";
            case STORES -> "vector stores";
            case PERMUTES -> "the permute unit";
            case SHIFTS -> "the shift unit";
            case MULTIPLIES -> "the multipliers";
            case MEMORY_SLOTS -> "the two memory slots";
            case UPPER_SLOTS -> "slots 2 and 3";
            case UNITS -> "the four vector units";
            case SLOTS -> "the four slots";
        };
    }
}
