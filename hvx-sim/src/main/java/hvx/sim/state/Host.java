package hvx.sim.state;

import hvx.core.packet.Packet;
import hvx.sim.dma.DmaEngine;
import hvx.sim.memory.Vtcm;
import java.util.Optional;
import java.util.function.IntSupplier;

/** What an engine asks of the system around it. */
public interface Host {
    DmaEngine dma();

    Vtcm vtcm();

    /** Serves a {@code trap0}. */
    void trap(int number);

    /** The routine that stands at an address in place of guest code. It returns the address at which the guest goes on. */
    Optional<IntSupplier> routineAt(int address);

    /** Sees each packet once before it first runs, and throws to refuse it. */
    void admit(Packet packet);

    /** Whether an executable address is padding after the last of the code. */
    boolean isPastCode(int address);
}
