package hvx.prove.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How the proof of one function has ended.
 *
 * @param notes the assumptions, the counterexample, or the reason; a line each
 */
public record ProofResult(Kind kind, List<String> notes) {
    /** From the best to the worst. */
    public enum Kind {
        PROVED,
        BOUNDED,
        UNKNOWN,
        DIFFERENT,
        VACUOUS
    }

    ProofResult noting(Optional<String> note) {
        return new ProofResult(
                kind, Stream.concat(notes.stream(), note.stream()).toList());
    }
}
