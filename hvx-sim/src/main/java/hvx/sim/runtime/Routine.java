package hvx.sim.runtime;

/** A function that the host runs for the guest. */
@FunctionalInterface
public interface Routine {
    /** Returns the bits of the result, which for a word or a float are the low 32. */
    long run(RoutineFrame frame);
}
