package hvx.sim.api;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.PacketPrinter;
import hvx.core.packet.SlotAssignment;
import hvx.core.timing.Dataflow;
import hvx.core.timing.Demand;
import hvx.sim.memory.AccessType;
import hvx.sim.profile.AccessRecord;
import hvx.sim.profile.AddressNames;
import hvx.sim.profile.Recording;
import hvx.sim.profile.Tally;
import hvx.sim.profile.Tally.PacketTotals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Turns a tally into a {@link Profile}. */
record ProfileSummary(Tally tally, AddressNames names, Target target, TimingModel model) {
    static final String RECURRENCE = "recurrence";
    static final String STALLS = "stalls";
    static final String PACKING = "packing";

    /** A loop is limited by its greatest bound if that explains this much of its cycles. */
    private static final double NEAR = 0.8;

    static Profile of(Recording recording) {
        return new ProfileSummary(recording.tally(), recording.names(), recording.target(), recording.model())
                .profile(recording.function(), recording.cyclesByThread());
    }

    private Profile profile(String function, Map<Integer, Long> cyclesByThread) {
        List<PacketTotals> nodes = tally.nodes();
        Map<String, Long> parameters = new LinkedHashMap<>();
        for (TimingModel.Parameter parameter : TimingModel.Parameter.values()) {
            parameters.put(parameter.toString(), model.get(parameter));
        }
        Profile.Cost total = new ResourceUsage(nodes, target.cpu()).cost();
        List<Profile.Loop> loops = loopsOf(nodes).toList().stream()
                .map(this::loop)
                .sorted(Comparator.comparingLong(
                                (Profile.Loop loop) -> -loop.cost().cycles())
                        .thenComparing(loop -> loop.packets().get(0)))
                .toList();
        List<Profile.Packet> listing = nodes.stream().map(this::packet).toList();
        List<Profile.Access> accesses =
                nodes.stream().flatMap(node -> accesses(node).stream()).toList();
        List<String> advice = new ProfileAdvice(total, listing, accesses, target.vectorBytes()).on(loops);
        return new Profile(
                model.name(),
                Collections.unmodifiableMap(parameters),
                function,
                target.vectorBytes(),
                total,
                functions(nodes),
                loops,
                listing,
                accesses,
                advice,
                cyclesByThread.entrySet().stream()
                        .filter(entry -> cyclesByThread.size() > 1)
                        .map(entry -> new Profile.ThreadCycles(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private List<Profile.Function> functions(List<PacketTotals> nodes) {
        return nodes.stream()
                .collect(groupingBy(node -> names.functionStart(node.address()), TreeMap::new, toList()))
                .values()
                .stream()
                .map(body -> new Profile.Function(
                        names.function(body.get(0).address()),
                        calls(body),
                        new ResourceUsage(body, target.cpu()).cost()))
                .sorted(Comparator.comparingLong(function -> -function.cost().cycles()))
                .toList();
    }

    /** A jump to the start from elsewhere is a tail call. */
    private static long calls(List<PacketTotals> body) {
        PacketTotals start = body.get(0);
        return start.count
                - body.stream()
                        .mapToLong(node -> node.successors.getOrDefault(start, 0L))
                        .sum();
    }

    /** The search starts where calls arrived, so that a loop's header is a packet at which the run entered it. */
    private static ListIterable<Loop<PacketTotals>> loopsOf(List<PacketTotals> nodes) {
        List<PacketTotals> roots = nodes.stream()
                .sorted(Comparator.comparingLong(node -> -node.calls))
                .toList();
        return ControlFlow.from(roots, ProfileSummary::commonestFirst).cycles().all();
    }

    private static Iterable<PacketTotals> commonestFirst(PacketTotals node) {
        return Lists.mutable
                .withAll(node.successors.keySet())
                .sortThisByLong(next -> -node.successors.getOrDefault(next, 0L));
    }

    private Profile.Loop loop(Loop<PacketTotals> found) {
        MutableList<PacketTotals> body = found.blocks().sortThisByLong(PacketTotals::address);
        Collections.rotate(body, -body.indexOf(found.header()));
        Set<PacketTotals> members = body.toSet();
        long entries = body.sumOfLong(node -> node.count - edgesWithin(node, members));
        long iterations = found.header().count;
        ResourceUsage usage = new ResourceUsage(body, target.cpu());
        Map<String, Double> bounds = usage.packetsPer(iterations);
        onlyPath(found)
                .ifPresent(
                        path -> bounds.put(RECURRENCE, Dataflow.of(model, path).recurrence(path)));
        return new Profile.Loop(
                names.place(found.header().address()),
                found.depth(),
                found.isInnermost(),
                body.stream().map(PacketTotals::address).toList(),
                Math.max(1, entries),
                iterations,
                usage.cost(),
                Collections.unmodifiableMap(bounds),
                limit(usage.cost(), bounds, iterations));
    }

    private static long edgesWithin(PacketTotals from, Set<PacketTotals> members) {
        return from.successors.entrySet().stream()
                .filter(edge -> members.contains(edge.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** The packets in the order in which they run, if there is one way round and no call on it. */
    private static Optional<List<Packet>> onlyPath(Loop<PacketTotals> loop) {
        List<Packet> path = new ArrayList<>();
        PacketTotals node = loop.header();
        while (loop.isInnermost() && path.size() < loop.ownBlocks().size()) {
            List<PacketTotals> next = node.successors.keySet().stream()
                    .filter(loop.ownBlocks()::contains)
                    .toList();
            if (next.size() != 1 || node.record.calls()) {
                return Optional.empty();
            }
            path.add(node.record.packet);
            node = next.get(0);
        }
        return path.isEmpty() ? Optional.empty() : Optional.of(path);
    }

    private static String limit(Profile.Cost cost, Map<String, Double> bounds, long iterations) {
        Map.Entry<String, Double> greatest = Collections.max(bounds.entrySet(), Map.Entry.comparingByValue());
        double floor = greatest.getValue() * iterations;
        if (floor >= NEAR * cost.cycles()) {
            return greatest.getKey();
        }
        return cost.cycles() - cost.packets() >= cost.packets() - floor ? STALLS : PACKING;
    }

    private Profile.Packet packet(PacketTotals node) {
        Packet packet = node.record.packet;
        int[] slots = SlotAssignment.of(packet, target.cpu());
        List<Profile.Instruction> instructions = IntStream.range(0, slots.length)
                .mapToObj(i -> {
                    PacketInstruction instruction = packet.instructions().get(i);
                    Demand demand = Demand.of(instruction.form(), target.cpu());
                    return new Profile.Instruction(
                            text(instruction, node), slots[i], demand.slots(), kind(instruction.form(), demand));
                })
                .toList();
        long address = node.address();
        return new Profile.Packet(
                address,
                names.function(address),
                names.place(address),
                names.source(address),
                instructions,
                PacketPrinter.suffix(packet),
                node.count,
                node.cycles(),
                ResourceUsage.stalls(List.of(node)),
                List.copyOf(node.waitsFor));
    }

    private String text(PacketInstruction instruction, PacketTotals node) {
        return PacketPrinter.text(
                instruction,
                (self, operand) -> operand.kind() == Operand.Kind.PC_RELATIVE
                        ? Optional.of(
                                names.place(Integer.toUnsignedLong(node.record.address + instruction.value(operand))))
                        : Optional.empty());
    }

    private static String kind(Form form, Demand demand) {
        if (demand.memorySlots() > 0) {
            return demand.equals(Demand.UNALIGNED) ? "unaligned" : "memory";
        } else if (demand.permutes() + demand.shifts() > 0) {
            return demand.permutes() > 0 ? "permute" : "shift";
        }
        return demand.multiplies() > 0 ? "multiply" : form.unit().isVector() ? "vector" : "scalar";
    }

    private List<Profile.Access> accesses(PacketTotals node) {
        List<Profile.Access> accesses = new ArrayList<>();
        for (AccessRecord record : node.record.accesses) {
            if (record != null && record.count() > 0) {
                accesses.add(access(node, record));
            }
        }
        return accesses;
    }

    private Profile.Access access(PacketTotals node, AccessRecord record) {
        AccessType kind = record.kind;
        boolean isVmemu = kind == AccessType.UNALIGNED_LOAD || kind == AccessType.UNALIGNED_STORE;
        String text = node.record.packet.instructions().stream()
                .filter(instruction -> makes(instruction.form(), kind))
                .map(instruction -> text(instruction, node))
                .collect(joining("; "));
        return new Profile.Access(
                node.address(),
                text.isEmpty() ? names.function(node.address()) : text,
                kind.isVector(),
                kind.isStore(),
                names.region(record.firstAddress),
                record.count(),
                isVmemu ? 0 : record.count(),
                isVmemu ? record.count() - record.split : 0,
                record.split,
                record.stride(),
                record.steadiness(),
                record.bytesUsed(target.vectorBytes()),
                kind.isVector()
                        ? (record.count() + record.split) * target.vectorBytes()
                        : record.bytesUsed(target.vectorBytes()),
                record.blocksLoadedAgain,
                record.firstBlocks(target.vectorBytes()).stream()
                        .map(block -> new Profile.Block(block.address(), block.touches(), block.bytesUsed()))
                        .toList());
    }

    /** Gathers and scatters move their elements as scalar accesses. */
    private static boolean makes(Form form, AccessType kind) {

        boolean isVector = form.memory().isPresent() && form.unit().isVector();
        return isVector == kind.isVector() && form.has(kind.isStore() ? Property.WRITES : Property.READS);
    }
}
