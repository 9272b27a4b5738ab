package hvx.sim.step;

import hvx.core.packet.Packet;
import hvx.sim.memory.AccessType;
import java.util.List;
import java.util.function.IntConsumer;

/** Follows a run at full speed, by its blocks: packets that always run one after another, unless one faults. */
public interface BlockWatcher {
    /** Follows one block. */
    interface Watch {
        /** The block is about to run. */
        void enter(int stackPointer, int returnAddress);

        /** What is to be given each address at which a packet of the block loads or stores a vector without a mask. */
        IntConsumer vectors(int packetAddress, AccessType kind);
    }

    /** Called when a block is translated, which can happen more than once. A host routine has no instructions. */
    Watch watch(int address, List<Packet> packets);
}
