package hvx.align.version;

import hvx.align.address.AddressInfo;
import hvx.align.cost.BackEnd;
import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.Schedule;
import hvx.align.pipeline.KernelSchedule;
import hvx.align.pipeline.KernelScheduler;

/**
 * What the fast version of a loop sets aside for the pipeliner that will take it.
 *
 * @param unroll how many iterations one trip of its kernel holds
 * @param depth how many earlier trips the pipeline is expected to have under way
 * @param copies how often the pipeliner is expected to unroll it, to save moves between registers
 * @param multiple its trips come in multiples of this, so that none is then left over
 */
public record PipelineRoom(int unroll, int depth, int copies, int multiple) {
    private static final int DEEPEST = 5;

    /** Half a packet is a large share of an iteration this short. */
    private static final int SHORT = 4;

    /** An iteration this long hides the moves. */
    private static final int LONG = 24;

    /** For a loop that carries no blocks from one iteration to the next. */
    static PipelineRoom of(DataflowGraph graph) {
        return new PipelineRoom(1, depth(graph, 1), 1, 1);
    }

    /** For a realigned loop, so many of whose iterations make one of the input's. */
    public static PipelineRoom of(Schedule schedule, int rerolled, BackEnd backEnd, AddressInfo info) {
        DataflowGraph graph = schedule.graph();
        int packets = graph.demand().packets();
        int free = Math.min(4, Integer.lowestOneBit(rerolled));
        if (packets <= SHORT && graph.isCertain() && graph.demand().times(2).packets() < 2 * packets) {
            int multiple = Math.max(1, free / 2);
            return new PipelineRoom(2, depth(graph, 2), multiple, multiple);
        } else if (backEnd == BackEnd.OWN) {
            int copies = packets < LONG && (free > 1 || schedule.longestLife() > 1) ? 2 : 1;
            // Our pipeliner finishes left-over trips itself, on the aligned path.
            return new PipelineRoom(1, depth(graph, 1), copies, free);
        }
        // The pipeliner for llc has no loop for short or left-over trips, so it is asked what it needs. Code that
        // is still to be selected may need a stage more.
        KernelSchedule trial =
                KernelScheduler.schedule(graph, DEEPEST + 1, info.target().vectorBytes());
        int copies = packets < LONG ? trial.wantedUnroll(trial.isFenced() || info.isBeforeTypes()) : 1;
        return new PipelineRoom(
                1,
                Math.max(1, trial.stages() - (info.isBeforeTypes() && !graph.isCertain() ? 0 : 1)),
                copies,
                packets < LONG ? Math.max(free, copies) : 1);
    }

    private static int depth(DataflowGraph graph, int unroll) {
        return Math.max(
                1,
                Math.min(
                        DEEPEST,
                        graph.criticalPath()
                                / Math.max(1, graph.demand().times(unroll).packets())));
    }

    /** The fewest trips that fill the pipeline. */
    int leastTrips() {
        return depth + copies;
    }

    /** From how many trips back a load may overtake a store. The pipeline may be deeper than expected. */
    int clearance() {
        return depth + 1;
    }
}
