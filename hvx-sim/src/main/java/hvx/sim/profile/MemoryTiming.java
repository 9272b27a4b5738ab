package hvx.sim.profile;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Vtcm;

/** The stalls that depend on addresses. Each method charges them to the packet, and returns their cycles. */
final class MemoryTiming {
    private final MemoryHistory history = new MemoryHistory();
    private final L1Cache l1 = new L1Cache();
    private final int l1Miss;
    private final int blockShift;
    private final int storeToLoad;
    private final int storeToScalarLoad;
    private final int gather;
    private final int scatter;
    private final int splitAccess;
    private final int l2Block;
    private final Vtcm vtcm;
    private final int libraryBytesPerCycle;
    private final boolean chargesMoves;
    private final int longestWait;

    /** Long after it no scalar load has to wait, which spares scalar code the table. */
    private long lastWrite = Integer.MIN_VALUE;

    MemoryTiming(TimingModel model, Vtcm vtcm, int vectorBytes) {
        blockShift = Integer.numberOfTrailingZeros(vectorBytes);
        storeToLoad = (int) model.get(Parameter.STORE_TO_LOAD);
        storeToScalarLoad = (int) model.get(Parameter.STORE_TO_SCALAR_LOAD);
        gather = (int) model.get(Parameter.GATHER);
        scatter = (int) model.get(Parameter.SCATTER);
        splitAccess = (int) model.get(Parameter.SPLIT_ACCESS);
        l1Miss = (int) model.get(Parameter.L1_MISS);
        l2Block = (int) model.get(Parameter.L2_BLOCK);
        this.vtcm = vtcm;
        libraryBytesPerCycle = (int) model.get(Parameter.LIBRARY_BYTES_PER_CYCLE);
        chargesMoves = splitAccess + l2Block > 0;
        longestWait = Math.max(storeToScalarLoad, Math.max(gather, scatter));
    }

    /** A scatter arrives here byte by byte, and so does a gather. */
    int scalar(PacketRecord packet, AccessType kind, int address, long time) {
        int block = address >>> blockShift;
        if (kind == AccessType.LOAD && time < lastWrite + longestWait) {
            return waitFor(
                    packet,
                    history.entry(block),
                    block,
                    time,
                    packet.gathers ? Math.min(gather, storeToLoad) : storeToScalarLoad);
        } else if (packet.scatters && kind == AccessType.STORE && scatter > 0) {
            history.write(block, MemoryHistory.SCATTER, time);
            lastWrite = time;
        }
        return 0;
    }

    /** A load of scalar code. VTCM is not cached. */
    int cached(PacketRecord packet, int address) {
        return l1Miss > 0 && !vtcm.contains(address) && l1.misses(address)
                ? charge(packet, StallCause.L1_MISS, l1Miss)
                : 0;
    }

    int vectorLoad(PacketRecord packet, AccessRecord access, int address, long time) {
        int block = address >>> blockShift;
        int cycles = load(packet, access, block, time);
        if ((block << blockShift) != address) {
            access.split++;
            cycles += load(packet, access, block + 1, time + cycles);
        }
        return chargesMoves ? cycles + move(packet, address) : cycles;
    }

    int vectorStore(PacketRecord packet, AccessRecord access, int address, long time) {
        int block = address >>> blockShift;
        history.write(block, packet.gathers ? MemoryHistory.GATHER : MemoryHistory.STORE, time);
        if ((block << blockShift) != address) {
            access.split++;
            history.write(block + 1, MemoryHistory.STORE, time);
        }
        lastWrite = time;
        return chargesMoves ? move(packet, address) : 0;
    }

    int supplied(PacketRecord routine, AccessType kind, int size) {
        return kind.isStore() && libraryBytesPerCycle > 0
                ? charge(routine, StallCause.LIBRARY, size / libraryBytesPerCycle)
                : 0;
    }

    private int load(PacketRecord packet, AccessRecord access, int block, long time) {
        long entry = history.load(block);
        if (history.isRecentLoad(entry, block)) {
            access.blocksLoadedAgain++;
            return 0;
        }
        return waitFor(packet, entry, block, time, storeToLoad);
    }

    private int waitFor(PacketRecord packet, long entry, int block, long time, int distance) {
        int write = MemoryHistory.writeIn(entry, block);
        if (write == MemoryHistory.NONE) {
            return 0;
        }
        int delay = write == MemoryHistory.GATHER ? gather : write == MemoryHistory.SCATTER ? scatter : 0;
        long cycles = Math.max(distance, delay) - MemoryHistory.cyclesSince(entry, time);
        return cycles <= 0
                ? 0
                : charge(packet, delay > distance ? StallCause.GATHER_OR_SCATTER : StallCause.STORE_TO_LOAD, (int)
                        cycles);
    }

    private int move(PacketRecord packet, int address) {
        boolean isSplit = Integer.numberOfTrailingZeros(address) < blockShift;

        return charge(packet, StallCause.SPLIT_ACCESS, isSplit ? splitAccess : 0)
                + charge(packet, StallCause.L2, vtcm.contains(address) ? 0 : isSplit ? 2 * l2Block : l2Block);
    }

    private static int charge(PacketRecord packet, StallCause cause, int cycles) {
        packet.stall(cause, cycles);
        return cycles;
    }
}
