package hvx.sim.verify.search;

import java.util.List;

/**
 * What the trials of one function showed.
 *
 * @param undefined the trials discarded because the input itself was undefined
 * @param tooLong those discarded because it ran too long
 */
public record Conclusion(String function, Kind kind, int agreed, int undefined, int tooLong, List<String> notes) {
    public enum Kind {
        SAME,
        UNDECIDED,
        DIFFERENT
    }
}
