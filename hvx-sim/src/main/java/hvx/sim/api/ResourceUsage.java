package hvx.sim.api;

import hvx.core.api.Cpu;
import hvx.core.isa.HexagonOp;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.SlotAssignment;
import hvx.core.timing.Demand;
import hvx.core.timing.Demand.Resource;
import hvx.sim.api.Profile.Stall;
import hvx.sim.profile.Tally.PacketTotals;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The cycles of some packets, and what they asked of the slots and the units. */
final class ResourceUsage {
    private final Map<Stall, Long> stalls;
    private final Map<Resource, Long> asked = new EnumMap<>(Resource.class);
    private final long[] slots = new long[SlotAssignment.COUNT];
    private long cycles;
    private long packets;

    ResourceUsage(List<PacketTotals> nodes, Cpu cpu) {
        stalls = stalls(nodes);
        for (PacketTotals node : nodes) {
            cycles += node.cycles();
            packets += node.count;

            List<PacketInstruction> instructions = node.record.packet.instructions();
            int[] taken = SlotAssignment.of(node.record.packet, cpu);
            for (int i = 0; i < taken.length; i++) {
                // A nop pads, and no schedule needs it.
                if (!instructions.get(i).form().is(HexagonOp.nop)) {
                    add(Demand.of(instructions.get(i).form(), cpu), taken[i], node.count);
                }
            }
        }
    }

    static Map<Stall, Long> stalls(List<PacketTotals> nodes) {
        Map<Stall, Long> stalls = new EnumMap<>(Stall.class);
        nodes.forEach(node ->
                node.stalls.forEach((cause, count) -> stalls.merge(Stall.valueOf(cause.name()), count, Long::sum)));
        return Collections.unmodifiableMap(stalls);
    }

    static String name(Resource resource) {
        return resource.name().toLowerCase(Locale.ROOT);
    }

    Profile.Cost cost() {
        List<Double> shares = Arrays.stream(slots)
                .mapToObj(used -> (double) used / Math.max(1, cycles))
                .toList();
        return new Profile.Cost(cycles, packets, stalls, shares, Collections.unmodifiableMap(packetsPer(cycles)));
    }

    /** For each resource, the packets that it would fill, divided by a count. */
    Map<String, Double> packetsPer(long count) {
        Map<String, Double> needs = new LinkedHashMap<>();
        for (Resource resource : Resource.values()) {
            needs.put(
                    name(resource),
                    (double) asked.getOrDefault(resource, 0L) / resource.perPacket() / Math.max(1, count));
        }
        return needs;
    }

    private void add(Demand demand, int slot, long count) {
        for (int held = slot; held < Math.min(SlotAssignment.COUNT, slot + demand.slots()); held++) {
            slots[held] += count;
        }
        for (Resource resource : Resource.values()) {
            asked.merge(resource, count * demand.of(resource), Long::sum);
        }
    }
}
