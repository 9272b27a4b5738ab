package hvx.sim.profile;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.sim.api.Profile.Stall;
import hvx.sim.memory.Access;

/** The stalls that depend on addresses. Each method charges them to the packet, and returns their cycles. */
final class MemoryTiming {
    private final MemoryHistory history = new MemoryHistory();
    private final int blockShift;
    private final int storeToLoad;
    private final int storeToScalarLoad;
    private final int gather;
    private final int scatter;
    private final int splitAccess;
    private final int l2Block;
    private final long vtcmAddress;
    private final long vtcmBytes;
    private final int libraryBytesPerCycle;

    /** No scalar load from this cycle on has to wait, which spares scalar code the table. */
    private long settledAt;

    MemoryTiming(TimingModel model, int vectorBytes) {
        blockShift = Integer.numberOfTrailingZeros(vectorBytes);
        storeToLoad = (int) model.get(Parameter.STORE_TO_LOAD);
        storeToScalarLoad = (int) model.get(Parameter.STORE_TO_SCALAR_LOAD);
        gather = (int) model.get(Parameter.GATHER);
        scatter = (int) model.get(Parameter.SCATTER);
        splitAccess = (int) model.get(Parameter.SPLIT_ACCESS);
        l2Block = (int) model.get(Parameter.L2_BLOCK);
        vtcmAddress = model.get(Parameter.VTCM_ADDRESS);
        vtcmBytes = model.get(Parameter.VTCM_BYTES);
        libraryBytesPerCycle = (int) model.get(Parameter.LIBRARY_BYTES_PER_CYCLE);
    }

    /** A scatter arrives here byte by byte, and so does a gather. */
    int scalar(PacketRecord packet, Access kind, int address, long time) {
        if (kind == Access.LOAD && time < settledAt) {
            return waitFor(
                    packet,
                    history.find(address >>> blockShift),
                    time,
                    packet.gathers ? Math.min(gather, storeToLoad) : storeToScalarLoad);
        } else if (packet.scatters && kind == Access.STORE && scatter > 0) {
            store(address >>> blockShift, time, scatter);
        }
        return 0;
    }

    int vector(PacketRecord packet, AccessRecord access, int address, long time) {
        int first = address >>> blockShift;
        int blocks = (first << blockShift) == address ? 1 : 2;
        int cycles = 0;
        for (int block = first; block < first + blocks; block++) {
            if (access.kind.isStore()) {
                store(block, time, packet.gathers ? gather : 0);
            } else {
                int entry = history.find(block);
                cycles += waitFor(packet, entry, time + cycles, storeToLoad);
                access.blocksLoadedAgain += history.load(entry) ? 1 : 0;
            }
        }
        if (blocks == 2) {
            access.split++;
            cycles += charge(packet, Stall.SPLIT_ACCESS, splitAccess);
        }
        if (l2Block > 0 && Long.compareUnsigned(Integer.toUnsignedLong(address) - vtcmAddress, vtcmBytes) >= 0) {
            cycles += charge(packet, Stall.L2, blocks * l2Block);
        }
        return cycles;
    }

    int supplied(PacketRecord routine, Access kind, int size) {
        return kind.isStore() && libraryBytesPerCycle > 0
                ? charge(routine, Stall.LIBRARY, size / libraryBytesPerCycle)
                : 0;
    }

    private void store(int block, long time, int delay) {
        history.store(history.find(block), time, delay);
        settledAt = Math.max(settledAt, time + Math.max(delay, storeToScalarLoad));
    }

    private int waitFor(PacketRecord packet, int entry, long time, int distance) {
        int delay = history.delay(entry);
        long cycles = history.storedAt(entry) + Math.max(distance, delay) - time;
        return cycles <= 0
                ? 0
                : charge(packet, delay > distance ? Stall.GATHER_OR_SCATTER : Stall.STORE_TO_LOAD, (int) cycles);
    }

    private static int charge(PacketRecord packet, Stall cause, int cycles) {
        packet.stall(cause, cycles);
        return cycles;
    }
}
