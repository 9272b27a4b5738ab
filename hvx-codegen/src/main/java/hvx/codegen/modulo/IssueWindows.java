package hvx.codegen.modulo;

import hvx.codegen.schedule.ScheduleNode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first and last cycle at which each op of an iteration can issue, when an iteration starts every interval. */
final class IssueWindows {
    private final int interval;
    private final int[] early;
    private final int[] late;
    private final List<ScheduleNode> nodes;
    private final BitSet pushed = new BitSet();
    private final BitSet pulled = new BitSet();

    private IssueWindows(List<ScheduleNode> nodes, int interval, int[] early, int[] late) {
        this.interval = interval;
        this.early = early;
        this.late = late;
        this.nodes = nodes;
    }

    /** Null if the dependences allow no schedule of this many stages. */
    static @Nullable IssueWindows of(List<ScheduleNode> nodes, int interval, int stages) {
        IssueWindows windows = new IssueWindows(nodes, interval, new int[nodes.size()], new int[nodes.size()]);
        Arrays.fill(windows.late, stages * interval - 1);
        windows.pushed.set(0, nodes.size());
        windows.pulled.set(0, nodes.size());
        return windows.settle() ? windows : null;
    }

    /** The least interval within these limits that the cycles of dependences allow; the upper limit is taken on trust. */
    static int leastInterval(List<ScheduleNode> nodes, int least, int most) {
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
    private static boolean allows(List<ScheduleNode> nodes, int interval) {
        int[] early = new int[nodes.size()];
        int[] steps = new int[nodes.size()];
        for (boolean changed = true; changed; ) {
            changed = false;
            for (ScheduleNode node : nodes) {
                for (ScheduleNode.Edge edge : node.out()) {
                    int cycle = early[node.index()] + edge.least() - edge.distance() * interval;
                    if (early[edge.to().index()] < cycle) {
                        early[edge.to().index()] = cycle;
                        steps[edge.to().index()] = steps[node.index()] + 1;
                        changed = true;
                    }
                }
                if (steps[node.index()] >= nodes.size()) {
                    return false;
                }
            }
        }
        return true;
    }

    IssueWindows copy() {
        return new IssueWindows(nodes, interval, early.clone(), late.clone());
    }

    int early(ScheduleNode node) {
        return early[node.index()];
    }

    int late(ScheduleNode node) {
        return late[node.index()];
    }

    int fewestStages() {
        return Arrays.stream(early).max().orElse(0) / interval + 1;
    }

    /** Any cycle of its window leaves room for the others. */
    void fix(ScheduleNode node, int cycle) {
        narrow(node.index(), cycle);
        settle();
    }

    /** Fixes the ops that have a cycle; those of the others are negative. */
    void fixAll(int[] cycles) {
        for (int index = 0; index < cycles.length; index++) {
            if (cycles[index] >= 0) {
                narrow(index, cycles[index]);
            }
        }
        settle();
    }

    private void narrow(int index, int cycle) {
        pushed.set(index, early[index] != cycle);
        pulled.set(index, late[index] != cycle);
        early[index] = cycle;
        late[index] = cycle;
    }

    /** Most edges point forward, so a sweep in their direction does most of the work. */
    private boolean settle() {
        for (int at = 0; !pushed.isEmpty(); ) {
            at = pushed.nextSetBit(pushed.length() > at ? at : 0);
            pushed.clear(at);
            if (early[at] > late[at]) {
                return false;
            }
            push(nodes.get(at));
        }
        for (int at = late.length - 1; !pulled.isEmpty(); ) {
            at = pulled.previousSetBit(pulled.nextSetBit(0) <= at ? at : late.length - 1);
            pulled.clear(at);
            pull(nodes.get(at));
        }
        return true;
    }

    private void push(ScheduleNode node) {
        for (int i = 0; i < node.out().size(); i++) {
            ScheduleNode.Edge edge = node.out().get(i);
            if (early(edge.to()) < early(node) + length(edge)) {
                early[edge.to().index()] = early(node) + length(edge);
                pushed.set(edge.to().index());
            }
        }
    }

    private void pull(ScheduleNode node) {
        for (int i = 0; i < node.in().size(); i++) {
            ScheduleNode.Edge edge = node.in().get(i);
            if (late(edge.from()) > late(node) - length(edge)) {
                late[edge.from().index()] = late(node) - length(edge);
                pulled.set(edge.from().index());
            }
        }
    }

    private int length(ScheduleNode.Edge edge) {
        return edge.least() - edge.distance() * interval;
    }
}
