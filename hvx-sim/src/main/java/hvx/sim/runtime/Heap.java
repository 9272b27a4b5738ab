package hvx.sim.runtime;

import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code malloc} and its family. Blocks keep two vectors apart and addresses are reused as late as possible, so a
 * check can tell an overrun or a use after {@code free} from a use of another block.
 */
public final class Heap {
    private static final int GAP = 256;
    private static final int ALIGNMENT = 16;
    private static final int ENOMEM = 12;
    private static final int EINVAL = 22;
    private static final long START = Integer.toUnsignedLong(AddressSpace.HEAP);

    private final Memory memory;
    private final NavigableMap<Long, Region> blocks = new TreeMap<>();
    private long rover = START;
    private long limit = Integer.toUnsignedLong(AddressSpace.HEAP_END);
    private boolean isMapped;

    Heap(Memory memory) {
        this.memory = memory;
    }

    /** Forgets every block, for a fresh run. */
    public void reset() {
        blocks.clear();
        rover = START;
        isMapped = false;
    }

    /** Ends the heap before a range that is taken. */
    public void avoid(Region taken) {
        if (Integer.toUnsignedLong(taken.end() - 1) >= START) {
            limit = Math.max(START, Math.min(limit, Integer.toUnsignedLong(taken.start() & -Memory.PAGE_BYTES)));
        }
    }

    public Collection<Region> blocks() {
        return blocks.values();
    }

    /** The last block that starts at or below an address. */
    public Optional<Region> blockFrom(int address) {
        return Optional.ofNullable(blocks.floorEntry(Integer.toUnsignedLong(address)))
                .map(Map.Entry::getValue);
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "malloc", "_Znwj", "_Znaj" -> frame -> allocate(ALIGNMENT, size(frame));
            case "calloc" -> frame -> allocateZeroed(size(frame) * size(frame));
            case "memalign", "aligned_alloc" -> frame -> allocate(frame.word(), size(frame));
            case "posix_memalign" -> frame -> allocateInto(frame.word(), frame.word(), size(frame));
            case "strdup" -> frame -> duplicate(memory.readString(frame.word(), Integer.MAX_VALUE));
            case "realloc" -> frame -> reallocate(frame.word(), size(frame));
            case "free", "_ZdlPv", "_ZdaPv", "_ZdlPvj", "_ZdaPvj" -> frame -> free(frame.word());
            default -> null;
        };
    }

    private static long size(RoutineFrame frame) {
        return Integer.toUnsignedLong(frame.word());
    }

    private int allocate(int alignment, long size) {
        if (size < 0 || size > Memory.LIMIT_BYTES || Integer.bitCount(alignment) != 1) {
            return 0;
        }
        long boundary = Math.max(ALIGNMENT, Integer.toUnsignedLong(alignment));
        long start = firstFit(rover, boundary, size);
        start = start != 0 ? start : firstFit(START, boundary, size);
        if (start != 0) {
            if (!isMapped) {
                memory.map(AddressSpace.HEAP, limit - START, Permissions.READ_WRITE);
                isMapped = true;
            }
            blocks.put(start, new Region("a block from malloc", (int) start, (int) size));
            rover = start + size;
        }
        return (int) start;
    }

    /** Searches upward from an address that lies in no block. Zero means that nothing fits. */
    private long firstFit(long from, long boundary, long size) {
        long start = (from + GAP + boundary - 1) & -boundary;
        for (Map.Entry<Long, Region> next : blocks.tailMap(from, false).entrySet()) {
            if (start + size + GAP <= next.getKey()) {
                break;
            }
            start = (next.getKey() + next.getValue().size() + GAP + boundary - 1) & -boundary;
        }
        return start + size + GAP <= limit ? start : 0;
    }

    private int allocateZeroed(long size) {
        int start = allocate(ALIGNMENT, size);
        if (start != 0) {
            memory.poke(start, new byte[(int) size]);
        }
        return start;
    }

    private int duplicate(byte[] text) {
        int start = allocate(ALIGNMENT, text.length + 1L);
        if (start != 0) {
            memory.poke(start, Arrays.copyOf(text, text.length + 1));
        }
        return start;
    }

    private int allocateInto(int place, int alignment, long size) {
        int start = allocate(alignment, size);
        if (start == 0) {
            return Integer.bitCount(alignment) == 1 ? ENOMEM : EINVAL;
        }
        memory.store(place, Integer.BYTES, start);
        return 0;
    }

    private int reallocate(int old, long size) {
        int kept = old == 0 ? 0 : (int) Math.min(size, blockAt(old).size());
        int start = allocate(ALIGNMENT, size);
        if (start != 0) {
            memory.poke(start, memory.peek(old, kept));
            free(old);
        }
        return start;
    }

    private int free(int address) {
        if (address != 0) {
            Region block = blockAt(address);
            long start = Integer.toUnsignedLong(address);
            blocks.remove(start);
            releasePagesOf(start, start + block.size());
        }
        return 0;
    }

    /** Returns to the host the pages of a freed block that it shared with no other. */
    private void releasePagesOf(long start, long end) {
        int page = Memory.PAGE_BYTES;
        Map.Entry<Long, Region> below = blocks.lowerEntry(start);
        Long above = blocks.higherKey(start);
        long freeFrom =
                below == null ? START : below.getKey() + below.getValue().size();
        long first = Math.max(start, freeFrom + page - 1) & -page;
        long last = Math.min(end + page - 1, above == null ? limit : above) & -page;
        if (first < last) {
            memory.discard((int) first, last - first);
        }
    }

    private Region blockAt(int address) {
        Region block = blocks.get(Integer.toUnsignedLong(address));
        if (block == null) {
            String what = "0x%08x is freed, and is not a live block from malloc".formatted(address);
            throw new Fault(Fault.Kind.ABORT, what, address);
        }
        return block;
    }
}
