package hvx.sim.api;

import hvx.sim.api.Verification.Outcome;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the trials of one function showed.
 *
 * @param agreed the trials in which the candidate did as the input did
 * @param undefined the trials discarded because the input itself was undefined
 * @param tooLong the trials discarded because the input ran too long
 * @param notes the difference, or why there is no decision, or what a pass rests on; a line each
 */
public record Verdict(String function, Outcome outcome, int agreed, int undefined, int tooLong, List<String> notes) {
    public Verdict {
        notes = List.copyOf(notes);
    }

    /** A headline and the notes, each ending in a newline. */
    public String report() {
        String finding =
                switch (outcome) {
                    case SAME -> "same in";
                    case DIFFERENT -> "DIFFERENT, after agreeing in";
                    case UNDECIDED -> "undecided, after agreeing in";
                };
        String discarded = undefined + tooLong == 0
                ? ""
                : " (discarded: " + undefined + " with the input undefined, " + tooLong + " too long)";
        return "@" + function + ": " + finding + " " + agreed + (agreed == 1 ? " trial" : " trials") + discarded + "\n"
                + notes.stream().map(note -> "  " + note + "\n").collect(Collectors.joining());
    }
}
