package hvx.sim.profile;

import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The running totals of one kind of access by one packet. Its size is bounded, however long the run. */
public final class AccessRecord {
    private static final int MAPPED_RUNS = 32;

    public final AccessType kind;
    public long split;
    public long blocksLoadedAgain;
    public int firstAddress;

    /** The address and the two words of the mask, for each of the first runs. A call here would slow every later one. */
    private final long[] firstRuns;

    private long count;
    private long bytesUsed;
    private long bytesMasked;

    /** The accesses that came after another in the same run of the packet. */
    private long seconds;

    private long lastTime = -1;
    private int lastAddress;

    /** The leader in Boyer and Moore's vote among the distances, with when it took over and the votes against it since. */
    private int stride;

    private long leadsSince;
    private long differing;

    AccessRecord(AccessType kind) {
        this.kind = kind;
        this.firstRuns = new long[kind.isVector() ? 3 * MAPPED_RUNS : 0];
    }

    /** Of several accesses at one time, only the first sets the stride. */
    void addScalar(int address, int size, long time) {
        bytesUsed += size;
        if (time == lastTime) {
            seconds++;
        } else {
            lastTime = time;
            step(address);
        }
    }

    void addVector(int address, int size, long maskLow, long maskHigh) {
        step(address);
        if ((maskLow & maskHigh) != -1) {
            bytesMasked += size - Long.bitCount(maskLow) - Long.bitCount(maskHigh);
        }
        if (count <= MAPPED_RUNS) {
            int at = 3 * ((int) count - 1);
            firstRuns[at] = address;
            firstRuns[at + 1] = maskLow;
            firstRuns[at + 2] = maskHigh;
        }
    }

    private void step(int address) {
        if (++count <= 2 || address - lastAddress != stride) {
            dissent(address);
        }
        lastAddress = address;
    }

    private void dissent(int address) {
        if (count == 1) {
            firstAddress = address;
        } else if (count == 2 || 2 * ++differing > count - leadsSince) {
            stride = address - lastAddress;
            leadsSince = count - 1;
            differing = 0;
        }
    }

    /** A vector-aligned block, and how often and how much the access used it. */
    public record BlockUse(long address, int touches, int bytesUsed) {}

    private static void map(Map<Long, BlockUse> firstBlocks, int address, int size, long maskLow, long maskHigh) {
        int[] used = new int[2];
        for (int offset = 0; offset < size; offset++) {
            used[((address & (size - 1)) + offset) / size] += AccessObserver.enables(maskLow, maskHigh, offset) ? 1 : 0;
        }
        for (int i = 0; i < ((address & (size - 1)) == 0 ? 1 : 2); i++) {
            long block = Integer.toUnsignedLong((address & -size) + i * size);
            firstBlocks.merge(
                    block,
                    new BlockUse(block, 1, used[i]),
                    (one, other) -> new BlockUse(
                            block, one.touches() + 1, Math.min(size, one.bytesUsed() + other.bytesUsed())));
        }
    }

    public long count() {
        return count + seconds;
    }

    public long bytesUsed(int vectorBytes) {
        return kind.isVector() ? count * vectorBytes - bytesMasked : bytesUsed;
    }

    public int stride() {
        return stride;
    }

    public double steadiness() {
        return count < 2 ? 0 : (double) (count - leadsSince - differing) / (count - 1);
    }

    public List<BlockUse> firstBlocks(int vectorBytes) {
        Map<Long, BlockUse> firstBlocks = new TreeMap<>();
        for (int at = 0; at < Math.min(3 * count, firstRuns.length); at += 3) {
            map(firstBlocks, (int) firstRuns[at], vectorBytes, firstRuns[at + 1], firstRuns[at + 2]);
        }
        return List.copyOf(firstBlocks.values());
    }
}
