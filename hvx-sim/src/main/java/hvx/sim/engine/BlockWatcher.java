package hvx.sim.engine;

import hvx.core.isa.Packet;
import java.util.List;

/** Follows a run at full speed, by its blocks: packets that always run one after another, unless one faults. */
public interface BlockWatcher {
    /** Is told each time that one block is about to run. */
    interface Entry {
        void enter(int stackPointer, int returnAddress);
    }

    /** Called when a block is translated, which can happen more than once. A host routine has no instructions. */
    Entry watch(int address, List<Packet> packets);
}
