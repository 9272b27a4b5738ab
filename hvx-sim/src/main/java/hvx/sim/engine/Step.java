package hvx.sim.engine;

/**
 * One action of a translated packet. Running a packet's steps one after another has the effect of the whole packet.
 *
 * <p>Steps are records whose components name slots, registers and constants. They allocate nothing.
 */
interface Step {
    /** The argument is the array that {@link Slots} describes. */
    void run(int[] r);

    /** Writes bytecode that has the same effect. */
    default void compile(Emitter code) {
        throw new IllegalStateException(this + " needs the engine");
    }

    /** Whether it must see the whole machine up to date, which keeps its block in the interpreter. */
    default boolean needsEngine() {
        return false;
    }

    static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }
}
