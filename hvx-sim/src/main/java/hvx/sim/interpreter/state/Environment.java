package hvx.sim.interpreter.state;

import hvx.core.ir.Instruction;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.Vtcm;
import java.util.List;

/** All that interpreted code sees of the world: memory, its own stack and globals included, and others' functions. */
public interface Environment {
    /** What a call through a pointer to nothing known is said to call. */
    static String nameOfCallback(int address) {
        return "*0x%08x".formatted(address);
    }

    void read(AccessSite site, int address, MarkedBytes into, int offset, int size);

    void write(AccessSite site, int address, MarkedBytes from, int offset, int size);

    /** A store under a byte mask touches this block whatever the mask. Each run of enabled bytes is then written. */
    void touch(AccessSite site, int address, int size);

    Vtcm vtcm();

    /** In a trial each run has a fresh DMA engine, waits are checked, and a fault is undefined behaviour. */
    default boolean isTrial() {
        return false;
    }

    /** These bytes of the stack begin a new life, and hold no value. */
    default void allocate(int address, int size) {}

    /** A fence, an atomic access that releases earlier writes, or assembly that clobbers memory. */
    default void fence(Instruction instruction) {}

    /** The address of the unnamed arguments of the outermost call. */
    default int unnamedArguments() {
        return 0;
    }

    /** Reads a register that a global variable names, or a pair. */
    default void readRegister(Instruction instruction, int number, MarkedBytes into) {
        throw Halt.unsupported("a global register variable");
    }

    default void writeRegister(Instruction instruction, int number, MarkedBytes from) {
        throw Halt.unsupported("a global register variable");
    }

    /**
     * Runs a function that the module does not define, and fills in its result.
     *
     * @param callee its name, or that of a {@linkplain #nameOfCallback callback}
     */
    void call(Instruction call, String callee, List<MarkedBytes> arguments, MarkedBytes result);
}
