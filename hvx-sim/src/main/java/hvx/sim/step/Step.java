package hvx.sim.step;

import hvx.sim.state.Slot;

/**
 * One action of a translated packet. Running a packet's steps one after another has the effect of the whole packet.
 *
 * <p>Steps are records whose components name slots, registers and constants. They allocate nothing.
 */
public interface Step {
    /** The argument is the array that {@link Slot} describes. */
    void run(int[] r);

    /** Writes bytecode that has the same effect. */
    default void compile(StepWriter code) {
        throw new IllegalStateException(this + " needs the engine");
    }

    /** Whether it must see the whole machine up to date, which keeps its block in the interpreter. */
    default boolean needsEngine() {
        return false;
    }

    /** Whether it is one of the common steps that use no vector's lanes, write no memory and cannot fault. */
    default boolean isBookkeeping() {
        return this instanceof RegisterSteps.Add
                || this instanceof RegisterSteps.AddIf
                || this instanceof RegisterSteps.AddRegisters
                || this instanceof RegisterSteps.ComputeWord
                || this instanceof HiddenBitSteps.Reset
                || this instanceof HiddenBitSteps.Copy
                || this instanceof ControlSteps.EndLoops
                || this instanceof WatchSteps.Enter
                || this instanceof WatchSteps.Notice;
    }
}
