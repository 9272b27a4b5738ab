package hvx.sim.api;

import hvx.sim.runtime.Exit;
import java.util.OptionalInt;

/** The simulated code could not go on. The message names the place, the packet, the address and the nearest buffer. */
public final class GuestFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exitStatus;
    private final transient OptionalInt address;

    GuestFault(String message, int exitStatus, OptionalInt address) {
        super(message);
        this.exitStatus = exitStatus;
        this.address = address;
    }

    /**
     * The status of {@code hvx run}: 139 for memory, 132 for an illegal packet, 134 for an abort, 2 at the limits on
     * packets and memory, and the guest's own if a function that was called exits.
     */
    public int exitStatus() {
        return exitStatus;
    }

    /** Whether the code ended itself, as by {@code exit}, in a function that was called. */
    public boolean isExit() {
        return getCause() instanceof Exit;
    }

    /** The first byte at fault, for a fault of memory. */
    public OptionalInt address() {
        return address;
    }
}
