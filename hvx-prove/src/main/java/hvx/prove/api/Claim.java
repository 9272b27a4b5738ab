package hvx.prove.api;

import java.util.List;
import java.util.stream.Collectors;

/**
 * What was shown of one function.
 *
 * @param trips how often a loop without a closed form was followed
 * @param notes the counterexample, or what keeps it from being a proof; a line each
 */
public record Claim(String function, Proof.Outcome outcome, int trips, List<String> notes) {
    public Claim {
        notes = List.copyOf(notes);
    }

    /** A headline and the notes, each ending in a newline. */
    public String report() {
        String finding =
                switch (outcome) {
                    case PROVED -> "proved, for every trip count";
                    case BOUNDED ->
                        "bounded: proved only for runs in which these loops go round at most " + trips
                                + (trips == 1 ? " time" : " times");
                    case UNKNOWN -> "unknown";
                    case DIFFERENT -> "DIFFERENT";
                };
        return "@" + function + ": " + finding + "\n"
                + notes.stream().map(note -> "  " + note + "\n").collect(Collectors.joining());
    }
}
