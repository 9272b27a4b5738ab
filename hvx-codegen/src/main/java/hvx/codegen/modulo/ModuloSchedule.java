package hvx.codegen.modulo;

import hvx.codegen.schedule.ScheduleNode;
import java.util.Comparator;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/** The cycle of each op of an iteration, counted from its first, when an iteration starts every {@code interval}. */
record ModuloSchedule(LoopGraph graph, int interval, IntList cycles) {
    int cycle(ScheduleNode node) {
        return cycles.get(node.index());
    }

    int stage(ScheduleNode node) {
        return cycle(node) / interval;
    }

    int stages() {
        return cycles.max() / interval + 1;
    }

    int copies() {
        return graph.rotation().copies();
    }

    /** Packet by packet; within one, older iterations first. */
    MutableList<ScheduleNode> kernelOrder() {
        return graph.nodes()
                .toSortedList(Comparator.<ScheduleNode>comparingInt(node -> cycle(node) % interval)
                        .thenComparingInt(node -> -cycle(node)));
    }

    /** Whether a load comes after the store that it collides with, and so waits for it. */
    boolean collides() {
        return graph.collisions()
                .anySatisfy(pair -> cycle(pair.load()) + pair.distance() * interval > cycle(pair.store()));
    }
}
