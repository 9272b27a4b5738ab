package hvx.sim.profile;

import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.core.packet.Encoder;
import hvx.core.packet.Packet;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSymbol;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Vtcm;
import hvx.sim.step.BlockWatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's clock, at the cost of a few additions for each block and each access. What it holds grows with the code
 * that has run, and not with how long it ran.
 */
public final class Recorder implements BlockWatcher, AccessObserver {
    /** Lets everything in flight finish between two calls that are counted. */
    private static final int IDLE_CYCLES = 20_000;

    private record Code(int address, String packet) {}

    /** What is kept of a thread while another runs. */
    private static final class Parked {
        @Nullable
        BlockRecord running;

        int callerStack;
        int caller;
        /** Whether counted code created it, so that all of it counts. */
        boolean isCountedWhole;
        /** Without those of the running block. */
        long cycles;
    }

    private final Image image;
    private final Target target;
    private final int vectorBytes;
    private final TimingModel model;
    private final Optional<ImageSymbol> function;
    private final IntSupplier pc;
    private final MemoryTiming memory;
    private final Map<Code, PacketRecord> packets = new HashMap<>();
    private final Map<List<PacketRecord>, BlockRecord> blocks = new LinkedHashMap<>();

    /** Null while nothing is being counted. */
    private @Nullable BlockRecord running;

    /** The cycle at which the running block began, plus its stalls on memory so far. */
    private long clock;

    private int callerStack;
    private int caller;

    private final Map<Integer, Parked> threads = new TreeMap<>();
    private Parked thread = parked(0);
    private long turnStart;

    /** Counts one function and what it calls or, without one, everything. */
    public Recorder(
            Image image, Target target, TimingModel model, Vtcm vtcm, Optional<ImageSymbol> function, IntSupplier pc) {
        this.image = image;
        this.target = target;
        this.vectorBytes = target.vectorBytes();
        this.model = model;
        this.function = function;
        this.pc = pc;
        this.memory = new MemoryTiming(model, vtcm, target.vectorBytes());
    }

    @Override
    public Watch watch(int address, List<Packet> code) {
        List<PacketRecord> records = new ArrayList<>();
        int at = address;
        for (Packet packet : code) {
            records.add(packets.computeIfAbsent(
                    new Code(at, Arrays.toString(Encoder.encode(packet))),
                    key -> new PacketRecord(key.address(), packet)));
            at += packet.bytes();
        }
        BlockRecord block = blocks.computeIfAbsent(records, absent -> new BlockRecord(records, model));
        return new Watched(
                this,
                block,
                function.isPresent(),
                function.isPresent() && function.get().address() == address);
    }

    /** These are records, whose fields compiled code takes for constants. */
    private record Watched(Recorder recorder, BlockRecord block, boolean isScoped, boolean isStart) implements Watch {
        @Override
        public void enter(int stackPointer, int returnAddress) {
            if (isScoped) {
                recorder.enterIfCalled(block, isStart, stackPointer, returnAddress);
            } else {
                recorder.enter(block);
            }
        }

        @Override
        public IntConsumer vectors(int packetAddress, AccessType kind) {
            PacketRecord packet = block.packetAt[block.word(packetAddress)];
            return new VectorSite(
                    recorder, packet, packet.access(kind), kind.isStore(), block.cycleAt[block.word(packetAddress)]);
        }
    }

    private record VectorSite(Recorder recorder, PacketRecord packet, AccessRecord access, boolean isStore, int cycle)
            implements IntConsumer {
        @Override
        public void accept(int address) {
            if (recorder.running != null) {
                long time = recorder.clock + cycle;
                access.addVector(address, recorder.vectorBytes, -1, -1);
                recorder.clock += isStore
                        ? recorder.memory.vectorStore(packet, access, address, time)
                        : recorder.memory.vectorLoad(packet, access, address, time);
            }
        }
    }

    private void enter(BlockRecord block) {
        BlockRecord previous = running;
        if (previous == null) {
            block.starts++;
        } else {
            BlockRecord.Exit exit = previous.exitTo(block);
            exit.count++;
            clock += exit.cycles;
        }
        running = block;
    }

    /** The call is over at its return address, unless that is reached by recursion, or when its frame is gone. */
    private void enterIfCalled(BlockRecord block, boolean isStart, int stack, int link) {
        if (thread.isCountedWhole) {
            enter(block);
            return;
        }
        if (running != null && Integer.compareUnsigned(stack, callerStack) >= (block.address == caller ? 0 : 1)) {
            pause();
        }
        if (running == null && isStart) {
            callerStack = stack;
            caller = link;
            enter(block);
        } else if (running != null) {
            enter(block);
        }
    }

    public void threadStarted(int number) {
        parked(number).isCountedWhole = running != null;
    }

    public void switchTo(int number) {
        thread.cycles += clock - turnStart;
        turnStart = clock;
        thread.running = running;
        thread.callerStack = callerStack;
        thread.caller = caller;
        thread = parked(number);
        running = thread.running;
        callerStack = thread.callerStack;
        caller = thread.caller;
    }

    private Parked parked(int number) {
        return threads.computeIfAbsent(number, absent -> new Parked());
    }

    @Override
    public boolean needsVectors() {
        return false;
    }

    /** Vector accesses without a mask have been counted at their {@link VectorSite}. */
    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        BlockRecord block = running;
        if (block == null || kind.isDma() || (kind.isVector() && kind != AccessType.VECTOR_STORE)) {
            return;
        }
        int word = block.word(pc.getAsInt());
        PacketRecord packet = block.packetAt[word];
        long time = clock + block.cycleAt[word];
        if (!kind.isVector()) {
            packet.access(kind).addScalar(address, size, time);
            clock += packet.isSupplied
                    ? memory.supplied(packet, kind, size)
                    : memory.scalar(packet, kind, address, time);
            clock += kind == AccessType.LOAD && block.flow.isScalar() && !packet.isSupplied
                    ? memory.cached(packet, address)
                    : 0;
        } else if (packet.masksStore) {
            packet.access(kind).addVector(address, size, maskLow, maskHigh);
            clock += memory.vectorStore(packet, packet.access(kind), address, time);
        }
    }

    /**
     * Ends a run. After a fault, the packet at fault and the rest of its block have not run. The limit on packets stops
     * a block before it is entered, so at a block's own address it means that the block has run whole.
     */
    public void endRun(boolean faulted, boolean isAtLimit) {
        BlockRecord block = running;
        if (faulted
                && block != null
                && block.word(pc.getAsInt()) < block.packetAt.length
                && !(isAtLimit && pc.getAsInt() == block.address)) {
            for (int i = 0; i < block.missed.length; i++) {
                block.missed[i] += block.word(block.packets.get(i).address) >= block.word(pc.getAsInt()) ? 1 : 0;
            }
        }
        pause();
    }

    private void pause() {
        thread.cycles += clock - turnStart + (running == null ? 0 : running.cycles);
        thread.running = null;
        running = null;
        clock += IDLE_CYCLES;
        turnStart = clock;
    }

    /** Sums up, given a function that names the memory at an address. */
    public Recording recording(IntFunction<String> regions) {
        Tally tally = new Tally(blocks.values(), model);
        return new Recording(
                tally,
                new AddressNames(image, tally, regions),
                target,
                model,
                function.map(ImageSymbol::name).orElse(""),
                cyclesByThread());
    }

    private Map<Integer, Long> cyclesByThread() {
        Map<Integer, Long> cycles = new TreeMap<>();
        threads.forEach(
                (number, each) -> cycles.put(number, each.cycles + (each.running == null ? 0 : each.running.cycles)));
        return cycles;
    }
}
