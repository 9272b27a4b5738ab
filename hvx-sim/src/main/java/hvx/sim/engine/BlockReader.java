package hvx.sim.engine;

import hvx.core.api.Cpu;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.sim.jit.Cluster;
import hvx.sim.memory.Fault;
import hvx.sim.state.CoreState;
import hvx.sim.state.Slot;
import hvx.sim.step.BlockWatcher;
import hvx.sim.step.ControlSteps;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.Step;
import hvx.sim.step.WatchSteps;
import hvx.sim.translate.PacketTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Fetches, decodes, checks and translates packets, up to the next one that may branch. */
final class BlockReader {
    private static final int MAX_STEPS = Cluster.MAX_STEPS * 3 / 4;
    private static final Packet NO_INSTRUCTIONS = new Packet(List.of(), 0, false, false);

    private final CoreState core;
    private final Cpu cpu;
    private final Decoder decoder;

    private @Nullable BlockWatcher watcher;

    BlockReader(CoreState core, Cpu cpu) {
        this.core = core;
        this.cpu = cpu;
        this.decoder = new Decoder(cpu);
    }

    void watch(BlockWatcher watcher) {
        this.watcher = watcher;
    }

    /** Faults only if the first packet cannot run. A later one may never be reached, so it just ends the block. */
    PacketBlock read(int start, int end) {
        Optional<IntSupplier> routine = core.host().routineAt(start);
        if (routine.isPresent()) {
            Step call = new ControlSteps.HostCode(routine.get());
            return block(List.of(new PacketBlock.Translation(start, NO_INSTRUCTIONS, List.of(call))));
        }
        requireCode(start);
        core.registers().words[Slot.PC] = start;
        List<PacketBlock.Translation> packets = new ArrayList<>();
        int address = start;
        int steps = 0;
        boolean goesOn = true;
        while (goesOn && address != end && steps < MAX_STEPS && !core.host().isPastCode(address)) {
            try {
                Packet packet = decodeLegal(address);
                PacketTranslator translator = new PacketTranslator(core, packet, address);
                packets.add(new PacketBlock.Translation(address, packet, translator.steps()));
                steps += Math.max(1, translator.steps().size());
                goesOn = !translator.mayBranch();
                address += packet.bytes();
            } catch (Fault fault) {
                if (packets.isEmpty()) {
                    throw fault;
                }
                goesOn = false;
            }
        }
        return block(packets);
    }

    private PacketBlock block(List<PacketBlock.Translation> packets) {
        return new PacketBlock(watcher == null ? List.copyOf(packets) : WatchSteps.addTo(packets, watcher));
    }

    Optional<Packet> tryDecode(int address) {
        try {
            return Optional.of(decoder.decode(core.memory()::fetch, address));
        } catch (DecodeException | Fault undecodable) {
            return Optional.empty();
        }
    }

    /** These faults leave PC at the packet that led here, which says more than the bad address would. */
    private void requireCode(int address) {
        if (address % Integer.BYTES != 0) {
            throw new Fault(Fault.Kind.MISALIGNED, "jump to the misaligned address 0x%08x".formatted(address), address);
        } else if (core.host().isPastCode(address)) {
            throw new Fault(Fault.Kind.ILLEGAL_PACKET, "execution goes past the end of the code", address);
        }
        core.memory().fetch(address);
    }

    private Packet decodeLegal(int address) {
        try {
            Packet packet = decoder.decode(core.memory()::fetch, address);
            PacketChecker.check(packet, cpu).ifPresent(violation -> {
                throw new Fault(Fault.Kind.ILLEGAL_PACKET, "illegal packet: " + violation.message());
            });
            core.host().admit(packet);
            return packet;
        } catch (DecodeException failure) {
            throw new Fault(Fault.Kind.ILLEGAL_PACKET, "illegal packet: " + failure.what());
        }
    }
}
