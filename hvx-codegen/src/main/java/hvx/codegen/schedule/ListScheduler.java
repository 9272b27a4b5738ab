package hvx.codegen.schedule;

import hvx.codegen.mir.Op;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.packet.PacketFormer;
import hvx.core.packet.Packet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Fills one packet after another with the most urgent ops that are ready. A cycle in which none is ready is a stall. */
public final class ListScheduler {
    /** How far an op may overtake others, which keeps the work linear. */
    private static final int WINDOW = 96;

    private static final Comparator<ScheduleNode> IN_ORDER = Comparator.comparingInt(node -> node.index());

    /** The ops that issue in a cycle, in their old order, and their forms in that packet. */
    public record Issue(int cycle, List<ScheduleNode> nodes, List<Op> formed) {}

    private final List<ScheduleNode> nodes;
    private final PacketFormer former;
    private final Comparator<ScheduleNode> byUrgency;
    private final int[] release;
    private final Pressure.@Nullable Gauge gauge;
    private final boolean[] isDone;
    private final int[] cycleOf;
    private final int[] waitingFor;
    private final List<ScheduleNode> ready = new ArrayList<>();
    private final Queue<ScheduleNode> beyondWindow = new PriorityQueue<>(IN_ORDER);
    private int front;

    /**
     * Prepares one attempt.
     *
     * @param urgency the greater goes first
     * @param release the first cycle for each node
     */
    ListScheduler(
            List<ScheduleNode> nodes, PacketFormer former, int[] urgency, int[] release, @Nullable Pressure pressure) {
        this.nodes = nodes;
        this.former = former;
        this.byUrgency = (one, other) -> urgency[one.index()] != urgency[other.index()]
                ? Integer.compare(urgency[other.index()], urgency[one.index()])
                : one.index() - other.index();
        this.release = release;
        this.isDone = new boolean[nodes.size()];
        this.gauge = pressure == null ? null : pressure.new Gauge(isDone);
        this.cycleOf = new int[nodes.size()];
        this.waitingFor = new int[nodes.size()];
        for (ScheduleNode node : nodes) {
            waitingFor[node.index()] = node.in().size();
            if (node.in().isEmpty()) {
                beyondWindow.add(node);
            }
        }
    }

    List<Issue> run() {
        List<Issue> issues = new ArrayList<>();
        for (int cycle = 0; front < nodes.size(); cycle++) {
            Issue issue = new Issue(cycle, List.of(), List.of());
            List<ScheduleNode> refused = new ArrayList<>();
            for (Issue fuller = extend(issue, refused); fuller != null; fuller = extend(issue, refused)) {
                issue = fuller;
            }
            if (!issue.nodes().isEmpty()) {
                issues.add(issue);
            } else if (!refused.isEmpty()) {
                throw new IllegalStateException(
                        "no packet can hold '" + refused.get(0).op() + "'");
            }
        }
        return issues;
    }

    private @Nullable Issue extend(Issue issue, List<ScheduleNode> refused) {
        while (!beyondWindow.isEmpty() && beyondWindow.element().index() < front + WINDOW) {
            ScheduleNode node = beyondWindow.remove();
            ready.add(-Collections.binarySearch(ready, node, byUrgency) - 1, node);
        }
        // A compound can make room for one more.
        boolean isFull = issue.formed().size() == Packet.MAX_WORDS
                && issue.formed().stream().noneMatch(op -> op.form().isBranch());
        for (int i = 0; i < ready.size(); i++) {
            ScheduleNode node = ready.get(i);
            if ((!isFull || Bypasses.isFree(node.op()) || node.op().form().isBranch())
                    && canIssue(node, issue.cycle())
                    && !isHopeless(node, refused, issue)) {
                Issue fuller = with(issue, node);
                if (fuller != null) {
                    place(ready.remove(i), issue.cycle());
                    return fuller;
                }
                refused.add(node);
            }
        }
        return null;
    }

    /** An op that takes nothing from this packet has no more room in it than another of its form had. */
    private boolean isHopeless(ScheduleNode node, List<ScheduleNode> refused, Issue issue) {
        for (ScheduleNode other : refused) {
            if (other.index() == node.index()
                    || (other.op().is(node.op().form())
                            && !other.op().isExtended()
                            && !follows(other, issue)
                            && !follows(node, issue)
                            && !Bypasses.isFree(node.op()))) {
                return true;
            }
        }
        return false;
    }

    private boolean follows(ScheduleNode node, Issue issue) {
        for (ScheduleNode.Edge edge : node.in()) {
            if (edge.carriesValue() && cycleOf[edge.from().index()] == issue.cycle()) {
                return true;
            }
        }
        return false;
    }

    private boolean canIssue(ScheduleNode node, int cycle) {
        for (ScheduleNode.Edge edge : node.in()) {
            if (!edge.allows(cycle - cycleOf[edge.from().index()])) {
                return false;
            }
        }
        if (node.op().isCopy() && Bypasses.isFree(node.op())) {
            // Moved early, it would hold a physical register for longer.
            return node.index() == front || node.op().defs().get(0).isVirtual();
        }
        return cycle >= release[node.index()] && (gauge == null || gauge.admits(node.index(), front));
    }

    private @Nullable Issue with(Issue issue, ScheduleNode added) {
        List<ScheduleNode> members = new ArrayList<>(issue.nodes());
        members.add(-Collections.binarySearch(members, added, IN_ORDER) - 1, added);
        List<Op> ops = new ArrayList<>(members.size());
        boolean loadDies = false;
        for (ScheduleNode member : members) {
            ops.add(member.op());
            loadDies |= member.loadsVector() && diesAmong(member, members);
        }
        List<Op> formed = former.form(ops, loadDies);
        return formed == null ? null : new Issue(issue.cycle(), members, formed);
    }

    private static boolean diesAmong(ScheduleNode load, List<ScheduleNode> members) {
        for (ScheduleNode.Edge edge : load.readers()) {
            if (!members.contains(edge.to())) {
                return false;
            }
        }
        return !load.escapes();
    }

    private void place(ScheduleNode node, int cycle) {
        if (gauge != null) {
            gauge.advance(node.index(), front);
        }
        isDone[node.index()] = true;
        cycleOf[node.index()] = cycle;
        while (front < nodes.size() && isDone[front]) {
            front++;
        }
        for (ScheduleNode.Edge edge : node.out()) {
            if (--waitingFor[edge.to().index()] == 0) {
                beyondWindow.add(edge.to());
            }
        }
    }
}
