package hvx.sim.debug;

import hvx.sim.memory.Fault;

/** Whoever decides how a held run goes on. The run goes on when a method returns. */
@FunctionalInterface
public interface Controller {
    void stopped(Stop stop);

    /** Returns whether the packet at PC is to be tried. Otherwise the fault ends the run. */
    default boolean faulted(Fault fault) {
        return false;
    }

    default void exited(int status) {}

    /** Asked every few thousand packets. */
    default boolean interrupts() {
        return false;
    }
}
