package hvx.sim.semantics;

/** The arithmetic of circular and bit-reversed addressing. */
public final class AddressModes {
    private static final int LENGTH_MASK = 0x1ffff;
    private static final int LOW_INCREMENT_BITS = 7;

    private AddressModes() {}

    /** The pointer with the bits of its low half reversed. */
    public static int reversed(int pointer) {
        return (pointer & 0xffff0000) | Integer.reverse(pointer) >>> Short.SIZE;
    }

    /** The count of elements that a modifier holds. */
    public static int increment(int modifier) {
        return modifier >> 28 << LOW_INCREMENT_BITS | (modifier >>> 17 & 0x7f);
    }

    /** Before the start registers existed, the buffer was aligned to a power of two that the modifier gives. */
    public static boolean usesStart(int modifier) {
        return sizeCode(modifier) == 0 && (modifier & LENGTH_MASK) >= 4;
    }

    /** Moves a pointer by some bytes within its circular buffer. */
    public static int advance(int pointer, int bytes, int modifier, int bufferStart) {
        int length = modifier & LENGTH_MASK;
        int start = usesStart(modifier) ? bufferStart : pointer & -(4 << sizeCode(modifier));
        int end = usesStart(modifier) ? start + length : start | length;
        int next = pointer + bytes;
        if (Integer.compareUnsigned(next, end) >= 0) {
            return next - length;
        }
        return Integer.compareUnsigned(next, start) < 0 ? next + length : next;
    }

    private static int sizeCode(int modifier) {
        return modifier >>> 24 & 0xf;
    }
}
