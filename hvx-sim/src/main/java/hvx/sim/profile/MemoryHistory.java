package hvx.sim.profile;

import java.util.Arrays;

/**
 * The recent past of vector-aligned blocks: when each was written, and when it was loaded. Nothing older than a few
 * dozen accesses matters, so a table of fixed size will do, in which a new block takes the place of an old one.
 */
final class MemoryHistory {
    /** Registers could have held this many blocks. */
    private static final int RECENT_LOADS = 32;

    private static final int INDEX_BITS = 12;
    private static final int GOLDEN_RATIO = 0x9e3779b9;
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final int[] blocks = new int[1 << INDEX_BITS];
    private final long[] storedAt = new long[blocks.length];
    private final int[] delays = new int[blocks.length];
    private final long[] loadNumbers = new long[blocks.length];
    private long loads;

    MemoryHistory() {
        Arrays.fill(storedAt, NEVER);
        Arrays.fill(loadNumbers, NEVER);
    }

    /** The entry for a block's number, which the other methods take. */
    int find(int block) {
        int entry = (block * GOLDEN_RATIO) >>> -INDEX_BITS;
        if (blocks[entry] != block) {
            blocks[entry] = block;
            storedAt[entry] = NEVER;
            loadNumbers[entry] = NEVER;
        }
        return entry;
    }

    /** @param delay the cycles until a gather or a scatter has finished writing, or else 0 */
    void store(int entry, long time, int delay) {
        storedAt[entry] = time;
        delays[entry] = delay;
        loadNumbers[entry] = NEVER;
    }

    long storedAt(int entry) {
        return storedAt[entry];
    }

    int delay(int entry) {
        return delays[entry];
    }

    /** Notes a vector load, and says whether the block was loaded a moment ago. */
    boolean load(int entry) {
        boolean isAgain = loads - loadNumbers[entry] < RECENT_LOADS;
        loadNumbers[entry] = ++loads;
        return isAgain;
    }
}
