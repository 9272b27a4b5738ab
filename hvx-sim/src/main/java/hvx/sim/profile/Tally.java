package hvx.sim.profile;

import hvx.core.api.TimingModel;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The counts of the blocks, which may overlap, as counts of packets and of the ways between them. */
public final class Tally {
    /** A packet's totals. */
    public static final class PacketTotals {
        public final PacketRecord record;
        public final Map<StallCause, Long> stalls;
        public final Set<String> waitsFor = new TreeSet<>();

        /** How often control went on to each packet of the same call. A call goes on to the packet after it. */
        public final Map<PacketTotals, Long> successors = new LinkedHashMap<>();

        public long count;

        /** The runs that came from a call or from the host, and not from the same function. */
        public long calls;

        private PacketTotals(PacketRecord record) {
            this.record = record;
            this.stalls = record.memoryStalls();
        }

        public long address() {
            return Integer.toUnsignedLong(record.address);
        }

        public long cycles() {
            return count + stalls.values().stream().mapToLong(Long::longValue).sum();
        }

        private void stall(StallCause cause, long cycles) {
            if (cycles > 0) {
                stalls.merge(cause, cycles, Long::sum);
            }
        }
    }

    private final Map<PacketRecord, PacketTotals> nodes = new LinkedHashMap<>();

    Tally(Collection<BlockRecord> blocks, TimingModel model) {
        Map<BlockRecord, Long> arrivals = new HashMap<>();
        blocks.forEach(block -> block.exits().forEach(exit -> arrivals.merge(exit.target, exit.count, Long::sum)));
        for (BlockRecord block : blocks) {
            for (int i = 0; i < block.packets.size(); i++) {
                long count = block.starts + arrivals.getOrDefault(block, 0L) - block.missed[i];
                PacketTotals node = node(block.packets.get(i));
                node.count += count;
                node.calls += count;
                node.stall(
                        node.record.isSupplied ? StallCause.LIBRARY : StallCause.VEXTRACT,
                        count * Transition.ownCycles(node.record, model));
                if (i > 0) {
                    add(block.transitions.get(i - 1), count);
                }
            }
            block.exits().forEach(exit -> add(exit.transition, exit.count));
        }
        stepOverCalls();
    }

    private void stepOverCalls() {
        Map<Integer, PacketTotals> byAddress = new HashMap<>();
        nodes().forEach(node -> byAddress.put(node.record.address, node));
        for (PacketTotals node : nodes()) {
            PacketTotals next = byAddress.get(node.record.end());
            if (node.record.calls() && next != null) {
                long elsewhere = node.successors.values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
                node.successors.merge(next, node.count - elsewhere, Long::sum);
            }
        }
    }

    /** The packets that ran, by address. */
    public List<PacketTotals> nodes() {
        return nodes.values().stream()
                .filter(node -> node.count > 0)
                .sorted(Comparator.comparingLong(PacketTotals::address))
                .toList();
    }

    private void add(Transition transition, long count) {
        PacketTotals from = node(transition.from());
        PacketTotals to = node(transition.to());
        if (count == 0) {
            return;
        }
        from.stall(StallCause.TAKEN_BRANCH, count * transition.branchCycles());
        transition.operand().ifPresent(stall -> {
            to.stall(stall.isVector() ? StallCause.VECTOR_OPERAND : StallCause.SCALAR_OPERAND, count * stall.cycles());
            to.waitsFor.add(stall.register().toString());
        });
        boolean isTaken = to.record.address != from.record.end() || from.record.isSupplied;
        if (!(isTaken && from.record.calls())) {
            to.calls -= count;
            if (!(isTaken && from.record.returns())) {
                from.successors.merge(to, count, Long::sum);
            }
        }
    }

    private PacketTotals node(PacketRecord record) {
        return nodes.computeIfAbsent(record, PacketTotals::new);
    }
}
