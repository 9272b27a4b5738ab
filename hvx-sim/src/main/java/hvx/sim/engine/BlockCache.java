package hvx.sim.engine;

import hvx.sim.memory.Memory;
import hvx.sim.step.PacketBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translated blocks by address, with a direct-mapped table in front so that a hit allocates nothing. */
final class BlockCache {
    private static final int RECENT = 1 << 14;

    private final @Nullable PacketBlock[] recent = new PacketBlock[RECENT];
    private final Map<Integer, PacketBlock> all = new HashMap<>();
    private final Map<Integer, List<PacketBlock>> byPage = new HashMap<>();

    @Nullable
    PacketBlock recent(int address) {
        PacketBlock block = recent[line(address)];
        return block != null && block.address == address ? block : null;
    }

    @Nullable
    PacketBlock find(int address) {
        PacketBlock block = all.get(address);
        if (block != null) {
            recent[line(address)] = block;
        }
        return block;
    }

    void add(PacketBlock block) {
        all.put(block.address, block);
        recent[line(block.address)] = block;
        for (int end : new int[] {block.address, block.end - 1}) {
            byPage.computeIfAbsent(end & -Memory.PAGE_BYTES, page -> new ArrayList<>())
                    .add(block);
        }
    }

    boolean holdsCodeFrom(int pageAddress) {
        return byPage.containsKey(pageAddress);
    }

    void removeCodeFrom(int pageAddress) {
        List<PacketBlock> stale = byPage.getOrDefault(pageAddress, List.of());
        byPage.remove(pageAddress);
        for (PacketBlock block : stale) {
            all.remove(block.address);
            recent[line(block.address)] = null;
        }
        for (PacketBlock block : all.values()) {
            if (block.compiled != null && block.compiled.holdsAny(stale)) {
                block.compiled = null;
                block.heat = 0;
            }
        }
    }

    void clear() {
        Arrays.fill(recent, null);
        all.clear();
        byPage.clear();
    }

    private static int line(int address) {
        return (address >>> 2) & (RECENT - 1);
    }
}
