package hvx.sim.simd;

import hvx.sim.bytecode.ClassDraft;
import java.lang.reflect.Method;

/**
 * Where a kernel finds an operand: in its register's own array, or still in the memory that it was loaded from. Reading
 * it there saves a copy, and the wait for that copy to reach the cache.
 */
public final class VectorLocation {
    public static final Method ARRAY = ClassDraft.method(VectorLocation.class, "array");
    public static final Method OFFSET = ClassDraft.method(VectorLocation.class, "offset");

    private final byte[] own;
    private byte[] array;
    private int offset;

    public VectorLocation(byte[] own) {
        this.own = own;
        this.array = own;
    }

    public byte[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    /** The bytes must not change until {@link #settle} or {@link #reset}. */
    public void pointAt(byte[] memory, int start) {
        // It seldom changes, and storing a reference costs more than comparing one.
        if (array != memory) {
            array = memory;
        }
        offset = start;
    }

    /** Copies bytes that are still in memory to the register. */
    public void settle(Mover mover) {
        if (array != own) {
            mover.move(array, offset, own, 0);
            reset();
        }
    }

    /** For when the register itself has been written. */
    public void reset() {
        pointAt(own, 0);
    }
}
