package hvx.sim.verify.candidate;

import hvx.core.api.Cpu;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.PacketPrinter;
import hvx.core.source.SourceText;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.backtrace.PacketOrigin;
import hvx.sim.backtrace.PacketSuccessors;
import hvx.sim.backtrace.Packets;
import hvx.sim.dwarf.SourceFrame;
import hvx.sim.link.Image;
import hvx.sim.memory.AccessType;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.trial.CodeConstants;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/** What can be told of a candidate's packets without running them: their text, their loops and their constants. */
final class MachineCode {
    private static final int VECTOR_WORDS = 32;

    /** The packet at an address, or the routine of the host's that stands there. */
    private record InCode(MachineCode code, int address) implements CodeLocation {
        @Override
        public String where() {
            return PacketOrigin.of(code.image, address).frames().stream()
                    .filter(SourceFrame::hasLine)
                    .map(frame -> SourceText.place(frame.location()))
                    .findFirst()
                    .orElseGet(this::inFile);
        }

        private String inFile() {
            Image image = code.image;
            return image.location(address).line() > 0
                    ? image.location(address).toString()
                    : image.name() + ": " + image.label(address).orElseGet(() -> image.describe(address));
        }

        @Override
        public String describe() {
            return describe(PacketOrigin.of(code.image, address));
        }

        @Override
        public String describeAccess(AccessType kind, int size) {
            List<PacketInstruction> accesses = code.packetAt(address)
                    .map(packet -> PacketOrigin.accessesLike(packet, kind, size))
                    .orElse(List.of());
            return describe(PacketOrigin.ofAccesses(code.image, address, accesses));
        }

        private String describe(PacketOrigin origin) {
            String text = code.packetAt(address)
                    .map(packet -> ": " + PacketPrinter.line(packet, address))
                    .orElse("");
            return new Backtrace(origin.frames(), origin.others()).above(code.image.location(address), inFile() + text);
        }
    }

    private final Image image;
    private final Decoder decoder;

    MachineCode(Image image, Cpu cpu) {
        this.image = image;
        this.decoder = new Decoder(cpu);
    }

    CodeLocation placeOf(int address) {
        return new InCode(this, address);
    }

    CodeLocation placeOfCall(int returnAddress) {
        return placeOf(Packets.before(image, returnAddress));
    }

    Optional<Packet> packetAt(int address) {
        try {
            return image.segmentAt(address)
                    .filter(segment -> segment.isCode())
                    .map(segment -> decoder.decode(segment::wordAt, address));
        } catch (DecodeException notCode) {
            return Optional.empty();
        }
    }

    /** The numbers in the function's instructions, and in the vectors of constants that those point to. */
    CodeConstants constants(int entry) {
        List<PacketInstruction> all = reachable(entry).values().stream()
                .flatMap(packet -> packet.expanded().stream())
                .toList();
        Stream<Integer> compared = all.stream()
                .filter(each -> each.form().has(Property.COMPARES)
                        || each.form().is(HexagonOp.A2_tfrsi)
                        || each.form().is(HexagonOp.compound))
                .flatMap(each -> values(each, Operand.Kind.IMMEDIATE));
        Stream<Integer> constants = all.stream()
                .filter(each -> each.form().memory().isEmpty() || each.isExtended())
                .flatMap(each -> values(each, Operand.Kind.IMMEDIATE))
                .flatMap(this::withWordsAt);
        return CodeConstants.of(compared.map(Long::valueOf), constants.map(Long::valueOf));
    }

    private Stream<Integer> withWordsAt(int number) {
        Stream<Integer> words = image.segmentAt(number).filter(segment -> !segment.isCode()).stream()
                .flatMap(segment -> Stream.iterate(number, address -> address + Integer.BYTES)
                        .limit(VECTOR_WORDS)
                        .map(segment::wordAt));
        return Stream.concat(Stream.of(number), words);
    }

    /** A loop counts as rewritten if it has no {@code vmemu}, since a fallback keeps those. */
    List<VectorLoop> vectorLoops(int entry) {
        NavigableMap<Integer, Packet> packets = reachable(entry);
        List<VectorLoop> found = new ArrayList<>();
        for (Loop<Integer> loop :
                loops(entry, packets).select(Loop::isInnermost).toSortedListBy(Loop::header)) {
            MutableList<Integer> body = loop.blocks().sortThis();
            List<CodeLocation> accesses = body.select(
                            address -> vectorAccesses(packetAt(address).orElseThrow())
                                    .findAny()
                                    .isPresent())
                    .collect(this::placeOf);
            if (!accesses.isEmpty()) {
                boolean isAligned = body.stream()
                        .map(packets::get)
                        .flatMap(MachineCode::vectorAccesses)
                        .allMatch(MemoryAccess.Element.VECTOR::equals);
                found.add(new VectorLoop(placeOf(body.getFirst()).where(), accesses, isAligned));
            }
        }
        return found;
    }

    /** The end of a hardware loop leads back to where the last such loop before it starts. */
    private static ListIterable<Loop<Integer>> loops(int entry, NavigableMap<Integer, Packet> packets) {
        Map<HexagonOp, Integer> starts = new HashMap<>();
        MutableListMultimap<Integer, Integer> edges = Multimaps.mutable.list.empty();
        packets.forEach((address, packet) -> {
            edges.putAll(address, PacketSuccessors.of(address, packet));
            if (packet.endsLoop0()) {
                edges.put(address, starts.getOrDefault(HexagonOp.loop0, address));
            }
            if (packet.endsLoop1()) {
                edges.put(address, starts.getOrDefault(HexagonOp.loop1, address));
            }
            for (PacketInstruction each : packet.instructions()) {
                if (each.form().setsUpLoop()) {
                    HexagonOp loop = each.form().is(HexagonOp.loop1) ? HexagonOp.loop1 : HexagonOp.loop0;
                    values(each, Operand.Kind.PC_RELATIVE).forEach(offset -> starts.put(loop, address + offset));
                }
            }
        });
        return ControlFlow.from(List.of(entry), edges::get).cycles().all();
    }

    private NavigableMap<Integer, Packet> reachable(int entry) {
        NavigableMap<Integer, Packet> packets = new TreeMap<>();
        Deque<Integer> waiting = new ArrayDeque<>(List.of(entry));
        // A tail call, or the packet after a call that never returns, would lead into another function.
        int end = image.symbols().stream()
                .filter(symbol -> symbol.address() == entry && symbol.size() > 0)
                .mapToInt(symbol -> entry + symbol.size())
                .findFirst()
                .orElse(image.end());
        while (!waiting.isEmpty()) {
            int address = waiting.pop();
            if (address >= entry && address < end && !packets.containsKey(address)) {
                packetAt(address).ifPresent(packet -> {
                    packets.put(address, packet);
                    waiting.addAll(PacketSuccessors.of(address, packet));
                });
            }
        }
        return packets;
    }

    private static Stream<MemoryAccess.Element> vectorAccesses(Packet packet) {
        return packet.instructions().stream()
                .filter(each -> each.form().unit().isVector())
                .flatMap(each -> each.form().memory().stream())
                .map(MemoryAccess::element);
    }

    private static Stream<Integer> values(PacketInstruction instruction, Operand.Kind kind) {
        return instruction.form().operands().stream()
                .filter(operand -> operand.kind() == kind)
                .map(instruction::value);
    }
}
