package hvx.sim.profile;

import hvx.sim.api.Profile;
import hvx.sim.memory.Access;
import hvx.sim.memory.AccessObserver;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The running totals of one kind of access by one packet. Its size is bounded, however long the run. */
final class AccessRecord {
    private static final int MAPPED_RUNS = 32;

    final Access kind;
    long count;
    long split;
    long bytesUsed;
    long blocksLoadedAgain;
    int firstAddress;

    private final Map<Long, Profile.Block> firstBlocks = new TreeMap<>();
    private long runs;
    private long lastRun = -1;
    private int lastAddress;
    private int lastDistance;
    private long steadyRuns;

    /** Boyer and Moore's vote for the majority among the distances. */
    private int stride;

    private long votes;

    AccessRecord(Access kind) {
        this.kind = kind;
    }

    /** @param run tells one run of the packet from the next; only the first access of each sets the stride */
    void add(int address, int used, long run) {
        count++;
        bytesUsed += used;
        if (run == lastRun) {
            return;
        } else if (runs++ == 0) {
            firstAddress = address;
        } else {
            int distance = address - lastAddress;
            steadyRuns += runs == 2 || distance == lastDistance ? 1 : 0;
            stride = votes == 0 ? distance : stride;
            votes += distance == stride ? 1 : -1;
            lastDistance = distance;
        }
        lastRun = run;
        lastAddress = address;
    }

    boolean isBeingMapped() {
        return runs <= MAPPED_RUNS;
    }

    void map(int address, int size, long maskLow, long maskHigh) {
        int[] used = new int[2];
        for (int offset = 0; offset < size; offset++) {
            used[((address & (size - 1)) + offset) / size] += AccessObserver.enables(maskLow, maskHigh, offset) ? 1 : 0;
        }
        for (int i = 0; i < ((address & (size - 1)) == 0 ? 1 : 2); i++) {
            long block = Integer.toUnsignedLong((address & -size) + i * size);
            firstBlocks.merge(
                    block,
                    new Profile.Block(block, 1, used[i]),
                    (one, other) -> new Profile.Block(
                            block, one.touches() + 1, Math.min(size, one.bytesUsed() + other.bytesUsed())));
        }
    }

    int stride() {
        return stride;
    }

    double steadiness() {
        return runs < 2 ? 0 : (double) steadyRuns / (runs - 1);
    }

    List<Profile.Block> firstBlocks() {
        return List.copyOf(firstBlocks.values());
    }
}
