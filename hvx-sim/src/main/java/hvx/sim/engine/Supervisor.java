package hvx.sim.engine;

import hvx.sim.memory.Fault;

/** May hold a run between any two packets, as a debugger does, and change the registers and the memory meanwhile. */
public interface Supervisor {
    /** The packet at PC is due. Returns whether something has changed, so that it is to be fetched again from PC. */
    boolean diverts();

    /** Returns whether the run goes on from PC, in spite of the fault. */
    boolean retries(Fault fault);
}
