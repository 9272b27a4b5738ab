package hvx.sim.verify;

import hvx.sim.interpreter.Halt;
import hvx.sim.verify.feedback.Comparisons;
import java.util.List;
import java.util.Optional;

/**
 * A trial that has run and shown no difference.
 *
 * @param steps that the input took
 * @param reachedNewCode whether it did anything that no earlier trial did
 */
record Probe(Trial trial, Attempt attempt, long steps, boolean reachedNewCode) {
    Plan plan() {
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

    Comparisons comparisons() {
        return trial.comparisons;
    }

    /** Those that it drew anew, and did not take over from an earlier trial. */
    List<Input> novelInputs() {
        return trial.inputs().stream()
                .filter(input -> plan().isNovel(input.knob()))
                .toList();
    }

    /** That input, as this trial had it. */
    Optional<Input> own(Input input) {
        return trial.inputs().stream().filter(input::isSameAs).findFirst();
    }
}
