package hvx.sim.profile;

/**
 * The last thing that happened to each recent vector-aligned block. Nothing older than a few dozen accesses matters, so
 * a table of fixed size will do, in which a new block takes the place of an old one.
 *
 * <p>Every vector access comes here, so an entry is one word: the block's number, the event, and a stamp. A load is
 * stamped with the count of loads, and a write with its cycle.
 */
final class MemoryHistory {
    // The events. A load is zero.
    static final int NONE = 0;
    static final int STORE = 1;
    static final int GATHER = 2;
    static final int SCATTER = 3;

    /** Registers could have held this many blocks. */
    private static final int RECENT_LOADS = 32;

    private static final int INDEX_BITS = 12;
    private static final int GOLDEN_RATIO = 0x9e3779b9;
    private static final int STAMP_BITS = 36;
    private static final int BLOCK_SHIFT = STAMP_BITS + 2;
    private static final long STAMP = (1L << STAMP_BITS) - 1;

    private final long[] table = new long[1 << INDEX_BITS];
    private long loads = RECENT_LOADS;

    long entry(int block) {
        return table[index(block)];
    }

    void write(int block, int event, long time) {
        table[index(block)] = ((long) block << BLOCK_SHIFT) | ((long) event << STAMP_BITS) | (time & STAMP);
    }

    /** Notes a vector load, and returns the entry that it replaces. */
    long load(int block) {
        int index = index(block);
        long entry = table[index];
        table[index] = ((long) block << BLOCK_SHIFT) | (++loads & STAMP);
        return entry;
    }

    /** Whether an entry is one of the latest loads, and of this block. */
    boolean isRecentLoad(long entry, int block) {
        long age = (((long) block << BLOCK_SHIFT) | (loads & STAMP)) - entry;
        return age > 0 && age <= RECENT_LOADS;
    }

    /** The write to this block that an entry records, or {@link #NONE}. */
    static int writeIn(long entry, int block) {
        return entry >>> BLOCK_SHIFT == block ? (int) (entry >>> STAMP_BITS) & SCATTER : NONE;
    }

    static long cyclesSince(long write, long time) {
        return (time - write) & STAMP;
    }

    /** Neighbours stay neighbours, so that a stream passes through few of the host's cache lines. */
    private static int index(int block) {
        return (block + (((block >>> INDEX_BITS) * GOLDEN_RATIO) >>> -INDEX_BITS)) & ((1 << INDEX_BITS) - 1);
    }
}
