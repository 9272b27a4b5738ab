package hvx.sim.verify.search;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.verify.candidate.Attempt;
import hvx.sim.verify.candidate.CandidateCode;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.candidate.TrialExecutor;
import hvx.sim.verify.candidate.VectorLoop;
import hvx.sim.verify.feedback.ComparisonLog.Detail;
import hvx.sim.verify.trial.CodeConstants;
import hvx.sim.verify.trial.Example;
import hvx.sim.verify.trial.Factors;
import hvx.sim.verify.trial.GlobalValues;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Checks one function, and gives the verdict. Random trials come first: they find most faults, and calls that work.
 * Aimed trials then start from those calls, at each comparison and at each value in turn.
 */
public final class FunctionCheck {
    private static final int ATTEMPTS_PER_TRIAL = 10;
    private static final int SPARE_ATTEMPTS = 200;
    /** How many times the trials asked for are spent on loops that have yet to be reached. */
    private static final int OVERTIME = 3;

    private static final int SPARE_TRIALS = 100;
    /** The search learns only between rounds, so they start small and grow by one for this many agreements. */
    private static final int AGREEMENTS_PER_SEAT = 5;

    private static final int LARGEST_ROUND = 64;
    private static final int MOST_STRETCHES = 12;
    private static final long EXAMPLE_STEPS = 100_000_000;

    private final Settings settings;
    private final long trials;
    private final Factors factors;
    private final RandomSearch search;
    private final Coverage coverage;
    private final StepLimit stepLimit;
    private final TrialRunner runner;
    private final GuardSolver guards;
    private final StartingPoints starts;
    /** These four count random trials only. */
    private int compared;

    private int rejected;
    private int discarded;
    private int unfinished;

    private int repairs;
    private Optional<Probe> longest = Optional.empty();

    public FunctionCheck(
            Function function,
            Map<Argument, StridedRange> bounds,
            CandidateCode candidate,
            GlobalValues variables,
            TrialExecutor.Pool executors,
            Settings settings) {
        this.settings = settings;
        this.trials = settings.trials();
        this.factors = new Factors(
                function,
                bounds,
                settings.spare().scratchArguments(function),
                CodeConstants.of(function).with(candidate.constants(function)));
        this.search = new RandomSearch(settings.seed(), factors.constants);
        List<VectorLoop> loops = candidate.vectorLoops(function);
        this.coverage = new Coverage(loops);
        this.stepLimit = new StepLimit(settings.stepLimit(), trials, bounds.values());
        this.runner = new TrialRunner(function, executors, factors, variables, coverage);
        this.guards = new GuardSolver(new GuardBranches(function), runner, stepLimit, settings);
        this.starts = new StartingPoints(loops);
    }

    public Conclusion run() {
        drawUntil(() -> trials);
        if (!stepLimit.isExhausted()) {
            aim();
        }
        guards.allow(OVERTIME * trials + SPARE_TRIALS);
        drawUntil(this::overtime);
        stretch();
        MutableList<String> notes = Lists.mutable.empty();
        Optional<String> doubt = runner.tolerated().doubt(runner.agreed()).or(this::doubt);
        doubt.or(coverage::summary).or(guards::note).ifPresent(notes::add);
        notes.addAll(runner.tolerated().notes());
        return runner.ending()
                .orElse(runner.verdict(doubt.isPresent() ? Conclusion.Kind.UNDECIDED : Conclusion.Kind.SAME, notes));
    }

    /** The difference that one call shows, if it shows one. It may be a long one. */
    public Optional<List<String>> replay(Example example) {
        return runner.replay(example, factors.planOf(example), Math.max(settings.stepLimit(), EXAMPLE_STEPS));
    }

    private void drawUntil(LongSupplier wanted) {
        while (runner.ending().isEmpty() && !hasGivenUp() && compared < wanted.getAsLong()) {
            long seats = Math.min(LARGEST_ROUND, 1 + compared / AGREEMENTS_PER_SEAT);
            List<TrialPlan> plans = Stream.generate(search::next)
                    .limit(Math.min(wanted.getAsLong() - compared, seats))
                    .toList();
            runner.run(plans, stepLimit.steps(), Detail.NOTHING).forEach(this::learn);
        }
    }

    private void aim() {
        SplittableRandom random = new SplittableRandom(settings.seed());
        Prober prober = new Prober(runner, stepLimit, guards, settings, this::keepIfNew);
        new ComparisonSearch(prober, random).run(starts.choose());
        List<Probe> best = starts.choose();
        if (!best.isEmpty()) {
            new Sweeps(prober, factors, best.get(0), random).run(best.get(Math.min(1, best.size() - 1)));
        }
    }

    /** A loop that only long runs reach lies in the narrow band below the step limit, which random counts miss. */
    private void stretch() {
        for (int round = 0; round < MOST_STRETCHES && coverage.shortfall().isPresent(); round++) {
            Optional<Probe> before = longest;
            List<TrialPlan> longer = before.stream()
                    .flatMap(base -> base.trial().inputs().stream()
                            .filter(TrialInput::isCount)
                            .limit(MOST_STRETCHES)
                            .map(count -> count.with((count.value() * 3 / 2 + 3) & -4))
                            .filter(count -> count.admits(count.value()))
                            .map(base.plan()::pinning))
                    .toList();
            if (runner.ending().isEmpty()) {
                runner.run(longer, settings.stepLimit(), Detail.NOTHING).forEach(this::noteLength);
            }
            if (longest.equals(before)) {
                return;
            }
        }
    }

    private void noteLength(Probe probe) {
        if (probe.comparedAnything()
                && probe.steps() > longest.map(Probe::steps).orElse(0L)) {
            longest = Optional.of(probe);
        }
    }

    private boolean hasGivenUp() {
        return discarded >= ATTEMPTS_PER_TRIAL * trials + SPARE_ATTEMPTS
                || unfinished >= trials
                || stepLimit.isExhausted();
    }

    private long overtime() {
        if (runner.obstacle().isPresent()) {
            return trials;
        }
        return doubt().isPresent()
                ? OVERTIME * trials + SPARE_TRIALS
                : coverage.wantsMore() ? OVERTIME * trials : trials;
    }

    private Optional<String> doubt() {
        return runner.obstacle()
                .or(() -> search.hasWorkingCall() ? coverage.shortfall() : Optional.of(runner.whyNothingWasCompared()));
    }

    private void learn(Probe probe) {
        if (probe.attempt() instanceof Attempt.Discarded attempt) {
            unfinished += attempt.kind() == Halt.Kind.UNSUPPORTED ? 1 : 0;
            discarded += attempt.kind() == Halt.Kind.UNSUPPORTED ? 0 : 1;
            blame(probe);
            return;
        }
        compared++;
        boolean isRejected = guards.rejects(probe);
        rejected += isRejected ? 1 : 0;
        if (isRejected && 2 * rejected > compared + 2 && guards.isWorthTrying()) {
            repair(probe);
        }
        if (isRejected && guards.hasRepaired()) {
            search.wasRejected(probe.plan());
            starts.add(probe);
        } else {
            keep(probe);
        }
    }

    /** Until one has worked, most repairs start afresh: a wild trial has more wrong with it than its guards say. */
    private void repair(Probe probe) {
        boolean isFirst = !guards.hasPassed();
        Optional<Probe> repaired = guards.hasRepaired() || rejected % 3 == 2
                ? guards.repair(probe.plan().copy(), List.of(), guards.hasRepaired() ? probe.novelInputs() : List.of())
                : guards.repair(search.plain(repairs++), List.of(), List.of());
        repaired.ifPresent(found -> adopt(found, isFirst));
    }

    private void adopt(Probe repaired, boolean isFirst) {
        if (!repaired.agreed()) {
            blame(repaired);
            return;
        } else if (isFirst && repaired.comparedAnything()) {
            search.forget();
        }
        keep(repaired);
    }

    private void blame(Probe probe) {
        if (probe.wasTooLong()) {
            search.wasEndless(probe.plan());
            stepLimit.ranOut(search.hasWorkingCall() && coverage.shortfall().isEmpty() && guards.isWorkReached());
        } else {
            search.wasUndefined(probe.plan());
        }
    }

    private void keepIfNew(Probe probe) {
        if (probe.reachedNewCode()) {
            keep(probe);
        }
    }

    private void keep(Probe probe) {
        starts.add(probe);
        noteLength(probe);
        if (probe.comparedAnything()) {
            search.worked(probe.plan(), probe.reachedNewCode());
        }
    }
}
