package hvx.sim.debug;

import java.util.function.Supplier;

/**
 * Why a run is held.
 *
 * @param address the byte that a watchpoint has seen
 * @param description for people, with the place and the callers
 */
public record Stop(Reason reason, int address, Supplier<String> description) {
    /** The reasons that are no fault. */
    public enum Reason {
        STEP,
        BREAKPOINT,
        LINE,
        WRITE_WATCH,
        READ_WATCH,
        ACCESS_WATCH,
        INTERRUPT,
        HISTORY_START
    }

    static Stop of(Reason reason) {
        return new Stop(reason, 0, reason::name);
    }
}
