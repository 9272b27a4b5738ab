package hvx.align.pipeline;

import hvx.align.cost.Work;
import java.util.Comparator;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.ObjectDoubleMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.primitive.MutableObjectDoubleMap;
import org.eclipse.collections.api.map.primitive.ObjectDoubleMap;
import org.eclipse.collections.impl.list.Interval;

/**
 * When each node runs. The loop advances in <i>steps</i>: in step {@code t}, a node of stage {@code s} works on
 * iteration {@code t - s}. Within a step the nodes run in one fixed sequence, in prologue, kernel and epilogue alike.
 *
 * @param interval the packets that a step should take
 */
record Schedule(
        Graph graph, int interval, ImmutableList<Node> sequence, ImmutableIntList times, ImmutableIntList places) {
    static Schedule of(Graph graph, ListIterable<Node> topological, int interval, int[] times) {
        int start = topological.collectInt(node -> times[node.id()]).minIfEmpty(0);
        // In a packet, stores come last, as llc joins no load to a store before it; and older iterations come first,
        // so that a register is read for the last time before it is written again.
        ImmutableList<Node> sequence = topological
                .toSortedList(Comparator.<Node>comparingInt(node -> (times[node.id()] - start) % interval)
                        .thenComparing(node -> node.operation() instanceof Operation.Store)
                        .thenComparingInt(node -> -times[node.id()]))
                .toImmutable();
        int[] shifted = new int[times.length];
        int[] places = new int[times.length];
        sequence.forEachWithIndex((node, place) -> {
            shifted[node.id()] = times[node.id()] - start;
            places[node.id()] = place;
        });
        return new Schedule(graph, interval, sequence, IntLists.immutable.of(shifted), IntLists.immutable.of(places));
    }

    int stage(Node node) {
        return times.get(node.id()) / interval;
    }

    /** The sequence, cut where a packet ends. */
    ListIterable<ListIterable<Node>> packets() {
        return Interval.zeroTo(interval - 1)
                .<ListIterable<Node>>collect(
                        packet -> sequence.select(node -> times.get(node.id()) % interval == packet))
                .toList();
    }

    /** Orders all instances of all nodes. */
    long moment(Node node, int iteration) {
        return (long) (iteration + stage(node)) * sequence.size() + places.get(node.id());
    }

    /** The most steps that a value lives. The kernel needs that many to carry each in one register, with no copy. */
    int longestLife() {
        return (int) Math.ceil(lives().maxIfEmpty(0));
    }

    /** How many vector registers are in use on average. */
    int pressure() {
        ObjectDoubleMap<Node> lives = lives();
        return (int) Math.ceil(graph.nodes()
                .sumOfDouble(node -> (node.isInvariant() ? 1 : lives.get(node))
                        * Work.registers(node.type(), graph.tracks().getFirst().vectorBytes())));
    }

    /** For each value, the steps from its making to its last reader. */
    private ObjectDoubleMap<Node> lives() {
        MutableObjectDoubleMap<Node> lives = ObjectDoubleMaps.mutable.empty();
        for (Node reader : sequence) {
            for (Node.Ref source : reader.inputs.collect(Node.Ref::source).reject(input -> input.node()
                    .isInvariant())) {
                double steps = (double) (moment(reader, 0) - moment(source.node(), -source.lag())) / sequence.size();
                lives.put(source.node(), Math.max(steps, lives.get(source.node())));
            }
        }
        return lives;
    }

    /** How many steps come before the first in which every node is plain. */
    int stepsBefore() {
        int steps = 0;
        while (!isPlain(Iteration.Part.PROLOGUE, steps)) {
            steps++;
        }
        return steps;
    }

    /** How many steps before the loop's end the last plain one ends. */
    int stepsAfter() {
        int steps = 0;
        while (!isPlain(Iteration.Part.EPILOGUE, -1 - steps)) {
            steps++;
        }
        return steps;
    }

    private boolean isPlain(Iteration.Part part, int step) {
        return sequence.allSatisfy(node -> node.operation().isPlain(new Iteration(part, step - stage(node))));
    }
}
