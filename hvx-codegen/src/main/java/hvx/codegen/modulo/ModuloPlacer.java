package hvx.codegen.modulo;

import hvx.codegen.mir.Op;
import hvx.codegen.packet.PacketFormer;
import hvx.codegen.schedule.ScheduleNode;
import hvx.core.timing.Demand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a modulo schedule with a given interval. It places the op with the least slack next, close to the ops that
 * it shares values with (Huff, PLDI 1993). When one finds no room it becomes more urgent, and evicts others (Rau, MICRO 1994).
 */
final class ModuloPlacer {
    private static final int UNPLACED = -1;
    private static final int MOST_REPAIRS = 40;
    /** Repairs times ops, as each repair visits every op. */
    private static final int EFFORT = 600;
    /** A sweep starts near a schedule, so it is worth more. */
    private static final int SWEEP_EFFORT = 7500;

    private static final int MOST_SWEEP_REPAIRS = 150;

    private final LoopGraph graph;
    private final PacketFormer former;
    private final int interval;
    private final IssueWindows open;
    private final double[] urgency;
    private final int[] cycles;
    private final List<List<ScheduleNode>> rows;
    /** Seeded, so equal input gives an equal schedule. */
    private final Random random = new Random(1);

    private int attempts;

    ModuloPlacer(LoopGraph graph, PacketFormer former, int interval, IssueWindows open) {
        this.graph = graph;
        this.former = former;
        this.interval = interval;
        this.open = open;
        this.cycles = new int[graph.nodes().size()];
        this.rows = Lists.mutable.withNValues(interval, ArrayList::new);
        this.urgency = new double[cycles.length];
        Demand all = graph.demand();
        for (ScheduleNode node : graph.nodes()) {
            Demand own = Demand.of(node.op().form().unit());
            boolean isScarce = all.plus(own.times(4)).packets() > interval + 1;
            urgency[node.index()] = (isScarce ? 2 : 1) * (own.memorySlots() + own.units() + 1);
        }
    }

    /** One more try, unlike the ones before. */
    @Nullable
    ModuloSchedule attempt() {
        attempts++;
        clear();
        return complete(open.copy(), Math.min(MOST_REPAIRS, EFFORT / cycles.length));
    }

    /** The order in which a sweep takes the ops. */
    enum Sweep {
        /** From the last possible cycle backward, which keeps independent chains in step. */
        BACKWARD,
        /** From the first possible cycle forward. */
        FORWARD,
        /** From the end of the body, which runs one chain after another, in fewer registers. */
        CHAINWISE
    }

    /**
     * Puts each op as near as it can to those before it, which leaves room for the next however long its chain is. Then it
     * delays those that would only hold a register for longer.
     */
    @Nullable
    ModuloSchedule sweep(Sweep order) {
        clear();
        IssueWindows windows = open.copy();
        boolean rises = order == Sweep.FORWARD;
        MutableList<ScheduleNode> turns = rises
                ? graph.nodes().toSortedListBy(open::early)
                : graph.nodes().toReversed().sortThisByInt(node -> order == Sweep.BACKWARD ? -open.late(node) : 0);
        // A pointer can advance at any time, and would hem in its accesses.
        for (ScheduleNode node : turns.reject(graph::advancesPointer)) {
            int width = Math.min(windows.late(node) - windows.early(node), interval + 1);
            int first = rises ? windows.early(node) : windows.late(node);
            if (placeBetween(node, first, first + (rises ? width : -width))) {
                windows.fix(node, cycles[node.index()]);
            }
        }
        if (complete(windows, sweepRepairs()) == null) {
            return null;
        }
        graph.nodes().toSortedListBy(node -> cycles[node.index()]).reverseForEach(this::delay);
        return schedule();
    }

    /** Keeps the ops that have a cycle there if it can; those of the others are negative. */
    @Nullable
    ModuloSchedule resume(IntList wanted) {
        clear();
        IssueWindows windows = open.copy();
        for (ScheduleNode node : graph.nodes()) {
            int cycle = wanted.get(node.index());
            if (cycle >= windows.early(node) && cycle <= windows.late(node) && placeBetween(node, cycle, cycle)) {
                windows.fix(node, cycle);
            }
        }
        return complete(windows, sweepRepairs());
    }

    private int sweepRepairs() {
        return Math.min(MOST_SWEEP_REPAIRS, SWEEP_EFFORT / cycles.length);
    }

    private void clear() {
        Arrays.fill(cycles, UNPLACED);
        rows.forEach(List::clear);
    }

    private void delay(ScheduleNode node) {
        int now = cycles[node.index()];
        List<ScheduleNode.Edge> readers =
                node.out().stream().filter(ScheduleNode.Edge::carriesValue).toList();
        long freed = node.in().stream()
                .filter(this::endsLife)
                .map(ScheduleNode.Edge::from)
                .distinct()
                .count();
        if (readers.isEmpty() || freed > 1 || readers.stream().anyMatch(edge -> edge.distance() > 0)) {
            return;
        }
        int latest = node.out().stream()
                .mapToInt(edge -> now + packetsApart(edge) - edge.least())
                .min()
                .orElseThrow();
        if (latest > now) {
            List<ScheduleNode> row = List.copyOf(rows.get(now % interval));
            remove(node);
            if (!placeBetween(node, latest, Math.max(now + 1, latest - interval))) {
                cycles[node.index()] = now;
                rows.set(now % interval, new ArrayList<>(row));
            }
        }
    }

    private boolean endsLife(ScheduleNode.Edge read) {
        return read.carriesValue()
                && read.from().out().stream()
                        .noneMatch(other -> other.carriesValue() && packetsApart(other) > packetsApart(read));
    }

    /** Tries the cycles from the first towards the last. */
    private boolean placeBetween(ScheduleNode node, int first, int last) {
        for (int tried = 0; tried <= Math.abs(last - first); tried++) {
            if (tryAt(node, first + tried * Integer.signum(last - first))) {
                return true;
            }
        }
        cycles[node.index()] = UNPLACED;
        return false;
    }

    private @Nullable ModuloSchedule complete(IssueWindows start, int mostRepairs) {
        IssueWindows windows = start;
        int repairs = 0;
        for (ScheduleNode node = mostUrgent(windows); node != null; node = mostUrgent(windows)) {
            if (!place(node, windows)) {
                urgency[node.index()] *= 1.5;
                if (++repairs > mostRepairs) {
                    return null;
                }
                makeRoom(node, windows);
                windows = open.copy();
                windows.fixAll(cycles);
                if (!place(node, windows)) {
                    continue;
                }
            }
            windows.fix(node, cycles[node.index()]);
        }
        return schedule();
    }

    /** Keeps each op at its cycle in a longer schedule or soon after, so that only that one's tail and head overlap. */
    @Nullable
    ModuloSchedule wrap(int[] unwrapped) {
        clear();
        IssueWindows windows = open.copy();
        for (ScheduleNode node : graph.nodes().toSortedListBy(node -> unwrapped[node.index()])) {
            int cycle = Math.max(windows.early(node), Math.min(unwrapped[node.index()], windows.late(node)));
            if (!placeBetween(node, cycle, windows.late(node))) {
                return null;
            }
            windows.fix(node, cycles[node.index()]);
        }
        return schedule();
    }

    private ModuloSchedule schedule() {
        int first = Arrays.stream(cycles).min().orElseThrow();
        return new ModuloSchedule(
                graph, interval, IntLists.immutable.ofAll(Arrays.stream(cycles).map(cycle -> cycle - first)));
    }

    /** Takes out a packet in which the op could have been, and at times the ops that hem it in. */
    private void makeRoom(ScheduleNode node, IssueWindows windows) {
        int cycle = windows.early(node) + random.nextInt(windows.late(node) - windows.early(node) + 1);
        List.copyOf(rows.get(cycle % interval)).forEach(this::remove);
        if (random.nextBoolean()) {
            node.in().forEach(edge -> remove(edge.from()));
            node.out().forEach(edge -> remove(edge.to()));
        }
    }

    private void remove(ScheduleNode node) {
        if (cycles[node.index()] != UNPLACED) {
            rows.get(cycles[node.index()] % interval).remove(node);
            cycles[node.index()] = UNPLACED;
        }
    }

    private @Nullable ScheduleNode mostUrgent(IssueWindows windows) {
        ScheduleNode best = null;
        double least = Double.MAX_VALUE;
        for (ScheduleNode node : graph.nodes()) {
            double room = (windows.late(node) - windows.early(node) + 1) / urgency[node.index()];
            if (cycles[node.index()] == UNPLACED && room < least) {
                best = node;
                least = room;
            }
        }
        return best;
    }

    private boolean place(ScheduleNode node, IssueWindows windows) {
        int width = Math.min(windows.late(node) - windows.early(node) + 1, interval + 2);
        boolean upward = prefersLate(node) ^ (attempts > 1 && isUnlikely());
        int skipped = attempts > 1 && isUnlikely() ? 1 + random.nextInt(2) : 0;
        for (int tried = 0; tried < width; tried++) {
            int offset = (tried + skipped) % width;
            if (tryAt(node, upward ? windows.late(node) - offset : windows.early(node) + offset)) {
                return true;
            }
        }
        cycles[node.index()] = UNPLACED;
        return false;
    }

    private boolean tryAt(ScheduleNode node, int cycle) {
        cycles[node.index()] = cycle;
        return keepsLatencies(node.in()) && keepsLatencies(node.out()) && joinRow(node);
    }

    private boolean isUnlikely() {
        return random.nextInt(2 + cycles.length / 3) == 0;
    }

    /** An op whose result is awaited, and whose inputs are not yet placed, keeps values short-lived by coming late. */
    private boolean prefersLate(ScheduleNode node) {
        int balance = 0;
        for (ScheduleNode.Edge edge : node.out()) {
            balance += edge.carriesValue() && cycles[edge.to().index()] != UNPLACED ? 1 : 0;
        }
        for (ScheduleNode.Edge edge : node.in()) {
            balance -= edge.carriesValue() && cycles[edge.from().index()] != UNPLACED ? 1 : 0;
        }
        return balance > 0;
    }

    private boolean keepsLatencies(List<ScheduleNode.Edge> edges) {
        for (ScheduleNode.Edge edge : edges) {
            if (isPlaced(edge) && !edge.allows(packetsApart(edge))) {
                return false;
            }
        }
        return true;
    }

    private boolean isPlaced(ScheduleNode.Edge edge) {
        return cycles[edge.from().index()] != UNPLACED && cycles[edge.to().index()] != UNPLACED;
    }

    private int packetsApart(ScheduleNode.Edge edge) {
        return cycles[edge.to().index()]
                + edge.distance() * interval
                - cycles[edge.from().index()];
    }

    private boolean joinRow(ScheduleNode node) {
        List<ScheduleNode> row = rows.get(cycles[node.index()] % interval);
        int place = 0;
        while (place < row.size() && comesBefore(row.get(place), node)) {
            place++;
        }
        row.add(place, node);
        List<Op> ops = new ArrayList<>(row.size());
        boolean loadDies = false;
        for (ScheduleNode member : row) {
            ops.add(graph.rotation().body(-cycles[member.index()] / interval).get(member.index()));
            loadDies |= member.loadsVector()
                    && !member.escapes()
                    && member.readers().stream().allMatch(edge -> isPlaced(edge) && packetsApart(edge) == 0);
        }
        boolean fits = former.form(ops, loadDies) != null;
        if (!fits) {
            row.remove(place);
        }
        return fits;
    }

    private boolean comesBefore(ScheduleNode one, ScheduleNode other) {
        return cycles[one.index()] != cycles[other.index()]
                ? cycles[one.index()] > cycles[other.index()]
                : one.index() < other.index();
    }
}
