package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.prove.meaning.HexagonMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Runs one packet on symbols. Its instructions read the registers as they were, but for what is forwarded. */
final class PacketRun {
    private record Jump(BitVector condition, BitVector target) {}

    private final MachineSide side;
    private final HexagonMeanings meanings;
    private final PathState state;
    private final int address;
    private final Packet packet;
    private final Formulas all;

    /** The new values, and under which condition each has been written. */
    private final Map<Register, LaneRow> results = new LinkedHashMap<>();

    private final Map<Register, BitVector> isWritten = new HashMap<>();
    private final Map<Register, LaneRow> forwarded = new HashMap<>();

    /** By the instruction's place in the packet. */
    private final SortedMap<Integer, Jump> jumps = new TreeMap<>();

    private final SortedMap<Integer, Runnable> stores = new TreeMap<>();

    PacketRun(MachineSide side, HexagonMeanings meanings, PathState state, int address, Packet packet) {
        this.side = side;
        this.meanings = meanings;
        this.state = state;
        this.address = address;
        this.packet = packet;
        this.all = side.call().all;
    }

    List<Side.Way> run() {
        List<PacketInstruction> instructions = packet.expanded();
        IntStream.range(0, instructions.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        index -> turnOf(instructions.get(index).form())))
                .forEach(index -> run(instructions.get(index), index));
        stores.values().forEach(Runnable::run);
        state.slots.putAll(results);
        List<Side.Way> ways = new ArrayList<>();
        BitVector goesOn = all.truth(true);
        for (Jump jump : jumps.values()) {
            if (!goesOn.and(jump.condition).isZero()) {
                ways.add(side.way(state, goesOn.and(jump.condition), jump.target));
            }
            goesOn = goesOn.and(jump.condition.not());
        }
        goesOn = packet.endsLoop0() ? endLoop("sa0", "lc0", goesOn, ways) : goesOn;
        goesOn = packet.endsLoop1() ? endLoop("sa1", "lc1", goesOn, ways) : goesOn;
        ways.add(new Side.Way(goesOn, state.movedTo(address + packet.bytes())));
        return ways;
    }

    /** Whatever forwards a value comes before whatever takes one. */
    private int turnOf(Form form) {
        if (form.is(Variant.CURRENT) || form.is(Variant.TEMPORARY)) {
            return form.memory().isPresent() ? 0 : 1;
        } else if (form.operands().stream().anyMatch(Operand::isNewValue)) {
            return 4;
        }
        return form.operands().stream().anyMatch(Operand::isNew)
                        || (packet.storesBeforeLoads() && form.memory().isPresent())
                ? 3
                : 2;
    }

    private BitVector endLoop(String start, String counter, BitVector reached, List<Side.Way> ways) {
        BitVector count = state.get(control(counter)).value();
        BitVector repeats = count.of(1).below(count);
        if (!reached.and(repeats).isZero()) {
            Side.Way back = side.way(
                    state, reached.and(repeats), state.get(control(start)).value());
            back.next().slots.put(control(counter), LaneRow.of(count.plus(-1)));
            ways.add(back);
        }
        return reached.and(repeats.not());
    }

    private static Register control(String name) {
        return Register.named(name).orElseThrow();
    }

    private void run(PacketInstruction instruction, int index) {
        Form form = instruction.form();
        BitVector happens = condition(instruction);
        List<Operand> arguments = form.arguments();
        if (form.memory().isPresent()) {
            new PacketAccess(this, instruction, form.memory().get(), happens, index).run();
            return;
        }
        switch (form.op()) {
            case jump, call -> {
                jumps.put(
                        index,
                        new Jump(happens, read(instruction, arguments.get(0)).value()));
                if (form.is(HexagonOp.call)) {
                    write(MachineSide.LR, LaneRow.of(all.word(address + packet.bytes())), happens);
                }
            }
            case loop0, loop1 -> {
                write(control(form.is(HexagonOp.loop0) ? "sa0" : "sa1"), read(instruction, arguments.get(0)), happens);
                write(control(form.is(HexagonOp.loop0) ? "lc0" : "lc1"), read(instruction, arguments.get(1)), happens);
            }
            case allocframe -> allocate(instruction, index);
            case deallocframe, dealloc_return -> deallocate(instruction, happens, index);
            case C4_addipc ->
                write(
                        instruction.register(form.results().get(0)),
                        LaneRow.of(all.word(address + instruction.value(arguments.get(arguments.size() - 1)))),
                        happens);
            default -> {
                if (!form.has(Property.HINT) && !form.is(HexagonOp.nop)) {
                    compute(instruction, happens);
                }
            }
        }
    }

    private void compute(PacketInstruction instruction, BitVector happens) {
        Form form = instruction.form();
        int count = form.op()
                .meaning(side.call().target.vectorBytes())
                .map(meaning -> meaning.arguments().size())
                .orElse(0);
        List<LaneRow> arguments = form.arguments().stream()
                .filter(operand -> form.arguments().size() == count
                        || operand.kind().isRegister()
                        || !operand.field().isFixed())
                .map(operand -> read(instruction, operand))
                .toList();
        List<LaneRow> values = meanings.apply(
                form.op(),
                form.has(Property.MOVES_BYTES) && arguments.size() > 1 ? state.namedForMixing(arguments) : arguments);
        IntStream.range(0, values.size())
                .forEach(at -> give(instruction, form.results().get(at), values.get(at), happens));
    }

    private BitVector condition(PacketInstruction instruction) {
        Guard guard = instruction.form().guard().orElse(null);
        LaneRow tested;
        if (guard instanceof Guard.Predicate predicate) {
            tested = read(instruction, predicate.predicate());
        } else if (guard instanceof Guard.Comparison test) {
            tested = meanings.apply(
                            test.operation(), List.of(read(instruction, test.left()), read(instruction, test.right())))
                    .get(0);
        } else {
            return all.truth(true);
        }
        return guard.negated() ? tested.value().bit(0).not() : tested.value().bit(0);
    }

    private void allocate(PacketInstruction instruction, int index) {
        List<Operand> arguments = instruction.form().arguments();
        BitVector frame = read(instruction, arguments.get(0)).value().plus(-Long.BYTES);
        LaneRow link = joined(new Register(Operand.Kind.SCALAR_PAIR, MachineSide.FP.number()), state::get);
        BitVector always = all.truth(true);
        store(index, access(frame, Long.BYTES, Long.BYTES, always, true), link.as(Byte.SIZE), always);
        write(MachineSide.FP, LaneRow.of(frame), always);
        write(
                instruction.register(arguments.get(0)),
                LaneRow.of(frame.minus(read(instruction, arguments.get(1)).value())),
                always);
    }

    private void deallocate(PacketInstruction instruction, BitVector happens, int index) {
        BitVector frame =
                read(instruction, instruction.form().arguments().get(0)).value();
        LaneRow link =
                state.load(access(frame, Long.BYTES, Long.BYTES, happens, true)).whole();
        write(instruction.register(instruction.form().results().get(0)), link, happens);
        write(MachineSide.SP, LaneRow.of(frame.plus(Long.BYTES)), happens);
        if (instruction.form().is(HexagonOp.dealloc_return)) {
            jumps.put(index, new Jump(happens, link.value().bits(Integer.SIZE, Integer.SIZE)));
        }
    }

    Happening.Access access(BitVector at, int bytes, int alignment, BitVector happens, boolean isWhole) {
        String where = side.describe(address);
        state.require(happens.implies(Attribution.isAligned(at, alignment)), where + " is misaligned");
        return side.access(side.spaceOf(at), at, all.word(bytes), happens, isWhole, where);
    }

    LaneRow load(Happening.Access access) {
        return state.load(access);
    }

    void store(int index, Happening.Access access, LaneRow bytes, BitVector mask) {
        stores.put(index, () -> state.store(access, bytes, mask));
        if (packet.storesBeforeLoads()) {
            requireNonNull(stores.remove(index)).run();
        }
    }

    PathState state() {
        return state;
    }

    HexagonMeanings meanings() {
        return meanings;
    }

    LaneRow read(PacketInstruction instruction, Operand operand) {
        if (!operand.kind().isRegister()) {
            return LaneRow.of(
                    all.word(instruction.value(operand) + (operand.kind() == Operand.Kind.PC_RELATIVE ? address : 0)));
        }
        return joined(instruction.register(operand), part -> (operand.isNew() ? results : forwarded)
                .getOrDefault(part, old(part)));
    }

    private LaneRow old(Register single) {
        if (!state.slots.containsKey(single)) {
            throw Unknown.because("there is no formula for " + single + ", which " + side.describe(address) + " uses");
        }
        return state.get(single);
    }

    /** A result of the instruction, which {@code .cur} also forwards and {@code .tmp} only forwards. */
    void give(PacketInstruction instruction, Operand result, LaneRow value, BitVector happens) {
        Form form = instruction.form();
        Register register = instruction.register(result);
        if (form.is(Variant.CURRENT) || form.is(Variant.TEMPORARY)) {
            split(register, value).forEach((part, row) -> forwarded.put(part, row.orElse(happens, old(part))));
        }
        if (!form.is(Variant.TEMPORARY)) {
            write(register, value, happens);
        }
    }

    void write(Register register, LaneRow value, BitVector happens) {
        split(register, value).forEach((part, row) -> {
            BitVector already = isWritten.getOrDefault(part, all.truth(false));
            LaneRow earlier = results.getOrDefault(part, old(part));
            LaneRow next = row;
            if (part.kind() == Operand.Kind.PREDICATE) {
                BitVector bits = row.value().resized(Byte.SIZE);
                next = row.with(already.choose(bits.and(earlier.value()), bits));
            } else {
                state.require(already.and(happens).not(), side.describe(address) + " writes " + part + " twice");
            }
            results.put(part, next.orElse(happens, earlier));
            isWritten.put(part, already.or(happens));
        });
    }

    /** A scalar pair is one number, and a pair of vectors one row. */
    static LaneRow joined(Register register, java.util.function.Function<Register, LaneRow> single) {
        LaneRow whole = register.parts().stream()
                .map(single)
                .reduce(LaneRow::followedBy)
                .orElseThrow();
        return register.kind().holdsVectors() || register.kind() == Operand.Kind.VECTOR_PREDICATE
                ? whole
                : whole.whole();
    }

    static Map<Register, LaneRow> split(Register register, LaneRow value) {
        List<Register> parts = register.parts();
        if (parts.size() == 1) {
            return Map.of(parts.get(0), value);
        }
        LaneRow row = register.kind().holdsVectors() ? value : value.as(Integer.SIZE);
        int lanes = row.lanes() / parts.size();
        Map<Register, LaneRow> rows = new LinkedHashMap<>();
        IntStream.range(0, parts.size()).forEach(at -> rows.put(parts.get(at), row.window(at * lanes, lanes)));
        return rows;
    }
}
