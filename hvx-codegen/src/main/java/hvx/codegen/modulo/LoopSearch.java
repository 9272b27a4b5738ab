package hvx.codegen.modulo;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Op;
import hvx.codegen.schedule.ListScheduler.Issue;
import hvx.codegen.schedule.LoopTiming;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.Pressure;
import hvx.codegen.schedule.ScheduleNode;
import hvx.core.loop.LoopFacts;
import hvx.core.timing.Demand;
import hvx.core.timing.Latency;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.jspecify.annotations.Nullable;

/** Chooses how to run a counted one-block loop: in how many stages and copies, and at what interval. */
final class LoopSearch {
    static final int MOST_COPIES = 4;
    private static final int MOST_STAGES = 6;
    /** The share of its cycles that it must be possible to save, for more copies of a loop to be worth a search. */
    private static final double WORTHWHILE = 1.0 / 8;
    /** Loops of more ops are not unrolled, get no splits, and are searched more coarsely. */
    private static final int SHORT = 48;
    /** Ops placed for each interval and number of stages, over all attempts. */
    private static final int EFFORT = 100;

    private static final int MOST_ATTEMPTS = 5;

    /** The cycles that an iteration loses for each vector that allocation must spill. */
    private static final double SPILL = 2;

    /** The units that are live at the top of the loop and after it, and how often it is expected to run. */
    record Setting(IntPredicate isLiveIn, IntPredicate isLiveAfter, int trips, LoopFacts facts) {
        /** Whether the loop is known to fill such a pipeline, and to leave the same trips over each time. */
        boolean suits(int stages, int copies) {
            return facts.leastTrips() >= stages - 1 + copies && facts.multiple() % copies == 0;
        }
    }

    private final MachineModel model;
    private final List<Op> body;

    private final Setting setting;
    private final List<Issue> listed;
    private final int listedCycles;
    private final LoopGraph plain;
    private final int leastInterval;
    private final KernelRegisters registers;

    private @Nullable ModuloSchedule rolled;
    private @Nullable ModuloSchedule overlapped;
    private int rolledCycles;
    private double leastCost;

    private LoopSearch(MachineModel model, List<Op> body, Setting setting, List<Issue> listed) {
        this.model = model;
        this.body = body;
        this.setting = setting;
        this.listed = listed;
        this.plain = graph(Rotation.none(model.function(), body));
        this.listedCycles = new LoopTiming(model.bypasses()).cycles(listed);
        this.rolledCycles = listedCycles;
        this.registers = new KernelRegisters(inOrder(listed));
        this.leastInterval = leastInterval(plain);
    }

    /** Runs the search, given the list scheduler's packets for the body and the terminator. */
    static LoopSearch of(MachineModel model, List<Op> body, Setting setting, List<Issue> listed) {
        LoopSearch search = new LoopSearch(model, body, setting, listed);
        search.findRolled();
        search.rolledCycles += search.plain.collisions().isEmpty() ? 0 : Latency.VECTOR_STORE_TO_LOAD;
        search.leastCost =
                (double) setting.trips() * (search.rolledCycles + SPILL * KernelRegisters.spills(inOrder(listed)));
        if (body.size() > SHORT) {
            search.findSwept();
        }
        if (body.size() <= SHORT || !search.isNearBound()) {
            search.findWrapped();
            search.findPlaced();
        }
        if (body.size() <= SHORT) {
            search.findSwept();
        }
        return search;
    }

    private static List<Op> inOrder(List<Issue> listed) {
        return listed.stream()
                .flatMap(issue -> issue.nodes().stream())
                .map(ScheduleNode::op)
                .toList();
    }

    private boolean isNearBound() {
        return interval() <= plain.demand().packets() + interval() / 12;
    }

    /** Schedules as if registers were no object, and then adds the copies and the reloads that this needs. */
    private void findSwept() {
        if (cost(plain.demand().packets(), 2, 1) >= leastCost) {
            return;
        }
        LoopGraph roomy = graph(Rotation.roomy(model.function(), body, MOST_STAGES, setting.isLiveIn()))
                .avoidingCollisions();
        int step = 0;
        int tooShort = leastInterval(roomy) - 1;
        for (int interval = tooShort + 1; cost(interval, 2, 1) < leastCost; interval += step) {
            step += step < 2 ? 1 + interval / 40 : step / 2;
            tooShort = sweepsAt(roomy, interval) ? tooShort : interval;
        }
        // The steps may have passed over the least interval that has a schedule.
        for (int passed = interval() - 1; passed >= Math.max(leastInterval, interval() - 2); passed--) {
            if (passed != tooShort) {
                sweepsAt(roomy, passed);
            }
        }
    }

    /** Returns whether any sweep gave a schedule that fits the registers. */
    private boolean sweepsAt(LoopGraph roomy, int interval) {
        IssueWindows windows = IssueWindows.of(roomy.nodes(), interval, MOST_STAGES);
        boolean fits = false;
        for (ModuloPlacer.Sweep order : ModuloPlacer.Sweep.values()) {
            if (windows == null || cost(interval, windows.fewestStages(), 1) >= leastCost) {
                break;
            }
            ModuloSchedule swept = new ModuloPlacer(roomy, model.former(), interval, windows).sweep(order);
            ModuloSchedule found =
                    swept == null || cost(interval, swept.stages(), 1) >= leastCost ? null : inRegisters(swept);
            if (found != null && fitsRegisters(found)) {
                keepIfBest(found);
                fits = true;
            }
        }
        return fits;
    }

    private @Nullable ModuloSchedule inRegisters(ModuloSchedule swept) {
        LifetimeCopies copies = LifetimeCopies.neededBy(swept, body);
        ModuloSchedule found = copies.dropHiddenBits(body, model.function().target())
                ? null
                : resume(swept, copies.applyTo(model.function(), body, setting.isLiveIn()));
        int spills = found == null ? 0 : KernelRegisters.vectors(kernel(found)) - Pressure.capacity(Pressure.VECTORS);
        RevisedBody reloading = found == null || spills <= 0 ? null : Reloads.of(found, spills + 1, model.function());
        return reloading == null ? found : resume(requireNonNull(found), reloading);
    }

    private @Nullable ModuloSchedule resume(ModuloSchedule before, RevisedBody revised) {
        if (LoopGraph.demand(revised.ops(), model.cpu()).packets() > before.interval()) {
            return null;
        }
        LoopGraph graph = graph(revised.rotation(model.function())).avoidingCollisions();
        // A new op may have to come before the first.
        int lead = before.interval();
        IssueWindows windows = IssueWindows.of(graph.nodes(), before.interval(), before.stages() + 2);
        return windows == null
                ? null
                : new ModuloPlacer(graph, model.former(), before.interval(), windows)
                        .resume(revised.cycles()
                                .collectInt(cycle -> cycle < 0 ? cycle : cycle + lead, IntLists.mutable.empty()));
    }

    private void findPlaced() {
        findOverlapped(plain.rotation());
        if (body.size() <= SHORT && plain.demand().packets() < interval()) {
            findWithCopies(graph(Rotation.roomy(model.function(), body, 2, setting.isLiveIn())));
        }
        for (int copies = 2; copies <= MOST_COPIES && isWorthUnrolling(); copies *= 2) {
            Rotation rotation = Rotation.of(model.function(), body, copies, setting.isLiveIn());
            if (rotation != null && !rotation.body(0).isEmpty()) {
                findOverlapped(rotation);
            }
        }
    }

    /** A schedule of one stage that beats the list scheduler's, if one was found. */
    @Nullable
    ModuloSchedule rolled() {
        return rolled;
    }

    /** A schedule that needs code around its kernel, if one is worth that. */
    @Nullable
    ModuloSchedule overlapped() {
        return overlapped;
    }

    /** The cycles of an iteration in the best schedule. */
    int interval() {
        return overlapped == null ? rolledCycles : overlapped.interval();
    }

    private LoopGraph graph(Rotation rotation) {
        return new LoopGraph(model, rotation, setting.isLiveAfter(), true);
    }

    private int leastInterval(LoopGraph graph) {
        int resources = Math.max(1, graph.demand().packets());
        return IssueWindows.leastInterval(graph.nodes(), resources, rolledCycles);
    }

    /** Long loops with few registers to spare gain most surely from overlapping just their ends. */
    private void findWrapped() {
        int[] cycles = new int[body.size() + 1];
        listed.forEach(issue -> issue.nodes().forEach(node -> cycles[node.index()] = issue.cycle()));
        int failures = 0;
        int longest = Math.min(listedCycles, (int) Math.ceil(leastCost / setting.trips()) - 1);
        for (int interval = longest; interval >= leastInterval && failures < 3; interval -= 1 + interval / 24) {
            IssueWindows windows = IssueWindows.of(plain.nodes(), interval, 2);
            ModuloSchedule found =
                    windows == null ? null : new ModuloPlacer(plain, model.former(), interval, windows).wrap(cycles);
            if (found != null && fitsRegisters(found)) {
                keepIfBest(found);
            } else {
                failures++;
            }
        }
    }

    private void findRolled() {
        for (int interval = rolledCycles - 1; interval >= leastInterval && body.size() <= SHORT; interval--) {
            ModuloSchedule found = place(plain, interval, 1);
            if (found == null) {
                return;
            }
            rolled = found;
            rolledCycles = interval;
        }
    }

    /** Tries the few copies that let values live as long as they would with twice the registers. */
    private void findWithCopies(LoopGraph roomy) {
        Demand demand = plain.demand();
        for (int interval = Math.max(demand.plus(Demand.SCALAR).packets(), leastInterval(roomy));
                interval < interval();
                interval += 1 + interval / 8) {
            IssueWindows widest = IssueWindows.of(roomy.nodes(), interval, MOST_STAGES);
            int fewest = widest == null ? MOST_STAGES : widest.fewestStages();
            for (int stages = fewest; stages < Math.min(MOST_STAGES, fewest + 2) && interval < interval(); stages++) {
                LifetimeCopies splits = fewestCopies(roomy, interval, stages);
                if (splits != null
                        && !splits.dropHiddenBits(body, model.function().target())
                        && demand.plus(Demand.SCALAR.times(splits.slots())).packets() <= interval) {
                    findOverlapped(
                            graph(splits.applyTo(model.function(), body, setting.isLiveIn())
                                    .rotation(model.function())),
                            interval,
                            interval);
                }
            }
        }
    }

    private @Nullable LifetimeCopies fewestCopies(LoopGraph roomy, int interval, int stages) {
        IssueWindows windows = IssueWindows.of(roomy.nodes(), interval, stages);
        if (windows == null) {
            return null;
        }
        ModuloPlacer placer = new ModuloPlacer(roomy, model.former(), interval, windows);
        LifetimeCopies fewest = null;
        for (int left = 2 * attempts(roomy); left > 0 && (fewest == null || fewest.slots() > 1); left--) {
            ModuloSchedule found = placer.attempt();
            LifetimeCopies splits = found == null ? null : LifetimeCopies.neededBy(found, body);
            fewest = splits != null && (fewest == null || splits.slots() < fewest.slots()) ? splits : fewest;
        }
        return fewest;
    }

    private static int attempts(LoopGraph graph) {
        return Math.min(MOST_ATTEMPTS, 1 + EFFORT / graph.nodes().size());
    }

    private boolean isWorthUnrolling() {

        int least = LoopGraph.demand(body.stream().filter(op -> !op.isCopy()).toList(), model.cpu())
                .packets();
        return least <= (1 - WORTHWHILE) * interval() && body.size() <= SHORT;
    }

    private void findOverlapped(Rotation rotation) {
        if (plain.collisions().notEmpty()) {
            findOverlapped(graph(rotation).avoidingCollisions(), 1, Integer.MAX_VALUE);
        }
        findOverlapped(rotation.copies() == 1 ? plain : graph(rotation), 1, Integer.MAX_VALUE);
    }

    private void findOverlapped(LoopGraph graph, int shortest, int longest) {
        int interval = Math.max(shortest, graph.equals(plain) ? leastInterval : leastInterval(graph));
        int copies = graph.rotation().copies();
        for (;
                interval <= longest && cost(interval + interval / 24, 1, copies) < leastCost;
                interval += 1 + interval / 12) {
            IssueWindows widest = IssueWindows.of(graph.nodes(), interval, MOST_STAGES);
            int fewest = widest == null ? MOST_STAGES + 1 : widest.fewestStages();
            for (int stages = fewest;
                    stages <= Math.min(MOST_STAGES, fewest + (body.size() <= SHORT ? 2 : 1));
                    stages++) {
                ModuloSchedule found =
                        cost(interval, stages, copies) < leastCost ? place(graph, interval, stages) : null;
                if (found != null) {
                    keepIfBest(found);
                    return;
                }
            }
        }
    }

    private void keepIfBest(ModuloSchedule found) {
        // The prologue and the epilogue spill too, and have no free slots for it.
        int spilledRuns = setting.trips() + 2 * (found.stages() - 1);
        double cost = cost(found.interval(), found.stages(), found.copies())
                + spilledRuns * SPILL * KernelRegisters.spills(kernel(found))
                + (found.collides() ? setting.trips() * Latency.VECTOR_STORE_TO_LOAD : 0);
        if (cost < leastCost) {
            leastCost = cost;
            overlapped = found;
        }
    }

    /** Cycles for the whole loop: the kernel, about half speed in the ramps, the guard, and the trips left over. */
    private double cost(int interval, int stages, int copies) {
        if (setting.trips() < stages - 1 + copies) {
            return Double.MAX_VALUE;
        } else if (setting.suits(stages, copies)) {
            return (setting.trips() + 0.75 * (stages - 1)) * interval;
        }
        double guard = stages <= 2 && copies == 1 ? 0 : 1.5;
        double leftOver = copies == 1 ? 0 : 2 + (copies - 1) / 2.0 * (rolledCycles - interval + 1);
        return (setting.trips() + 0.75 * (stages - 1)) * interval + guard + leftOver;
    }

    private @Nullable ModuloSchedule place(LoopGraph graph, int interval, int stages) {
        IssueWindows windows = IssueWindows.of(graph.nodes(), interval, stages);
        if (windows == null) {
            return null;
        }
        ModuloPlacer placer = new ModuloPlacer(graph, model.former(), interval, windows);
        for (int left = attempts(graph); left > 0; left--) {
            ModuloSchedule found = placer.attempt();
            if (found != null && fitsRegisters(found)) {
                return found;
            }
        }
        return null;
    }

    private boolean fitsRegisters(ModuloSchedule schedule) {
        return registers.hold(kernel(schedule));
    }

    private List<Op> kernel(ModuloSchedule schedule) {
        return ExpandedLoop.of(schedule, 0, model.bypasses().pointers()).kernel();
    }
}
