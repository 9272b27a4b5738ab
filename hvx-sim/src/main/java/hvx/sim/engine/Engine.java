package hvx.sim.engine;

import hvx.core.api.Cpu;
import hvx.core.isa.QfloatForms;
import hvx.core.packet.Packet;
import hvx.sim.jit.Cluster;
import hvx.sim.jit.HotCode;
import hvx.sim.jit.Tiers;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.state.CoreState;
import hvx.sim.state.HiddenBitsCheck;
import hvx.sim.state.Host;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.BlockWatcher;
import hvx.sim.step.PacketBlock;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs packets. The main loop runs whole blocks and makes one comparison between them. Whatever needs attention (a
 * listener, the packet limit, a progress report, changed code) lowers the checkpoint, and so takes the careful path.
 * A block is interpreted until it is hot, and then compiled with its neighbours: see {@link Tiers}.
 *
 * <p>A fault of the hardware's leaves registers and memory as they were before the packet.
 */
public final class Engine {
    private static final long PROGRESS_PACKETS = 1 << 22;

    /** Compiled code comes back this often, so that a better version of it can take over. */
    private static final int MAX_FUEL = 1 << 14;

    private final RegisterFile registers;
    private final int[] r;
    private final CoreState core;
    private final BlockReader reader;
    private final BlockCache cache = new BlockCache();
    private final Set<Integer> changedPages = new HashSet<>();
    private @Nullable PacketListener listener;
    private @Nullable Supervisor supervisor;
    private @Nullable LongConsumer progress;
    private @Nullable PacketBlock running;
    private Tiers tiers = Tiers.STANDARD;
    private long hotAfter = tiers.bytecodeAfter();
    private int clusters;
    private long packets;
    private long allowance = Long.MAX_VALUE;
    private long limit = Long.MAX_VALUE;
    private long nextReport = PROGRESS_PACKETS;
    private long turnEnd = Long.MAX_VALUE;
    private Scheduler scheduler = rest -> rest;
    private long checkpoint;
    private int end = AddressSpace.HOST;
    private boolean hasGuestChangedCode;

    public Engine(RegisterFile registers, Memory memory, Cpu cpu, Host host) {
        this.registers = registers;
        this.r = registers.words;
        this.core = new CoreState(registers, memory, host, this::packets);
        registers.status.extendQfloat(QfloatForms.hasHiddenBits(cpu));
        this.reader = new BlockReader(core, cpu);
        memory.watchCode(this::codeChanged);
    }

    /** Chooses when code is compiled. What was compiled before is forgotten. */
    public void useTiers(Tiers tiers) {
        this.tiers = tiers;
        hotAfter = tiers.bytecodeAfter();
        cache.clear();
    }

    public void checkHiddenBits(HiddenBitsCheck check) {
        if (registers.status.extendsQfloat() && registers.hiddenBitsCheck != check) {
            registers.hiddenBitsCheck = check;
            cache.clear();
        }
    }

    /** While there is a listener, all code is interpreted. */
    public void listen(@Nullable PacketListener listener) {
        this.listener = listener;
    }

    /** While there is a supervisor, all code is interpreted. */
    public void supervise(@Nullable Supervisor supervisor) {
        this.supervisor = supervisor;
    }

    /** Tells the watcher of every block that runs from now on. */
    public void watch(BlockWatcher watcher) {
        reader.watch(watcher);
        cache.clear();
    }

    /** Gives the consumer the packet count every few million packets. */
    public void reportProgress(@Nullable LongConsumer progress) {
        this.progress = progress;
    }

    /** Faults when a packet is due and this many have run since this call or the last {@link #restart}. */
    public void limitPackets(long count) {
        allowance = count;
        limit = packets + Math.min(count, Long.MAX_VALUE - packets);
    }

    public void schedule(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Calls the scheduler once this many more packets have run. */
    public void endTurnAfter(long count) {
        turnEnd = packets + Math.min(count, Long.MAX_VALUE - packets);
        checkpoint = -1;
    }

    public long packets() {
        return running == null ? packets : packets + running.packetsBefore(r[Slot.PC]);
    }

    /** The packet that is running, or that faulted. */
    public int pc() {
        return r[Slot.PC];
    }

    /** The packet at an address, if it can be fetched and decoded. */
    public Optional<Packet> packetAt(int address) {
        return reader.tryDecode(address);
    }

    /** Clears the registers and the count. The caller has put the original code back, so its translations stay. */
    public void restart() {
        registers.clear();
        packets = 0;
        limit = allowance;
        nextReport = PROGRESS_PACKETS;
        if (hasGuestChangedCode) {
            cache.clear();
        }
        changedPages.clear();
        hasGuestChangedCode = false;
    }

    /** Forgets all translations, because the host's routines have changed. */
    public void forgetCode() {
        cache.clear();
    }

    /** Runs until control reaches {@code end} or returns to the host. */
    public void run(int start, int end) {
        if (end != this.end) {
            cache.clear();
            this.end = end;
        }
        checkpoint = -1;
        try {
            int pc = start;
            while (!reachesEnd(pc)) {
                pc = r[Slot.PC];
            }
        } finally {
            packets = packets();
            running = null;
        }
    }

    private boolean reachesEnd(int start) {
        try {
            dispatch(start);
            return true;
        } catch (Fault fault) {
            if (supervisor == null || !supervisor.retries(fault)) {
                throw fault;
            }
            return false;
        }
    }

    private void dispatch(int start) {
        int pc = start;
        r[Slot.NEXT_PC] = start;
        while (true) {
            PacketBlock block = cache.recent(pc);
            if (block == null || packets + block.length > checkpoint) {
                if (packets >= turnEnd) {
                    runCarefully(scheduler.switchThreads(List.of()));
                    pc = r[Slot.NEXT_PC];
                    continue;
                } else if (pc == end || pc == AddressSpace.HOST) {
                    return;
                }
                block = blockAt(pc);
                moveCheckpoint();
            }
            if (packets + block.length > checkpoint) {
                runCarefully(block.packets);
            } else if (block.compiled != null) {
                runCompiled(block.compiled);
            } else if (block.heat < hotAfter) {
                interpret(block);
            } else {
                compile(block);
                continue;
            }
            pc = r[Slot.NEXT_PC];
        }
    }

    private void moveCheckpoint() {
        if (packets >= nextReport && progress != null) {
            progress.accept(packets);
            nextReport = packets + PROGRESS_PACKETS;
        }
        checkpoint = listener != null || supervisor != null
                ? -1
                : Math.min(Math.min(limit, turnEnd), progress == null ? limit : nextReport);
    }

    private void interpret(PacketBlock block) {
        running = block;
        block.run(r);
        running = null;
        packets += block.length;
        block.noteSuccessor(r[Slot.NEXT_PC]);
        if (++block.heat == Tiers.WARM_AFTER && tiers.usesSimd() && block.isLoop()) {
            HotCode.anticipate(block, core);
        }
    }

    private void compile(PacketBlock block) {
        block.heat = Long.MIN_VALUE;
        if (Cluster.canCompile(block, core)) {
            block.compiled = HotCode.compile(Cluster.around(block, cache::find, core), core, tiers)
                    .orElse(null);
            hotAfter = tiers.bytecodeAfter(++clusters);
        }
    }

    private void runCompiled(PacketBlock.Compiled code) {
        int fuel = (int) Math.min(checkpoint - packets, MAX_FUEL);
        r[Slot.FUEL] = fuel;
        try {
            code.run();
        } finally {
            packets += fuel - r[Slot.FUEL];
        }
    }

    private void runCarefully(List<PacketBlock.Translation> block) {
        List<PacketBlock.Translation> rest = block;
        while (!rest.isEmpty()) {
            if (packets >= turnEnd) {
                rest = scheduler.switchThreads(rest);
                continue;
            }
            PacketBlock.Translation packet = rest.get(0);
            rest = rest.subList(1, rest.size());
            r[Slot.PC] = packet.address();
            if (supervisor != null && supervisor.diverts()) {
                r[Slot.NEXT_PC] = r[Slot.PC];
                return;
            } else if (packets >= limit) {
                throw new Fault(Fault.Kind.STEP_LIMIT, "stopped at the limit of " + allowance + " packets");
            }
            runPacket(packet);
        }
    }

    private void runPacket(PacketBlock.Translation packet) {
        if (listener != null) {
            listener.before(packet.address(), packet.packet());
        }
        r[Slot.NEXT_PC] = packet.end();
        for (int i = 0; i < packet.steps().size(); i++) {
            packet.steps().get(i).run(r);
        }
        packets++;
        if (listener != null) {
            listener.after(packet.address(), packet.packet());
        }
    }

    private PacketBlock blockAt(int pc) {
        if (!changedPages.isEmpty()) {
            changedPages.forEach(cache::removeCodeFrom);
            changedPages.clear();
            hasGuestChangedCode = true;
        }
        PacketBlock block = cache.recent(pc);
        block = block != null ? block : cache.find(pc);
        if (block == null) {
            block = reader.read(pc, end);
            cache.add(block);
        }
        return block;
    }

    private void codeChanged(int pageAddress) {
        if (cache.holdsCodeFrom(pageAddress)) {
            changedPages.add(pageAddress);
            checkpoint = -1;
        }
    }
}
