package hvx.sim.interpreter;

import org.eclipse.collections.api.block.procedure.primitive.IntIntProcedure;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;

/** A set of addresses, kept as one word of bits for every 64 bytes that hold a member. */
public final class ByteSet {
    private IntLongHashMap chunks = new IntLongHashMap();

    public void add(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            int chunk = (address + done) >>> 6;
            chunks.put(chunk, chunks.get(chunk) | bits(address + done, size - done));
        }
    }

    public boolean containsAny(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            if ((chunks.get((address + done) >>> 6) & bits(address + done, size - done)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** How many bytes of the range come before the first that is no member; {@code size} if all are members. */
    public int membersFrom(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            long missing = ~chunks.get((address + done) >>> 6) & bits(address + done, size - done);
            if (missing != 0) {
                return done + Long.numberOfTrailingZeros(missing) - ((address + done) & 63);
            }
        }
        return size;
    }

    /** A bit for each of the 64 bytes that start at a multiple of 64. */
    public long bitsAt(int address) {
        return chunks.get(address >>> 6);
    }

    /** Gives the address and size of each longest run of members, from the lowest. */
    public void forEachRun(IntIntProcedure visitor) {
        int start = 0;
        int size = 0;
        for (int chunk : chunks.keySet().toSortedArray()) {
            for (long left = chunks.get(chunk); left != 0; left &= left + Long.lowestOneBit(left)) {
                int first = Long.numberOfTrailingZeros(left);
                int address = (chunk << 6) + first;
                if (address != start + size) {
                    if (size > 0) {
                        visitor.value(start, size);
                    }
                    start = address;
                    size = 0;
                }
                size += Long.numberOfTrailingZeros(~(left >>> first));
            }
        }
        if (size > 0) {
            visitor.value(start, size);
        }
    }

    public boolean isEmpty() {
        return chunks.isEmpty();
    }

    void clear() {
        if (chunks.notEmpty()) {
            chunks = new IntLongHashMap();
        }
    }

    private static long bits(int address, int size) {
        return Shape.lowBits(size) << address;
    }
}
