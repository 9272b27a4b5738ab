package hvx.sim.engine;

import hvx.core.packet.Packet;

/** Follows a run packet by packet, as a trace or a timing model does. Accesses come between the two calls. */
public interface PacketListener {
    default void before(int address, Packet packet) {}

    /** Not called for a packet that faults. */
    default void after(int address, Packet packet) {}
}
