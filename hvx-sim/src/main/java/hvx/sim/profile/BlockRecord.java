package hvx.sim.profile;

import hvx.core.api.TimingModel;
import hvx.core.timing.Dataflow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A block of the engine's: when each packet issues if memory never stalls, how often it ran, and what ran next. */
final class BlockRecord {
    /** The way on to another block. */
    static final class Exit {
        final BlockRecord target;
        final Transition transition;

        /** From the first packet of this block to the first of the target. */
        final int cycles;

        long count;

        private Exit(BlockRecord target, Transition transition, int cycles) {
            this.target = target;
            this.transition = transition;
            this.cycles = cycles;
        }
    }

    final int address;
    final List<PacketRecord> packets;
    final List<Transition> transitions = new ArrayList<>();

    /** By the word at which a packet starts: the packet, and its cycle counted from the first. */
    final PacketRecord[] packetAt;

    final int[] cycleAt;

    /** For each packet, the runs of the block that a fault ended before it. */
    final long[] missed;

    /** The runs that came by no exit. */
    long starts;

    final Dataflow flow;
    final int cycles;
    private final Map<BlockRecord, Exit> exits = new LinkedHashMap<>();
    private @Nullable Exit recent;
    private @Nullable Exit older;

    BlockRecord(List<PacketRecord> packets, TimingModel model) {
        this.address = packets.get(0).address;
        this.packets = packets;
        this.flow = Dataflow.of(model, packets.stream().map(each -> each.packet).toList());
        this.missed = new long[packets.size()];
        this.packetAt = new PacketRecord[word(packets.get(packets.size() - 1).address) + 1];
        this.cycleAt = new int[packetAt.length];
        int cycle = 0;
        for (int i = 0; i < packets.size(); i++) {
            PacketRecord packet = packets.get(i);
            if (i > 0) {
                transitions.add(Transition.of(lastTransition(), packets.get(i - 1), packet, flow));
                cycle += transitions.get(i - 1).cycles();
            }
            packetAt[word(packet.address)] = packet;
            cycleAt[word(packet.address)] = cycle;
            cycle += 1 + Transition.ownCycles(packet, model);
        }
        this.cycles = cycle;
    }

    int word(int packetAddress) {
        return (packetAddress - address) >>> 2;
    }

    /** Most blocks have two exits at most, which are found without hashing. */
    @SuppressWarnings("ReferenceEquality") // There is one record for each block.
    Exit exitTo(BlockRecord target) {
        Exit first = recent;
        if (first != null && first.target == target) {
            return first;
        }
        Exit second = older;
        return second != null && second.target == target ? second : lookUp(target);
    }

    private Exit lookUp(BlockRecord target) {
        Exit exit = exits.computeIfAbsent(target, this::newExit);
        older = recent;
        recent = exit;
        return exit;
    }

    Collection<Exit> exits() {
        return exits.values();
    }

    private Optional<Transition> lastTransition() {
        return transitions.isEmpty() ? Optional.empty() : Optional.of(transitions.get(transitions.size() - 1));
    }

    private Exit newExit(BlockRecord target) {
        Transition transition = Transition.of(
                lastTransition(),
                packets.get(packets.size() - 1),
                target.packets.get(0),
                flow.isScalar() ? target.flow : flow);
        return new Exit(target, transition, cycles + transition.cycles());
    }
}
