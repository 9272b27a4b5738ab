package hvx.codegen.driver;

import java.util.Locale;

/** A way to treat unaligned accesses. Every other pass, and the back end, is the same for all. */
public enum Strategy {
    /** Leaves them as they are written. */
    VMEMU,
    /** Realigns each group within one iteration, whatever the cost. */
    GROUPS,
    /** Carries streams from one iteration to the next, whatever the cost. */
    STREAMS,
    /** What {@code hvx compile} chooses. */
    COMPILE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
