package hvx.sim.interpreter.state;

import hvx.sim.interpreter.value.WordLayout;
import org.eclipse.collections.api.block.procedure.primitive.IntIntProcedure;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** A set of addresses, kept as a bitmap for each page that holds a member. Even its queries are for one thread. */
public final class ByteSet {
    private static final int PAGE_SHIFT = 11;
    private static final int CHUNKS = 1 << PAGE_SHIFT >> 6;

    private final long[] absent = new long[CHUNKS];
    private IntObjectHashMap<long[]> pages = new IntObjectHashMap<>();
    private int recentNumber = -1;
    private long[] recent = absent;

    public void add(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            int at = address + done;
            if (page(at) == absent) {
                recent = new long[CHUNKS];
                pages.put(recentNumber, recent);
            }
            recent[at >>> 6 & (CHUNKS - 1)] |= bits(at, size - done);
        }
    }

    public boolean containsAny(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            if ((bitsAt(address + done) & bits(address + done, size - done)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** How many bytes of the range come before the first that is no member; {@code size} if all are members. */
    public int membersFrom(int address, int size) {
        for (int done = 0; done < size; done += Long.SIZE - ((address + done) & 63)) {
            long missing = ~bitsAt(address + done) & bits(address + done, size - done);
            if (missing != 0) {
                return done + Long.numberOfTrailingZeros(missing) - ((address + done) & 63);
            }
        }
        return size;
    }

    /** A bit for each of the 64 aligned bytes around an address. */
    public long bitsAt(int address) {
        return page(address)[address >>> 6 & (CHUNKS - 1)];
    }

    /** Gives the address and size of each longest run of members, from the lowest. */
    public void forEachRun(IntIntProcedure visitor) {
        int start = 0;
        int size = 0;
        int[] numbers = pages.keySet().toSortedArray();
        for (int index = 0; index < numbers.length * CHUNKS; index++) {
            int chunk = numbers[index / CHUNKS] * CHUNKS + index % CHUNKS;
            for (long left = bitsAt(chunk << 6); left != 0; left &= left + Long.lowestOneBit(left)) {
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
        return pages.isEmpty();
    }

    void clear() {
        if (pages.notEmpty()) {
            pages = new IntObjectHashMap<>();
            recent = absent;
        }
    }

    private long[] page(int address) {
        if (address >>> PAGE_SHIFT != recentNumber) {
            recentNumber = address >>> PAGE_SHIFT;
            long[] found = pages.get(recentNumber);
            recent = found == null ? absent : found;
        }
        return recent;
    }

    private static long bits(int address, int size) {
        return WordLayout.lowBits(size) << address;
    }
}
