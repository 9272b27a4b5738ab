package hvx.sim.interpreter;

import hvx.core.ir.Instruction;
import java.util.List;

/** All that interpreted code sees of the world: memory, its own stack and globals included, and others' functions. */
public interface Environment {
    void read(Site site, int address, Contents into, int offset, int size);

    void write(Site site, int address, Contents from, int offset, int size);

    /** A store under a byte mask touches this block whatever the mask. Each run of enabled bytes is then written. */
    void touch(Site site, int address, int size);

    /** These bytes of the stack begin a new life, and hold no value. */
    default void allocate(int address, int size) {}

    /** A fence, an atomic access that releases earlier writes, or assembly that clobbers memory. */
    default void fence(Instruction instruction) {}

    /**
     * Runs a function that the module does not define, and fills in its result.
     *
     * @param callee its name; for a call through a pointer to nothing known, {@code *} and the address
     */
    void call(Instruction call, String callee, List<Contents> arguments, Contents result);
}
