package hvx.sim.interpreter.value;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.memory.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Little-endian bytes as memory holds them, each with its {@linkplain Marks mark}. The arrays are live. */
public final class MarkedBytes {
    private static final int MAX_VALUE_BYTES = 1 << 20;

    private final byte[] bytes;
    private final byte[] marks;

    /** For each byte whose mark says so, the bound of its number. */
    private @Nullable ErrorBound @Nullable [] bounds;

    public MarkedBytes(int size) {
        this(new byte[size]);
    }

    /** Wraps ordinary bytes. */
    public MarkedBytes(byte[] bytes) {
        this.bytes = bytes;
        this.marks = new byte[bytes.length];
    }

    /** The bytes of a value of this type; none for {@code void}. */
    public static int sizeOf(Type type) {
        long size = Layout.isSized(type) ? Layout.storeSize(type) : 0;
        if (size > MAX_VALUE_BYTES) {
            throw Halt.unsupported("a value of type " + type);
        }
        return (int) size;
    }

    /** The low bytes of a number, extended with its sign past the eighth. */
    public static MarkedBytes of(long value, int size) {
        return new MarkedBytes(LittleEndian.of(value, size));
    }

    public byte[] bytes() {
        return bytes;
    }

    public byte[] marks() {
        return marks;
    }

    public int size() {
        return bytes.length;
    }

    /** Up to eight bytes as an unsigned number. */
    public long number(int offset, int size) {
        return LittleEndian.get(bytes, offset, size);
    }

    public void copyTo(int offset, MarkedBytes to, int toOffset, int size) {
        System.arraycopy(bytes, offset, to.bytes, toOffset, size);
        System.arraycopy(marks, offset, to.marks, toOffset, size);
        if (bounds != null) {
            System.arraycopy(bounds, offset, to.bounds(), toOffset, size);
        }
    }

    public MarkedBytes slice(int offset, int size) {
        MarkedBytes slice = new MarkedBytes(size);
        copyTo(offset, slice, 0, size);
        return slice;
    }

    /** The bound of the number that starts here, whose bytes are marked as having one. */
    public ErrorBound bound(int offset, LaneFormat format) {
        long found = LittleEndian.get(marks, offset, format.bytes());
        return found == Marks.bounded(format) ? sharedBound(bounds(), offset, format.bytes()) : ErrorBound.OPEN;
    }

    /** Pieces of two numbers have no bound. */
    public static ErrorBound sharedBound(@Nullable ErrorBound[] bounds, int offset, int size) {
        ErrorBound first = bounds[offset];
        return first != null && first.equals(bounds[offset + size - 1]) ? first : ErrorBound.OPEN;
    }

    boolean hasBounds() {
        return bounds != null;
    }

    @Nullable
    ErrorBound[] bounds() {
        if (bounds == null) {
            bounds = new ErrorBound[bytes.length];
        }
        return bounds;
    }

    public void poison(int offset, int size) {
        Arrays.fill(marks, offset, offset + size, Marks.POISON);
    }
}
