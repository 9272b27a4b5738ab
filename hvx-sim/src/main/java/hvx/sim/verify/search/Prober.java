package hvx.sim.verify.search;

import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.feedback.ComparisonLog.Detail;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs aimed trials within a budget. Where the input's checks turn one away, it is steered past them. */
final class Prober {
    /** With fewer random trials than this the caller is in a hurry, and gets fewer aimed ones than in proportion. */
    private static final double THOROUGH = 200;

    private static final int RUNS = 1600;
    private static final int SPARE_STEPS = 400_000;
    private static final double MARGIN = 1.25;

    private final TrialRunner runner;
    private final StepLimit limit;
    private final GuardSolver guards;
    private final Consumer<Probe> listener;
    private final double effort;
    private final long randomSteps;
    private final long stepLimit;
    private final TrialBudget longRuns;
    private TrialBudget budget = new TrialBudget(0, 0);

    Prober(TrialRunner runner, StepLimit limit, GuardSolver guards, Settings settings, Consumer<Probe> listener) {
        double share = settings.trials() / THOROUGH;
        this.runner = runner;
        this.limit = limit;
        this.guards = guards;
        this.listener = listener;
        this.effort = share * Math.min(1, share);
        this.randomSteps = (long) (runner.steps() * Math.min(1, share));
        this.stepLimit = settings.stepLimit();
        this.longRuns = new TrialBudget(RUNS, effort * stepLimit);
    }

    /** Starts a stage with a budget of its own. A whole one is about as much work as the random trials were. */
    void allow(double share) {
        allow(share, SPARE_STEPS);
    }

    void allow(double share, int spareSteps) {
        budget = new TrialBudget(share * effort * RUNS, share * (randomSteps + effort * spareSteps));
        guards.allow(budget.runs());
    }

    boolean isSpent() {
        return budget.isSpent() || runner.ending().isPresent();
    }

    long runsLeft() {
        return isSpent() ? 0 : budget.runs();
    }

    Optional<Probe> run(TrialPlan plan) {
        return run(List.of(plan), Detail.NOTHING).stream().findFirst();
    }

    /** Runs a trial and records its comparisons. */
    Optional<Probe> watch(TrialPlan plan) {
        return run(List.of(plan), Detail.OPERANDS).stream().findFirst();
    }

    /** The same, for a trial that differs from another in one number. */
    Optional<Probe> watch(Probe base, TrialInput changed) {
        if (!changed.admits(changed.value())) {
            return Optional.empty();
        }
        return watch(base.plan().pinning(changed))
                .map(probe -> probe.wasTooLong()
                        ? runLong(base, changed, Detail.OPERANDS).orElse(probe)
                        : probe)
                .map(probe -> steer(base, probe, changed));
    }

    /** Gives fewer probes than plans if the budget is spent. */
    List<Probe> run(List<TrialPlan> plans) {
        return run(plans, Detail.NOTHING);
    }

    private List<Probe> run(List<TrialPlan> plans, Detail recorded) {
        if (isSpent()) {
            return List.of();
        }
        List<TrialPlan> afforded = plans.subList(0, (int) Math.min(plans.size(), budget.runs()));
        List<Probe> probes = runner.run(afforded, limit.steps(), recorded);
        probes.forEach(budget::charge);
        probes.forEach(listener);
        return probes;
    }

    /** Runs a trial with a larger count to its end, if it should end within the steps that are kept for that. */
    Optional<Probe> runLong(Probe base, TrialInput count, Detail recorded) {
        double before = base.own(count).map(own -> own.lane().real(own.value())).orElse(0.0);
        double expected = MARGIN * base.steps() * count.lane().real(count.value()) / before;
        if (before <= 0 || expected <= limit.steps() || expected > Math.min(stepLimit, longRuns.steps())) {
            return Optional.empty();
        }
        List<Probe> probes = runner.run(List.of(base.plan().pinning(count)), (long) expected, recorded);
        probes.forEach(longRuns::charge);
        return probes.stream().findFirst();
    }

    boolean isGuarded() {
        return guards.hasRepaired();
    }

    boolean rejects(Probe probe) {
        return isGuarded() && guards.rejects(probe);
    }

    /** The probe, or if the change has broken a check of the input's, one in which other numbers make up for it. */
    Probe steer(Probe base, Probe probe, TrialInput changed) {
        return rejects(probe) && !rejects(base)
                ? guards.repair(probe.plan().copy(), List.of(changed), List.of())
                        .orElse(probe)
                : probe;
    }
}
