package hvx.prove.path;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Decoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.core.packet.PacketInstruction;
import hvx.prove.meaning.HexagonMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A function in machine code. A place is the address of a packet, and a slot is a single register. */
public final class MachineSide extends Side {
    static final Register SP = scalar(29);
    static final Register FP = scalar(30);
    static final Register LR = scalar(31);

    private static final int MOST_PACKETS = 100_000;

    private final Image image;
    private final Decoder decoder;
    private final int entry;
    private final HexagonMeanings meanings;
    private final MachineCalls calls = new MachineCalls(this);
    private final Map<Integer, Packet> packets = new HashMap<>();
    private final Set<Object> loopStarts = new HashSet<>();
    private final Set<Integer> scanned = new HashSet<>();

    public MachineSide(SymbolicCall call, Image image, int entry) {
        super(call, false);
        this.image = image;
        this.decoder = new Decoder(call.target.cpu());
        this.entry = entry;
        this.meanings = new HexagonMeanings(call.all, call.target);
        for (ImageSegment segment : image.segments()) {
            int start = segment.region().start();
            if (!segment.isWritable()) {
                constants().add(start, segment.region().size(), at -> segment.wordAt(start + at));
            }
        }
    }

    static Register scalar(int number) {
        return new Register(Operand.Kind.SCALAR, number);
    }

    @Override
    public PathState start() {
        PathState state = new PathState(this, entry);
        calls.enter(state);
        findLoops(entry);
        return state;
    }

    @Override
    List<Way> run(PathState state) {
        int address = (Integer) state.place;
        state.tick();
        Optional<ImageSymbol> routine = image.importAt(address);
        if (routine.isPresent()) {
            calls.runRoutine(state, routine.get().name());
            return List.of(way(state, call().all.truth(true), state.get(LR).value()));
        }
        return new PacketRun(this, meanings, state, address, packetAt(address)).run();
    }

    Way way(PathState state, BitVector condition, BitVector target) {
        if (target.isConstant()) {
            findLoops(target.value().intValue());
            return new Way(condition, state.movedTo(target.value().intValue()));
        }
        // The return address may have been through the stack, past stores that only the solver can tell from it.
        BitVector returns = condition.implies(target.equalTo(calls.returnAddress()));
        state.news.add(new Happening.Condition(
                returns, false, describe(state.place) + " jumps to an address that is computed"));
        return new Way(condition, state.movedTo(PathState.RETURNED));
    }

    private Packet packetAt(int address) {
        return packets.computeIfAbsent(address, absent -> {
            Packet packet = decoded(address).orElseThrow(() -> Unknown.because(describe(address) + " holds no packet"));
            PacketChecker.check(packet, call().target.cpu()).ifPresent(violation -> {
                throw Unknown.because(describe(address) + " is no legal packet");
            });
            return packet;
        });
    }

    private Optional<Packet> decoded(int address) {
        try {
            return image.segmentAt(address)
                    .filter(ImageSegment::isCode)
                    .map(segment -> decoder.decode(segment::wordAt, address));
        } catch (DecodeException notCode) {
            return Optional.empty();
        }
    }

    /** Reads on from an address to the end of the code, for the jumps that lead back and the starts of hardware loops. */
    private void findLoops(int from) {
        int address = from;
        while (scanned.size() < MOST_PACKETS
                && scanned.add(address)
                && decoded(address).isPresent()) {
            Packet packet = decoded(address).orElseThrow();
            for (PacketInstruction each : packet.expanded()) {
                for (Operand operand : each.form().operands()) {
                    if (operand.kind() == Operand.Kind.PC_RELATIVE
                            && (each.form().setsUpLoop()
                                    || (each.value(operand) <= 0 && each.form().is(HexagonOp.jump)))) {
                        loopStarts.add(address + each.value(operand));
                    }
                }
            }
            address += packet.bytes();
        }
    }

    @Override
    long rank(Object place) {
        return Integer.toUnsignedLong((Integer) place);
    }

    @Override
    boolean startsLoop(Object place) {
        return loopStarts.contains(place);
    }

    @Override
    String describe(Object place) {
        int address = (Integer) place;
        return image.name() + ": " + image.label(address).orElseGet(() -> image.describe(address));
    }

    @Override
    boolean isIr() {
        return false;
    }

    @Override
    int incomingBytes() {
        return calls.incomingBytes();
    }

    @Override
    List<LaneRow> result(PathState returned) {
        return calls.leave(returned);
    }
}
