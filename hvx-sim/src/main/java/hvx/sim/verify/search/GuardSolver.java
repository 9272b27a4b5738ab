package hvx.sim.verify.search;

import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.feedback.ComparedPair;
import hvx.sim.verify.feedback.ComparedPair.Order;
import hvx.sim.verify.feedback.ComparisonLog.Detail;
import hvx.sim.verify.search.GuardProgress.Goal;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;

/**
 * Steers a trial past the {@link GuardBranches} that turned it away, one input at a time. Fields that are tied to each other
 * can only move together. So where no move makes {@link GuardProgress}, it makes one that breaks an earlier check, and leaves
 * that input alone while it mends the rest.
 */
final class GuardSolver {
    private static final int RUNS_PER_TRIAL = 5;
    private static final int SPARE_RUNS = 1500;
    private static final int MOST_FAILURES = 6;
    private static final int MOST_GOALS = 4;
    private static final int MOST_INPUTS = 8;
    /** How many broken checks may wait to be mended at once. */
    private static final int MOST_SETBACKS = 2;

    private static final int POINTER_STEP = 128;

    private record Move(TrialInput input, GuardProgress result) {}

    private final GuardBranches guards;
    private final TrialRunner runner;
    private final StepLimit stepLimit;
    private TrialBudget budget;
    private boolean hasPassed;
    private boolean hasRepaired;
    private int failures;

    GuardSolver(GuardBranches guards, TrialRunner runner, StepLimit stepLimit, Settings settings) {
        this.guards = guards;
        this.runner = runner;
        this.stepLimit = stepLimit;
        this.budget = new TrialBudget(
                (double) RUNS_PER_TRIAL * settings.trials() + SPARE_RUNS,
                (settings.trials() / 4.0 + MOST_FAILURES) * stepLimit.steps());
    }

    /** Gives it a new budget, for so many trials that may each need steering. */
    void allow(long trials) {
        budget = new TrialBudget(2.0 * trials, trials / 16.0 * stepLimit.steps());
    }

    /** Whether the trial ended without doing the work. */
    boolean rejects(Probe probe) {
        boolean didWork = guards.didWork(probe);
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

    /** What a pass should admit to. Some code is dead, so it is no doubt. */
    Optional<String> note() {
        return isWorkReached()
                ? Optional.empty()
                : Optional.of("no trial reached the input's work at " + guards.where());
    }

    boolean isWorthTrying() {
        return (hasRepaired || failures < MOST_FAILURES) && !budget.isSpent();
    }

    /**
     * A trial like the planned one that gets past the guards, though it may then be too long.
     *
     * @param novel inputs that are changed only if nothing else helps, since they are what the trial is for
     */
    Optional<Probe> repair(TrialPlan rejected, List<TrialInput> fixed, List<TrialInput> novel) {
        List<TrialInput> both = Stream.concat(fixed.stream(), novel.stream()).toList();
        Optional<GuardProgress> reached = isWorthTrying() ? watch(rejected).map(guards::progress) : Optional.empty();
        while (reached.isPresent() && !reached.get().isComplete()) {
            GuardProgress current = reached.get();
            reached = improve(current, both, MOST_SETBACKS)
                    .or(() -> novel.isEmpty() ? Optional.empty() : improve(current, fixed, MOST_SETBACKS));
        }
        boolean works = reached.filter(end -> guards.didWork(end.probe())).isPresent();
        failures += works ? 0 : 1;
        hasRepaired |= works;
        hasPassed |= works;
        return reached.map(GuardProgress::probe);
    }

    private Optional<GuardProgress> improve(GuardProgress current, List<TrialInput> fixed, int setbacks) {
        List<Move> setBack = new ArrayList<>();
        for (Goal goal :
                current.unmet().subList(0, Math.min(MOST_GOALS, current.unmet().size()))) {
            for (TrialInput input : inputs(current.probe(), goal)) {
                Optional<GuardProgress> result =
                        fixed.stream().anyMatch(input::isSameAs) ? Optional.empty() : move(current, input, goal);
                if (result.filter(current::isBehind).isPresent()) {
                    return result;
                }
                result.ifPresent(found -> setBack.add(new Move(input, found)));
            }
        }
        for (Move move : setbacks == 0 ? List.<Move>of() : setBack) {
            List<TrialInput> kept =
                    Stream.concat(fixed.stream(), Stream.of(move.input())).toList();
            Optional<GuardProgress> mended = Optional.of(move.result());
            while (mended.isPresent() && !current.isBehind(mended.get())) {
                mended = improve(mended.get(), kept, setbacks - 1);
            }
            if (mended.isPresent()) {
                return mended;
            }
        }
        return Optional.empty();
    }

    /** A trial that meets the goal, or else one that may well do so and is stopped by an earlier guard. */
    private Optional<GuardProgress> move(GuardProgress current, TrialInput input, Goal goal) {
        Probe base = current.probe();
        Probe best = new BoundarySearch(base, input, goal.slot(), this::watch)
                .search(input.isPointer() ? POINTER_STEP : 1, goal::isMetBy)
                .best();
        Optional<Probe> found = goal.isMetIn(best)
                ? Optional.of(best)
                : watch(base, input.with(guess(base, input, goal)))
                        .filter(probe -> probe.comparisons().at(goal.slot()).isEmpty());
        Optional<GuardProgress> first = found.map(guards::progress);
        if (first.isEmpty() || current.isBehind(first.get())) {
            return first;
        }
        // A remainder has many roots, and an earlier check may want a larger one.
        long root = found.get().own(input).orElse(input).value();
        return periods(goal)
                .mapToObj(period -> watch(base, input.with(root + period)))
                .flatMap(Optional::stream)
                .map(guards::progress)
                .filter(current::isBehind)
                .findFirst()
                .or(() -> first);
    }

    /** The value that meets the goal if the input is a term of one operand. */
    private static long guess(Probe base, TrialInput input, Goal goal) {
        ComparedPair seen = base.comparisons().at(goal.slot()).orElseThrow();
        long past = goal.orders().contains(Order.EQUAL) ? 0 : goal.orders().contains(Order.ABOVE) ? 1 : -1;
        boolean isRight = input.value() == seen.right()
                || GuardConditions.sources(goal.comparison().operand(1)).contains(input.source());
        return input.value() + (isRight ? -1 : 1) * (past - seen.bitGap());
    }

    private static LongStream periods(Goal goal) {
        return GuardConditions.sources(goal.comparison().operand(0)).stream()
                .flatMapToLong(each -> each instanceof Constant.Int number && number.value() > 0
                        ? LongStream.of(number.value() + 1, number.value())
                        : LongStream.empty())
                .limit(MOST_GOALS);
    }

    /** The latest first. Unoptimized code and helpers hide where a value came from, so one that looks the same counts too. */
    private static List<TrialInput> inputs(Probe probe, Goal goal) {
        Set<Value> sources = GuardConditions.sources(goal.comparison());
        ComparedPair seen = probe.comparisons().at(goal.slot()).orElseThrow();
        List<TrialInput> all = Lists.mutable.withAll(probe.trial().inputs()).reverseThis();
        return all.stream()
                .filter(input -> sources.contains(input.source())
                        || all.stream().noneMatch(other -> sources.contains(other.source())))
                .sorted(Comparator.comparing(input -> input.value() != seen.left() && input.value() != seen.right()))
                .limit(MOST_INPUTS)
                .toList();
    }

    private Optional<Probe> watch(Probe base, TrialInput changed) {
        return changed.admits(changed.value()) ? watch(base.plan().pinning(changed)) : Optional.empty();
    }

    private Optional<Probe> watch(TrialPlan plan) {
        List<Probe> probes = budget.isSpent()
                ? List.of()
                : runner.run(List.of(plan), stepLimit.steps(), Detail.OPERANDS_AND_BRANCHES);
        probes.forEach(budget::charge);
        return probes.stream().findFirst();
    }
}
