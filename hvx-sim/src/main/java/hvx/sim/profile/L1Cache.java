package hvx.sim.profile;

/**
 * The scalar core's data cache: 32 KiB in lines of 64 bytes. A profile sees one call, and not what ran before it, so the
 * cache starts warm: a line is taken to be there already for as long as its set has room.
 */
final class L1Cache {
    private static final int LINE_SHIFT = 6;
    private static final int SETS = 64;
    private static final int WAYS = 8;

    /** Each set has its newest line first. A line's number is kept plus one, so that zero is an empty way. */
    private final int[] lines = new int[SETS * WAYS];

    boolean misses(int address) {
        int line = (address >>> LINE_SHIFT) + 1;
        int set = (line & (SETS - 1)) * WAYS;
        for (int way = 0; way < WAYS; way++) {
            if (lines[set + way] == line) {
                return false;
            }
        }
        boolean isFull = lines[set + WAYS - 1] != 0;
        System.arraycopy(lines, set, lines, set + 1, WAYS - 1);
        lines[set] = line;
        return isFull;
    }
}
