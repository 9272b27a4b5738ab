package hvx.sim.engine;

/**
 * One action of a translated packet. Running a packet's steps one after another has the effect of the whole packet.
 *
 * <p>Steps are records whose components name slots, registers and constants. They allocate nothing, and a compiler can
 * read them as its input.
 */
interface Step {
    /** The argument is the array that {@link Slots} describes. */
    void run(int[] r);

    static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }
}
