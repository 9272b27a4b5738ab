package hvx.sim.verify.search;

import hvx.core.ir.Function;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.verify.candidate.Attempt;
import hvx.sim.verify.candidate.TrialExecutor;
import hvx.sim.verify.contract.ToleranceReport;
import hvx.sim.verify.feedback.ComparisonLog.Detail;
import hvx.sim.verify.trial.Example;
import hvx.sim.verify.trial.Factors;
import hvx.sim.verify.trial.GlobalValues;
import hvx.sim.verify.trial.Trial;
import hvx.sim.verify.trial.TrialPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the trials of one function, and keeps count. Trials run side by side and are judged in order, so the same
 * settings give the same verdict on any number of cores. After the first that ends the check, no more are run.
 */
final class TrialRunner {
    final Coverage coverage;

    private final Function function;
    private final TrialExecutor.Pool executors;
    private final Factors factors;
    private final GlobalValues variables;
    private ToleranceReport tolerated = ToleranceReport.NONE;
    private int agreed;
    private int undefined;
    private int tooLong;
    private long steps;
    private @Nullable String discarded;
    private @Nullable String obstacle;
    private @Nullable Conclusion ending;

    TrialRunner(
            Function function,
            TrialExecutor.Pool executors,
            Factors factors,
            GlobalValues variables,
            Coverage coverage) {
        this.function = function;
        this.executors = executors;
        this.factors = factors;
        this.variables = variables;
        this.coverage = coverage;
    }

    /** Gives fewer probes than plans if the check has ended. */
    List<Probe> run(List<TrialPlan> plans, long stepLimit, Detail recorded) {
        List<Trial> trials = plans.stream()
                .takeWhile(plan -> ending == null)
                .map(plan -> new Trial(function, factors, variables, plan, recorded))
                .toList();
        AtomicInteger firstEnding = new AtomicInteger(trials.size());
        // An endless candidate takes long in each trial, and those after the first are never judged.
        List<Optional<Attempt>> attempts = IntStream.range(0, trials.size())
                .parallel()
                .mapToObj(index -> {
                    if (index > firstEnding.get()) {
                        return Optional.<Attempt>empty();
                    }
                    Attempt attempt = executors.attempt(function, trials.get(index), stepLimit);
                    if (attempt instanceof Attempt.Stuck || attempt instanceof Attempt.Differed) {
                        firstEnding.accumulateAndGet(index, Math::min);
                    }
                    return Optional.of(attempt);
                })
                .toList();
        List<Probe> probes = new ArrayList<>();
        for (int index = 0; index < trials.size() && ending == null; index++) {
            judge(trials.get(index), attempts.get(index).orElseThrow()).ifPresent(probes::add);
        }
        return probes;
    }

    Optional<List<String>> replay(Example example, TrialPlan plan, long stepLimit) {
        Trial trial = new Trial(function, factors, variables, plan, Detail.NOTHING, example);
        return executors.attempt(function, trial, stepLimit) instanceof Attempt.Differed differed
                ? Optional.of(differed.lines())
                : Optional.empty();
    }

    /** The verdict, if a trial has settled it. */
    Optional<Conclusion> ending() {
        return Optional.ofNullable(ending);
    }

    /** What the input reached and the interpreter cannot run. */
    Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** Those of the input, in all trials so far. */
    long steps() {
        return steps;
    }

    int agreed() {
        return agreed;
    }

    ToleranceReport tolerated() {
        return tolerated;
    }

    String whyNothingWasCompared() {
        return discarded != null && (agreed == 0 || tooLong + undefined > agreed)
                ? "nothing was compared; a discarded trial ended at " + discarded
                : "nothing was compared: the input neither wrote nor returned a defined byte";
    }

    Conclusion verdict(Conclusion.Kind outcome, List<String> notes) {
        return new Conclusion(function.name(), outcome, agreed, undefined, tooLong, notes);
    }

    private Optional<Probe> judge(Trial trial, Attempt attempt) {
        if (attempt instanceof Attempt.Differed differed) {
            ending = verdict(Conclusion.Kind.DIFFERENT, differed.lines());
        } else if (attempt instanceof Attempt.Stuck stuck) {
            ending = verdict(Conclusion.Kind.UNDECIDED, stuck.lines());
        } else {
            steps += trial.inputSteps;
            tolerated = tolerated.plus(attempt.tolerated());
            boolean isNew = attempt instanceof Attempt.Agreed agreement && count(agreement);
            if (attempt instanceof Attempt.Discarded discard) {
                discard(discard);
            }
            return Optional.of(new Probe(trial, attempt, trial.inputSteps, isNew));
        }
        return Optional.empty();
    }

    /** Returns whether either side did anything new. */
    private boolean count(Attempt.Agreed agreement) {
        agreed++;
        boolean inputDidNew = coverage.add(agreement.inputVisits());
        return coverage.add(agreement.candidateVisits()) || inputDidNew;
    }

    private void discard(Attempt.Discarded attempt) {
        // Later runs are allowed longer, so the last one that was cut tells the true limit.
        discarded = (discarded == null || attempt.kind() == Halt.Kind.LIMIT) ? attempt.why() : discarded;
        switch (attempt.kind()) {
            case UNDEFINED -> undefined++;
            case LIMIT -> tooLong++;
            // Other trials may avoid the obstacle, and still find a difference.
            case UNSUPPORTED -> obstacle = obstacle == null ? attempt.why() : obstacle;
        }
    }
}
