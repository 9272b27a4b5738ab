package hvx.sim.session;

import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a guest to its buffers and to its blocks from {@code malloc}. Those lie more than a vector apart, so an access
 * has at most one that it could be meant for.
 */
final class BoundsCheck implements AccessObserver {
    private final Guest guest;
    private final List<Region> buffers;
    private final boolean isStrict;
    private final int blockBytes;
    private final AccessObserver next;
    private List<Region> ownMemory;

    BoundsCheck(Guest guest, List<Region> buffers, boolean isStrict, AccessObserver next) {
        this.guest = guest;
        this.buffers = buffers;
        this.isStrict = isStrict;
        this.blockBytes = guest.target().vectorBytes();
        this.next = next;
        this.ownMemory = guest.ownMemory();
    }

    @Override
    public void lowBitsDropped(AccessType kind, int address) {
        if (isStrict) {
            String what = "vmem at 0x%08x loses its low bits and %s the block at 0x%08x"
                    .formatted(address, kind.isStore() ? "writes" : "reads", address & -blockBytes);
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, what, address);
        }
    }

    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        if (size != 0 && !Region.STACK.contains(address)) {
            int firstBlock = address & -blockBytes;
            int lastBlock = (address + size - 1) & -blockBytes;
            int span = lastBlock + blockBytes - firstBlock;
            Region buffer = bufferIn(firstBlock, span);
            if (buffer != null) {
                if (kind.isStore() || isStrict) {
                    requireBytes(buffer, kind, address, size, maskLow, maskHigh);
                }
                requireBlock(buffer, kind, address, size, firstBlock);
                requireBlock(buffer, kind, address, size, lastBlock);
            } else if (!isOwn(firstBlock, span)) {
                throw strayBlock(kind, address, size, address);
            }
        }
        next.access(kind, address, size, maskLow, maskHigh);
    }

    private void requireBytes(Region buffer, AccessType kind, int address, int size, long maskLow, long maskHigh) {
        if (buffer.contains(address) && buffer.contains(address + size - 1)) {
            return;
        }
        for (int offset = 0; offset < size; offset++) {
            if (!buffer.contains(address + offset) && AccessObserver.enables(maskLow, maskHigh, offset)) {
                String what = kind.describe(address, size) + (kind.isStore() ? " writes" : " reads");
                throw new Fault(Fault.Kind.OUT_OF_BOUNDS, what + " outside the buffers", address + offset);
            }
        }
    }

    private void requireBlock(Region buffer, AccessType kind, int address, int size, int block) {
        if (!buffer.overlaps(block, blockBytes)) {
            throw strayBlock(kind, address, size, block == (address & -blockBytes) ? address : block);
        }
    }

    private static Fault strayBlock(AccessType kind, int address, int size, int at) {
        String what = kind.describe(address, size) + " touches a block that holds no byte of a buffer";
        return new Fault(Fault.Kind.OUT_OF_BOUNDS, what, at);
    }

    private @Nullable Region bufferIn(int start, int size) {
        Region buffer = firstIn(buffers, start, size);
        return buffer != null
                ? buffer
                : guest.heap()
                        .blockFrom(start + size - 1)
                        .filter(block -> block.overlaps(start, size))
                        .orElse(null);
    }

    private boolean isOwn(int start, int size) {
        if (firstIn(ownMemory, start, size) == null) {
            // The guest may have mapped more since.
            ownMemory = guest.ownMemory();
        }
        return firstIn(ownMemory, start, size) != null;
    }

    private static @Nullable Region firstIn(List<Region> regions, int start, int size) {
        for (int i = 0; i < regions.size(); i++) {
            if (regions.get(i).overlaps(start, size)) {
                return regions.get(i);
            }
        }
        return null;
    }
}
