package hvx.codegen.schedule;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first and last cycle at which each op of an iteration can issue, when an iteration starts every interval. */
final class Windows {
    private final int interval;
    private final int[] early;
    private final int[] late;
    private final Deque<Node> changed = new ArrayDeque<>();
    private final boolean[] isQueued;

    private Windows(int interval, int[] early, int[] late) {
        this.interval = interval;
        this.early = early;
        this.late = late;
        this.isQueued = new boolean[early.length];
    }

    /** Null if the dependences allow no schedule of this many stages. */
    static @Nullable Windows of(List<Node> nodes, int interval, int stages) {
        Windows windows = new Windows(interval, new int[nodes.size()], new int[nodes.size()]);
        Arrays.fill(windows.late, stages * interval - 1);
        nodes.forEach(windows::enqueue);
        return windows.settle() ? windows : null;
    }

    /** The least interval within these limits that the cycles of dependences allow; the upper limit is taken on trust. */
    static int leastInterval(List<Node> nodes, int least, int most) {
        int low = least;
        int high = Math.max(least, most);
        for (int tried = low; low < high; tried = (low + high) >>> 1) {
            if (allows(nodes, tried)) {
                high = tried;
            } else {
                low = tried + 1;
            }
        }
        return low;
    }

    /** Bellman and Ford: without a cycle that is too long, no path is longer than one that passes each op once. */
    private static boolean allows(List<Node> nodes, int interval) {
        int[] early = new int[nodes.size()];
        int[] steps = new int[nodes.size()];
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node node : nodes) {
                for (Node.Edge edge : node.out) {
                    int cycle = early[node.index] + edge.least() - edge.distance() * interval;
                    if (early[edge.to().index] < cycle) {
                        early[edge.to().index] = cycle;
                        steps[edge.to().index] = steps[node.index] + 1;
                        changed = true;
                    }
                }
                if (steps[node.index] >= nodes.size()) {
                    return false;
                }
            }
        }
        return true;
    }

    Windows copy() {
        return new Windows(interval, early.clone(), late.clone());
    }

    int early(Node node) {
        return early[node.index];
    }

    int late(Node node) {
        return late[node.index];
    }

    int fewestStages() {
        return Arrays.stream(early).max().orElse(0) / interval + 1;
    }

    /** Any cycle of its window leaves room for the others. */
    void fix(Node node, int cycle) {
        early[node.index] = cycle;
        late[node.index] = cycle;
        enqueue(node);
        settle();
    }

    /** Fixes the ops that have a cycle; those of the others are negative. */
    void fixAll(List<Node> nodes, int[] cycles) {
        for (Node node : nodes) {
            if (cycles[node.index] >= 0) {
                early[node.index] = cycles[node.index];
                late[node.index] = cycles[node.index];
                enqueue(node);
            }
        }
        settle();
    }

    private boolean settle() {
        while (!changed.isEmpty()) {
            Node node = changed.remove();
            isQueued[node.index] = false;
            if (early(node) > late(node)) {
                return false;
            }
            for (Node.Edge edge : node.out) {
                if (early(edge.to()) < early(node) + length(edge)) {
                    early[edge.to().index] = early(node) + length(edge);
                    enqueue(edge.to());
                }
            }
            for (Node.Edge edge : node.in) {
                if (late(edge.from()) > late(node) - length(edge)) {
                    late[edge.from().index] = late(node) - length(edge);
                    enqueue(edge.from());
                }
            }
        }
        return true;
    }

    private int length(Node.Edge edge) {
        return edge.least() - edge.distance() * interval;
    }

    private void enqueue(Node node) {
        if (!isQueued[node.index]) {
            isQueued[node.index] = true;
            changed.add(node);
        }
    }
}
