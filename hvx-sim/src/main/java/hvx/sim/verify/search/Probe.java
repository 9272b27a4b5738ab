package hvx.sim.verify.search;

import hvx.sim.interpreter.value.Halt;
import hvx.sim.verify.candidate.Attempt;
import hvx.sim.verify.feedback.ComparisonLog;
import hvx.sim.verify.trial.Trial;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.List;
import java.util.Optional;

/**
 * A trial that has run and shown no difference.
 *
 * @param steps that the input took
 * @param reachedNewCode whether it did anything that no earlier trial did
 */
record Probe(Trial trial, Attempt attempt, long steps, boolean reachedNewCode) {
    TrialPlan plan() {
        return trial.plan;
    }

    Optional<Attempt.Agreed> agreement() {
        return attempt instanceof Attempt.Agreed agreed ? Optional.of(agreed) : Optional.empty();
    }

    boolean agreed() {
        return attempt instanceof Attempt.Agreed;
    }

    boolean comparedAnything() {
        return attempt instanceof Attempt.Agreed agreed && agreed.matcher().compared() > 0;
    }

    boolean wasTooLong() {
        return attempt instanceof Attempt.Discarded discarded && discarded.kind() == Halt.Kind.LIMIT;
    }

    ComparisonLog comparisons() {
        return trial.comparisons;
    }

    /** Those that it drew anew, and did not take over from an earlier trial. */
    List<TrialInput> novelInputs() {
        return trial.inputs().stream()
                .filter(input -> plan().isNovel(input.factor()))
                .toList();
    }

    /** That input, as this trial had it. */
    Optional<TrialInput> own(TrialInput input) {
        return trial.inputs().stream().filter(input::isSameAs).findFirst();
    }
}
