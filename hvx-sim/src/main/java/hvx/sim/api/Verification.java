package hvx.sim.api;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a {@link Verifier} found: a verdict for each function, in the input's order. */
public record Verification(List<Verdict> verdicts) {
    /** From the best to the worst. */
    public enum Outcome {
        SAME,
        UNDECIDED,
        DIFFERENT
    }

    public Verification {
        verdicts = List.copyOf(verdicts);
    }

    /** The worst of the verdicts; undecided if there is none. */
    public Outcome outcome() {
        return verdicts.stream()
                .map(Verdict::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.UNDECIDED);
    }

    /** The verdicts as text for people, whose wording may change. */
    public String report() {
        return verdicts.isEmpty()
                ? "undecided: the input defines no function\n"
                : verdicts.stream().map(Verdict::report).collect(Collectors.joining());
    }
}
