package hvx.align.pipeline;

import hvx.align.pipeline.Node.Ref;
import hvx.core.timing.Demand;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * A modulo scheduler (Rau, MICRO 1994) without backtracking. Nodes are placed as early as they can be, in the order in
 * which the effects need them, and then sunk toward their readers to keep values short-lived.
 */
final class Scheduler {
    private static final int UNPLACED = Integer.MIN_VALUE;

    private record Edge(Node reader, int lag) {}

    private final Graph graph;
    private final MutableList<Node> order = Lists.mutable.empty();
    private final MutableListMultimap<Node, Edge> readers = Multimaps.mutable.list.empty();
    private final int[] times;
    private Demand[] packets = new Demand[0];

    private Scheduler(Graph graph) {
        this.graph = graph;
        this.times = new int[graph.nodes().size()];
        BitSet seen = new BitSet();
        graph.roots().newWithAll(graph.nodes()).each(node -> visit(node, seen));
        for (Node node : order) {
            sources(node).each(source -> readers.put(source.node(), new Edge(node, source.lag())));
        }
    }

    static Schedule schedule(Graph graph) {
        Scheduler scheduler = new Scheduler(graph);
        for (int interval = Math.max(1, graph.demand().packets()); ; interval += 1 + interval / 16) {
            Optional<Schedule> schedule = scheduler.attempt(interval);
            if (schedule.isPresent()) {
                return schedule.get();
            }
        }
    }

    private void visit(Node node, BitSet seen) {
        if (!node.isInvariant() && !seen.get(node.id())) {
            seen.set(node.id());
            sources(node).select(source -> source.lag() == 0).each(source -> visit(source.node(), seen));
            order.add(node);
        }
    }

    private static MutableList<Ref> sources(Node node) {
        return node.inputs.toList().withAll(node.follows).reject(source -> source.node()
                .isInvariant());
    }

    private Optional<Schedule> attempt(int interval) {
        packets = new Demand[interval];
        Arrays.fill(packets, Demand.NONE);
        Arrays.fill(times, UNPLACED);
        if (!order.allSatisfy(this::place)) {
            return Optional.empty();
        }
        order.asReversed().each(this::sink);
        if (!order.allSatisfy(node -> earliest(node) <= times[node.id()])) {
            return Optional.empty();
        }
        // A node that only names a value stays with it, so that the value is carried once.
        for (Node node : order.select(each -> isAlias(each) && sources(each).notEmpty())) {
            times[node.id()] = earliest(node);
        }
        return Optional.of(Schedule.of(graph, order, interval, times));
    }

    private static boolean isAlias(Node node) {
        return node.work().count() == 0 && !(node.operation() instanceof Operation.Join);
    }

    private boolean place(Node node) {
        int time = Math.max(0, earliest(node));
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

    private void sink(Node node) {
        if (node.work().count() > 1
                || !readers.containsKey(node)
                || graph.roots().contains(node)) {
            return;
        }
        int latest = readers.get(node)
                .collectInt(edge -> times[edge.reader().id()] + edge.lag() * packets.length - latency(edge.reader()))
                .min();
        book(times[node.id()], node.work().total().times(-1));
        while (latest > times[node.id()] && !fits(node, latest)) {
            latest--;
        }
        times[node.id()] = Math.max(latest, times[node.id()]);
        book(times[node.id()], node.work().total());
    }

    private int earliest(Node node) {
        return sources(node)
                .select(source -> times[source.node().id()] != UNPLACED)
                .collectInt(source -> times[source.node().id()] + latency(node) - source.lag() * packets.length)
                .maxIfEmpty(UNPLACED);
    }

    private static int latency(Node reader) {
        if (reader.work().count() == 0) {
            return 0;
        }
        return reader.work().each().readsEarly() ? 2 : 1;
    }

    private boolean fits(Node node, int time) {
        return packets[time % packets.length].plus(node.work().each()).packets() <= 1;
    }

    private void book(int time, Demand demand) {
        packets[time % packets.length] = packets[time % packets.length].plus(demand);
    }
}
