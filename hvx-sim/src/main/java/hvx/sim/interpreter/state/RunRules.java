package hvx.sim.interpreter.state;

/**
 * How a run is held.
 *
 * @param strict whether it is undefined to break {@code noalias} or a scope, or to leave a variable's bounds; code
 *     that reads whole blocks does both on purpose
 * @param frozenNoise the bits that {@code freeze} flips in a poison byte
 * @param stackNoise if not zero, it scatters the objects on the stack
 */
public record RunRules(long stepLimit, boolean strict, byte frozenNoise, int stackNoise) {
    /** The stack grows down from here. */
    public static final int STACK_TOP = 0xF000_0000;

    public static RunRules lenient(long stepLimit) {
        return new RunRules(stepLimit, false, (byte) 0, 0);
    }

    public RunRules withStackNoise(int noise) {
        return new RunRules(stepLimit, strict, frozenNoise, noise);
    }
}
