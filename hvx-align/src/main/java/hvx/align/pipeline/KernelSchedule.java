package hvx.align.pipeline;

import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.Schedule;
import hvx.core.ir.Shapes;
import java.util.Comparator;
import org.eclipse.collections.api.list.ListIterable;

/**
 * A schedule with the packets of one step.
 *
 * @param isFenced whether each packet starts with a fence, which makes {@code llc} keep the schedule. Where the code
 *     is not known, {@code llc} is better left to order it.
 */
public record KernelSchedule(Schedule schedule, ListIterable<ListIterable<DataflowNode>> packets, boolean isFenced) {
    /** Beyond this many vector registers {@code llc} may spill, which no fenced packet has room for. */
    private static final int MOST_PRESSURE = 28;

    static KernelSchedule of(DataflowGraph graph, int interval, int[] times, int vectorBytes) {
        int start = graph.order().collectInt(node -> times[node.id()]).minIfEmpty(0);
        // In a packet, stores come last, as llc joins no load to a store before it; and older iterations come first,
        // so that a register is read for the last time before it is written again.
        Comparator<DataflowNode> inPacket = Comparator.<DataflowNode, Boolean>comparing(
                        node -> node.work().each().stores() > 0)
                .thenComparingInt(node -> -times[node.id()]);
        ListIterable<ListIterable<DataflowNode>> packets = Shapes.listOf(interval, packet -> graph.order()
                .select(node -> (times[node.id()] - start) % interval == packet)
                .toSortedList(inPacket));
        Schedule schedule = new Schedule(
                graph, packets.flatCollect(packet -> packet), node -> (times[node.id()] - start) / interval);
        return new KernelSchedule(
                schedule, packets, graph.isCertain() && schedule.pressure(vectorBytes) <= MOST_PRESSURE);
    }

    public int stages() {
        return schedule.sequence().collectInt(schedule::stage).maxIfEmpty(0) + 1;
    }

    /** How many steps the kernel should hold, so that no value needs a move. */
    public int wantedUnroll(boolean keepsSchedule) {
        int life = keepsSchedule ? schedule.longestLife() : 2;
        return life <= 2 ? Math.max(1, life) : 4;
    }
}
