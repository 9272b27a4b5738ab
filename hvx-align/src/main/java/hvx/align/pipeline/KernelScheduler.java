package hvx.align.pipeline;

import hvx.align.cost.Work;
import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.NodeOperation;
import hvx.core.isa.HexagonOp;
import hvx.core.timing.Demand;
import java.util.Arrays;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * A modulo scheduler (Rau, MICRO 1994) without backtracking. Nodes are placed as early as they can be, in the order in
 * which the effects need them, and then sunk toward their readers to keep values short-lived.
 */
public final class KernelScheduler {
    private static final int UNPLACED = Integer.MIN_VALUE;
    private static final int ATTEMPTS = 3;

    private record Edge(DataflowNode reader, int lag) {}

    private final DataflowGraph graph;
    private final ListIterable<DataflowNode> order;
    private final MutableListMultimap<DataflowNode, Edge> readers = Multimaps.mutable.list.empty();
    private final int[] times;

    /** The time before which each node was found to come too early for a later iteration's source. */
    private final int[] floors;

    private Demand[] packets = new Demand[0];

    private KernelScheduler(DataflowGraph graph) {
        this.graph = graph;
        this.times = new int[graph.nodes().size()];
        this.floors = new int[times.length];
        this.order = graph.order();
        for (DataflowNode node : order) {
            node.sources().each(source -> readers.put(source.node(), new Edge(node, source.lag())));
        }
    }

    /** The shortest schedule found with at most so many stages. */
    public static KernelSchedule schedule(DataflowGraph graph, int mostStages, int vectorBytes) {
        KernelScheduler scheduler = new KernelScheduler(graph);
        for (int interval = Math.max(1, graph.demand().packets()); ; interval += 1 + interval / 16) {
            Arrays.fill(scheduler.floors, 0);
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                if (scheduler.attempt(interval)) {
                    KernelSchedule found = KernelSchedule.of(graph, interval, scheduler.times, vectorBytes);
                    if (found.stages() <= mostStages) {
                        return found;
                    }
                    break;
                }
            }
        }
    }

    private boolean attempt(int interval) {
        packets = new Demand[interval];
        Arrays.fill(packets, Demand.NONE);
        Arrays.fill(times, UNPLACED);
        if (!order.allSatisfy(this::place)) {
            return false;
        }
        order.toReversed().each(this::sink);
        ListIterable<DataflowNode> early = order.select(node -> earliest(node) > times[node.id()]);
        early.each(node -> floors[node.id()] = earliest(node));
        // A node that only names a value stays with it, so that the value is carried once.
        for (DataflowNode node : order.select(DataflowNode::isAlias)) {
            times[node.id()] = earliest(node);
        }
        return early.isEmpty();
    }

    private boolean place(DataflowNode node) {
        int time = Math.max(floors[node.id()], earliest(node));
        for (int piece = 0; piece < node.work().count(); piece++) {
            int limit = time + packets.length;
            while (!fits(node, time)) {
                if (++time == limit) {
                    return false;
                }
            }
            book(time, node.work().each());
        }
        times[node.id()] = time;
        return true;
    }

    private void sink(DataflowNode node) {
        if (node.work().count() > 1
                || !readers.containsKey(node)
                || graph.roots().contains(node)) {
            return;
        }
        int latest = readers.get(node)
                .collectInt(
                        edge -> times[edge.reader().id()] + edge.lag() * packets.length - latency(node, edge.reader()))
                .min();
        book(times[node.id()], node.work().total().times(-1));
        while (latest > times[node.id()] && !fits(node, latest)) {
            latest--;
        }
        times[node.id()] = Math.max(latest, times[node.id()]);
        book(times[node.id()], node.work().total());
    }

    private int earliest(DataflowNode node) {
        return node.sources()
                .select(source -> times[source.node().id()] != UNPLACED)
                .collectInt(source ->
                        times[source.node().id()] + latency(source.node(), node) - source.lag() * packets.length)
                .maxIfEmpty(UNPLACED);
    }

    private boolean fits(DataflowNode node, int time) {
        return packets[time % packets.length].plus(node.work().each()).packets() <= 1;
    }

    private void book(int time, Demand demand) {
        packets[time % packets.length] = packets[time % packets.length].plus(demand);
    }

    /** An accumulator is in use from its load to its store, so that store takes it from its own packet and frees it sooner. */
    private static int latency(DataflowNode source, DataflowNode reader) {
        boolean takesNew = reader.work().equals(Work.one(Demand.STORE))
                && source.operation() instanceof NodeOperation.Copy copy
                && copy.original().hexagonOp().filter(HexagonOp::accumulates).isPresent();
        return takesNew ? 0 : reader.work().latency();
    }
}
