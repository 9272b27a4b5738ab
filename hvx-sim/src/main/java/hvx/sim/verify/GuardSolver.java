package hvx.sim.verify;

import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.sim.verify.feedback.Comparisons;
import hvx.sim.verify.feedback.Comparisons.Site;
import hvx.sim.verify.feedback.Comparisons.Slot;
import hvx.sim.verify.feedback.Comparisons.Turn;
import hvx.sim.verify.feedback.Operands;
import hvx.sim.verify.feedback.Operands.Order;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;

/**
 * Steers a trial past the {@link Guards} that turned it away, one input at a time. A move is good if the run then gets
 * further, or fails fewer comparisons of the same guard. Fields that are tied to each other can only move together, so
 * where no move is good it makes one that breaks an earlier check, and leaves that input alone while it mends the rest.
 */
final class GuardSolver {
    private static final int RUNS_PER_TRIAL = 30;
    private static final int SPARE_RUNS = 1500;
    private static final int MOST_MOVES = 400;
    private static final int MOST_SETBACKS = 12;
    private static final int MOST_FAILURES = 8;
    private static final int MOST_GOALS = 4;
    private static final int MOST_INPUTS = 10;
    private static final int RESTING = 4;
    private static final int POINTER_STEP = 128;

    /** How a lane of a comparison should stand. */
    private record Goal(Slot slot, Set<Order> orders) {
        boolean isMetBy(Operands seen) {
            return orders.contains(seen.order());
        }
    }

    /** How far a run got: how many branches it passed, and what the guard that then stopped it still wants. */
    private record Standing(Probe probe, int passed, List<Goal> unmet) {
        static final Comparator<Standing> ORDER = Comparator.comparingInt(Standing::passed)
                .thenComparingInt(each -> -each.unmet().size());
    }

    private record Move(Input input, Standing result) {}

    private final Guards guards;
    private final TrialRunner runner;
    private final Patience patience;
    private final Budget budget;
    private final Map<Instruction, Map<Site, Set<Order>>> demands = new HashMap<>();
    private boolean hasPassed;
    private boolean hasRepaired;
    private int failures;
    private int blindMoves;

    GuardSolver(Guards guards, TrialRunner runner, Patience patience, Settings settings) {
        this.guards = guards;
        this.runner = runner;
        this.patience = patience;
        this.budget = new Budget(
                (double) RUNS_PER_TRIAL * settings.trials() + SPARE_RUNS,
                (settings.trials() / 2.0 + MOST_FAILURES) * patience.steps());
    }

    /** Whether the trial ended without doing the work. */
    boolean rejects(Probe probe) {
        boolean didWork = probe.agreement()
                .filter(agreed -> guards.didWork(agreed.inputVisits()))
                .isPresent();
        hasPassed |= didWork;
        return guards.hasWork() && probe.agreed() && !didWork;
    }

    boolean hasPassed() {
        return hasPassed;
    }

    boolean hasRepaired() {
        return hasRepaired;
    }

    boolean isWorkReached() {
        return hasPassed || !guards.hasWork();
    }

    /** A trial like this one that gets past the guards, though it may then be undefined or too long. */
    Optional<Probe> repair(Probe rejected, Optional<Input> fixed) {
        if (!hasRepaired && failures >= MOST_FAILURES) {
            return Optional.empty();
        }
        Optional<Probe> repaired = (rejected.trial().comparisons.isPresent()
                        ? Optional.of(rejected)
                        : watch(rejected.plan().copy()))
                .flatMap(start -> climb(standing(start), fixed));
        failures += repaired.isEmpty() ? 1 : 0;
        hasRepaired |=
                repaired.filter(probe -> !rejects(probe) && probe.agreed()).isPresent();
        return repaired;
    }

    private Optional<Probe> climb(Standing start, Optional<Input> fixed) {
        Deque<Input> resting = new ArrayDeque<>();
        Standing current = start;
        int setbacks = 0;
        for (int moves = 0; current.passed() != Integer.MAX_VALUE; moves++) {
            List<Input> barred = Stream.concat(fixed.stream(), resting.stream()).toList();
            Optional<Move> move = bestMove(current, barred);
            if (move.isEmpty() || moves == MOST_MOVES || setbacks > MOST_SETBACKS) {
                return Optional.empty();
            } else if (Standing.ORDER.compare(move.get().result(), current) <= 0) {
                setbacks++;
                resting.add(move.get().input());
                if (resting.size() > RESTING) {
                    resting.poll();
                }
            }
            current = move.get().result();
        }
        return Optional.of(current.probe());
    }

    /** The first good move, or else the least bad. */
    private Optional<Move> bestMove(Standing current, List<Input> barred) {
        List<Move> bad = new ArrayList<>();
        for (Goal goal : goals(current)) {
            for (Input input : inputs(current.probe(), goal)) {
                Optional<Move> move = barred.stream().anyMatch(input::isSameAs)
                        ? Optional.empty()
                        : attempt(current.probe(), input, goal).map(probe -> new Move(input, standing(probe)));
                if (move.filter(each -> Standing.ORDER.compare(each.result(), current) > 0)
                        .isPresent()) {
                    return move;
                } else if (current.unmet().contains(goal)) {
                    move.ifPresent(bad::add);
                }
            }
        }
        return bad.stream().max(Comparator.comparing(Move::result, Standing.ORDER));
    }

    /** A trial that meets the goal, or else one that may well do so and is stopped by an earlier guard. */
    private Optional<Probe> attempt(Probe base, Input input, Goal goal) {
        Approach approach = new Approach(base, input, goal.slot(), this::watch);
        Approach.Result result = approach.search(input.isPointer() ? POINTER_STEP : 1, goal::isMetBy);
        if (result.best().comparisons().at(goal.slot()).filter(goal::isMetBy).isPresent()) {
            return Optional.of(result.best());
        }
        Operands seen = base.comparisons().at(goal.slot()).orElseThrow();
        long past = goal.orders().contains(Order.EQUAL) ? 0 : goal.orders().contains(Order.ABOVE) ? 1 : -1;
        long change = past - seen.bitGap();
        boolean isRight = input.value() == seen.right() || (input.value() != seen.left() && ++blindMoves % 2 == 0);
        return watch(base, input.with(input.value() + (isRight ? -change : change)))
                .filter(probe -> probe.comparisons().at(goal.slot()).isEmpty());
    }

    /** Those of the guard itself. Its condition may hide an earlier branch, so then the latest comparisons, reversed. */
    private List<Goal> goals(Standing current) {
        Comparisons run = current.probe().comparisons();
        List<Goal> recent = new ArrayList<>();
        run.sites().forEach((site, series) -> {
            if (site.place() instanceof Instruction && series.time() <= current.passed()) {
                int last = series.lanes().size() - 1;
                Set<Order> others =
                        EnumSet.complementOf(EnumSet.of(series.lanes().get(last).order(), Order.UNORDERED));
                recent.add(0, new Goal(new Slot(site, last), others));
            }
        });
        return Stream.concat(
                        current.unmet().stream().limit(MOST_GOALS),
                        recent.stream().limit(MOST_GOALS))
                .toList();
    }

    /** The latest first. Unoptimized code and helpers hide where a value came from, so one that looks the same counts too. */
    private static List<Input> inputs(Probe probe, Goal goal) {
        Set<Local> sources = Demands.sources((Instruction) goal.slot().site().place());
        Operands seen = probe.comparisons().at(goal.slot()).orElseThrow();
        List<Input> all = Lists.mutable.withAll(probe.trial().inputs()).reverseThis();
        List<Input> direct =
                all.stream().filter(input -> sources.contains(input.source())).toList();
        Comparator<Input> alikeFirst =
                Comparator.comparing(input -> input.value() != seen.left() && input.value() != seen.right());
        return (direct.isEmpty() ? all : direct)
                .stream().sorted(alikeFirst).limit(MOST_INPUTS).toList();
    }

    private Standing standing(Probe probe) {
        Optional<Turn> failed = guards.failed(probe.comparisons());
        boolean didWork = probe.agreed() ? !rejects(probe) : probe.wasTooLong() && failed.isEmpty();
        if (didWork) {
            return new Standing(probe, Integer.MAX_VALUE, List.of());
        } else if (failed.isEmpty()) {
            return new Standing(probe, -1, List.of());
        }
        List<Goal> unmet = new ArrayList<>();
        demands.computeIfAbsent(failed.get().branch(), branch -> Demands.of(branch, guards::leadsToWork))
                .forEach((site, orders) -> {
                    Comparisons.Series series = probe.comparisons().sites().get(site);
                    for (int lane = 0; series != null && lane < series.lanes().size(); lane++) {
                        if (!orders.contains(series.lanes().get(lane).order())) {
                            unmet.add(new Goal(new Slot(site, lane), orders));
                        }
                    }
                });
        return new Standing(probe, failed.get().time(), unmet);
    }

    private Optional<Probe> watch(Probe base, Input changed) {
        return changed.admits(changed.value()) ? watch(base.plan().pinning(changed)) : Optional.empty();
    }

    private Optional<Probe> watch(Plan plan) {
        List<Probe> probes = budget.isSpent() ? List.of() : runner.run(List.of(plan), patience.steps(), true);
        probes.forEach(budget::charge);
        return probes.stream().findFirst();
    }
}
