package hvx.sim.methods;

/** Memory as scatter and gather see it: single bytes. */
public interface ElementMemory {
    int load(int address);

    void store(int address, int value);
}
