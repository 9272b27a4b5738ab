package hvx.sim.methods;

import hvx.sim.memory.Vtcm;

/** Memory as scatter and gather see it: single bytes. */
public interface ElementMemory {
    Vtcm vtcm();

    int load(int address);

    void store(int address, int value);
}
