package hvx.codegen.schedule;

import hvx.codegen.mir.Op;
import hvx.codegen.schedule.ListScheduler.Issue;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Schedules a region under a few notions of urgency, and keeps the schedule that is expected to leave it soonest. */
public final class RegionScheduler {
    /** More than any height, so that the ops before an exit all come first. */
    private static final int BLOCK_WEIGHT = 1 << 20;

    /** A longer region that allocation has hardly changed keeps its order. */
    private static final int SHORT = 32;

    private final ScheduleRegion region;
    private final MachineModel model;
    private final @Nullable Pressure pressure;
    private final List<ScheduleNode> nodes;

    public RegionScheduler(ScheduleRegion region, MachineModel model, @Nullable Pressure pressure) {
        this.region = region;
        this.model = model;
        this.pressure = pressure;
        this.nodes = Dependences.of(region, model);
    }

    public List<Issue> best() {
        int[] atOnce = new int[nodes.size()];
        List<Issue> best = attempt(atOnce, atOnce);
        if (best.size() > 1 && (pressure != null || nodes.size() <= SHORT || unscheduled() > nodes.size() / 16)) {
            int[] heights = heights();
            best = better(best, attempt(heights, atOnce));
            if (region.exits().size() > 1) {
                best = better(best, attempt(earlierBlocksFirst(heights), atOnce));
            }
        }
        return best;
    }

    /** For the whole of a one-block loop: the packets that were planned for it, unless others now run faster. */
    public List<Issue> bestForLoop() {
        int[] planned = new int[nodes.size()];
        for (int i = 0; i < planned.length; i++) {
            int packet = nodes.get(i).op().packet();
            planned[i] = packet != Op.UNSCHEDULED ? packet : 0;
        }
        List<Issue> kept = attempt(new int[nodes.size()], planned);
        if (unscheduled() == 0
                && kept.get(kept.size() - 1).cycle()
                        <= Arrays.stream(planned).max().orElseThrow()) {
            return kept;
        }
        List<Issue> fresh = best();
        LoopTiming timing = new LoopTiming(model.bypasses());
        int gain = timing.cycles(kept) - timing.cycles(fresh);
        return gain > 0 || (gain == 0 && fresh.size() < kept.size()) ? fresh : kept;
    }

    private int unscheduled() {
        return (int) nodes.stream()
                .filter(node ->
                        node.op().packet() == Op.UNSCHEDULED && !node.op().isLoopEnd())
                .count();
    }

    private List<Issue> attempt(int[] urgency, int[] release) {
        return new ListScheduler(nodes, model.former(), urgency, release, pressure).run();
    }

    /** The packets from each op to the end, if nothing but dependences counted. */
    private int[] heights() {
        int[] heights = new int[nodes.size()];
        for (int i = nodes.size() - 1; i >= 0; i--) {
            ScheduleNode node = nodes.get(i);
            for (ScheduleNode.Edge edge : node.out()) {
                int length = edge.forwards() && node.loadsVector() ? 1 : edge.least();
                heights[i] = Math.max(heights[i], length + heights[edge.to().index()]);
            }
        }
        return heights;
    }

    private int[] earlierBlocksFirst(int[] heights) {
        int[] urgency = heights.clone();
        for (ScheduleRegion.Exit exit : region.exits()) {
            for (int i = 0; i <= exit.op(); i++) {
                urgency[i] += BLOCK_WEIGHT;
            }
        }
        return urgency;
    }

    private List<Issue> better(List<Issue> one, List<Issue> other) {
        return cost(other) < cost(one) ? other : one;
    }

    /** The expected cycles, and among equals the packets. */
    private double cost(List<Issue> issues) {
        double cost = 0;
        double reached = 1;
        int exit = 0;
        for (Issue issue : issues) {
            for (ScheduleNode node : issue.nodes()) {
                if (exit < region.exits().size() && region.exits().get(exit).op() == node.index()) {
                    double leaving = reached * region.exits().get(exit++).probability();
                    cost += leaving * issue.cycle();
                    reached -= leaving;
                }
            }
        }
        return cost + reached * issues.get(issues.size() - 1).cycle() + issues.size() / 16.0;
    }
}
