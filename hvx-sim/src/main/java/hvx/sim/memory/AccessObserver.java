package hvx.sim.memory;

import org.eclipse.collections.api.block.procedure.primitive.IntIntProcedure;

/** Sees each access of the guest before it happens, and may throw to stop the run. */
@FunctionalInterface
public interface AccessObserver {
    /** Bit i of the 128-bit mask enables byte i. An access without a mask, whatever its size, has all ones. */
    void access(AccessType kind, int address, int size, long maskLow, long maskHigh);

    /** The next access is a {@code vmem} of this address, whose low bits the hardware ignores. */
    default void lowBitsDropped(AccessType kind, int address) {}

    /** If not, compiled code may load and store whole vectors unseen. */
    default boolean needsVectors() {
        return true;
    }

    /** Shows each access to this observer, and then to another. */
    default AccessObserver andThen(AccessObserver next) {
        return (kind, address, size, maskLow, maskHigh) -> {
            access(kind, address, size, maskLow, maskHigh);
            next.access(kind, address, size, maskLow, maskHigh);
        };
    }

    /** Whether a mask enables the byte at this offset in the access. */
    static boolean enables(long maskLow, long maskHigh, int offset) {
        return ((offset < Long.SIZE ? maskLow : maskHigh) >>> offset & 1) != 0;
    }

    /** Gives the offset and the length of each run of enabled bytes. */
    static void forEachRun(int size, long maskLow, long maskHigh, IntIntProcedure action) {
        int start = 0;
        for (int offset = (maskLow & maskHigh) == -1 ? size : 0; offset <= size; offset++) {
            if (offset == size || !enables(maskLow, maskHigh, offset)) {
                if (start < offset) {
                    action.value(start, offset - start);
                }
                start = offset + 1;
            }
        }
    }
}
