package hvx.sim.verify.candidate;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.engine.PacketListener;
import hvx.sim.interpreter.compute.ByteFlow;
import hvx.sim.interpreter.state.QfloatUse;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.machine.Machine;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.semantics.AddressModes;
import hvx.sim.semantics.Computation;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows machine code packet by packet, and marks the bytes of registers and memory that have been through qfloat. */
final class QfloatTracker implements PacketListener {
    /**
     * An instruction, ready to be followed.
     *
     * @param starts the mark that it gives its results
     * @param laneBytes how far a byte of an argument reaches
     */
    private record Followed(
            PacketInstruction instruction, int starts, boolean isSum, int laneBytes, Optional<Mover> mover) {}

    /** What an instruction that only moves bytes does. */
    private record Mover(Computation meaning, ByteFlow flow) {}

    final QfloatShadow shadow;
    final QfloatUse use = new QfloatUse();

    private final Machine machine;
    private final RegisterFile registers;
    private final int vectorBytes;
    private final Map<Integer, List<Followed>> packets = new HashMap<>();
    private final Status status = new Status();
    /** The registers before the packet. Of the vectors, only those that say how others are moved are kept up. */
    private final RegisterFile old;

    private final List<Runnable> stores = new ArrayList<>();
    private List<Followed> steps = List.of();
    private int seen;

    QfloatTracker(Machine machine) {
        this.machine = machine;
        this.registers = machine.registers();
        this.vectorBytes = registers.vectorBytes();
        this.old = new RegisterFile(vectorBytes);
        this.shadow = new QfloatShadow(registers);
    }

    void reset() {
        shadow.clear();
        stores.clear();
        seen = 0;
        use.clear();
    }

    @Override
    public void before(int address, Packet packet) {
        steps = packets.computeIfAbsent(address, key -> plan(packet));
        steps.forEach(step -> seen |= step.starts());
        if (seen != 0 && steps.isEmpty()) {
            machine.image().importAt(address).ifPresent(routine -> shadow.beforeRoutine(routine.name()));
        }
        for (int slot = 0; seen != 0 && slot < Slot.UPCYCLE; slot++) {
            old.setWord(slot, registers.word(slot));
        }
        for (int number = 0; seen != 0 && number < RegisterFile.PREDICATES; number++) {
            old.vectorPredicate(number)
                    .mask()
                    .copyFrom(registers.vectorPredicate(number).mask());
        }
        for (Followed step : steps) {
            List<Operand> arguments = step.instruction().form().arguments();
            for (int index = 0; step.mover().isPresent() && index < arguments.size(); index++) {
                if (arguments.get(index).kind() == Operand.Kind.VECTOR) {
                    int number = step.instruction().value(arguments.get(index));
                    old.vector(number).copyFrom(registers.vector(number));
                }
            }
        }
    }

    @Override
    public void after(int address, Packet packet) {
        if (seen != 0) {
            steps.forEach(this::follow);
            stores.forEach(Runnable::run);
            stores.clear();
            shadow.commit();
        }
    }

    /** Puts what makes a value before what takes it in the same packet. */
    private List<Followed> plan(Packet packet) {
        return packet.expanded().stream()
                .sorted(Comparator.comparingInt(QfloatTracker::rank))
                .map(this::plan)
                .toList();
    }

    private Followed plan(PacketInstruction instruction) {
        HexagonOp operation = instruction.form().op();
        int starts = QfloatUse.marksOf(instruction.form());
        Optional<Computation> meaning =
                operation.isVector() ? Computation.find(operation, vectorBytes) : Optional.empty();
        if (meaning.isEmpty()) {
            return new Followed(instruction, starts, false, vectorBytes, Optional.empty());
        }
        ByteFlow flow = new ByteFlow(meaning.get(), vectorBytes);
        return new Followed(
                instruction,
                starts,
                QfloatUse.isSum(instruction.form()),
                flow.laneBytes(),
                meaning.filter(found -> flow.movesBytes()).map(found -> new Mover(found, flow)));
    }

    private static int rank(PacketInstruction instruction) {
        Form form = instruction.form();
        if (form.forwards()) {
            return form.memory().isPresent() ? 0 : 1;
        }
        return form.operands().stream().anyMatch(Operand::isNewValue)
                ? 4
                : form.operands().stream().anyMatch(Operand::isNew) ? 3 : 2;
    }

    private void follow(Followed step) {
        PacketInstruction instruction = step.instruction();
        Form form = instruction.form();
        if (form.isBranch()
                || form.setsUpLoop()
                || (form.isStore() && form.unit().isVector() && form.memory().isEmpty())) {
            form.operands().stream()
                    .filter(operand -> operand.role().reads())
                    .forEach(operand -> use.steer(QfloatShadow.union(shadow.read(instruction, operand))));
            return;
        }
        int ofGuard = 0;
        boolean runs = true;
        if (form.guard().orElse(null) instanceof Guard.Predicate guard) {
            Operand predicate = guard.predicate();
            int bits = (predicate.isNew() ? registers : old).word(Slot.P0 + instruction.value(predicate));
            ofGuard = QfloatShadow.union(shadow.read(instruction, predicate));
            runs = (bits & 1) != (guard.negated() ? 1 : 0);
        }
        if (form.memory().isPresent()) {
            use.steer(form.isStore() ? ofGuard : 0);
            if (runs) {
                access(instruction, form.memory().get());
            }
        } else if (runs) {
            if (step.isSum()) {
                use.countSum();
            }
            compute(step);
        }
        for (Operand result : ofGuard == 0 ? List.<Operand>of() : form.results()) {
            shadow.add(instruction, result, ofGuard);
        }
    }

    private void access(PacketInstruction instruction, MemoryAccess access) {
        MemoryAccess.Address mode = access.address();
        for (Operand part : Arrays.asList(mode.base(), mode.offset())) {
            use.steer(part == null ? 0 : QfloatShadow.union(shadow.read(instruction, part)));
        }
        int size = access.bytes(vectorBytes);
        int address = address(instruction, access) & (access.element() == MemoryAccess.Element.VECTOR ? -size : -1);
        if (access.direction() == MemoryAccess.Direction.LOAD) {
            byte[] loaded = shadow.load(address, size);
            shadow.write(instruction, access.value(), loaded);
            return;
        }
        boolean isGathered = access.value().isNew() && instruction.value(access.value()) == Register.GATHER_RESULT;
        byte[] value =
                isGathered ? QfloatShadow.filled(size, shadow.inMemory()) : shadow.read(instruction, access.value());
        byte[] stored = value.length == size ? value.clone() : QfloatShadow.filled(size, QfloatShadow.union(value));
        byte[] before = shadow.load(address, size);
        if (instruction.form().guard().orElse(null) instanceof Guard.Mask mask) {
            use.steer(QfloatShadow.union(shadow.read(instruction, mask.mask())));
            VectorPredicate enabled = old.vectorPredicate(instruction.value(mask.mask()));
            for (int at = 0; at < size; at++) {
                stored[at] = enabled.get(at) == mask.negated() ? before[at] : stored[at];
            }
        } else if (access.direction() == MemoryAccess.Direction.MODIFY) {
            Arrays.fill(stored, (byte) (QfloatShadow.union(stored) | QfloatShadow.union(before)));
        }
        stores.add(() -> shadow.store(address, stored));
    }

    private int address(PacketInstruction instruction, MemoryAccess access) {
        MemoryAccess.Address mode = access.address();
        int base = scalar(instruction, mode.base());
        int offset = scalar(instruction, mode.offset());
        return switch (mode.mode()) {
            case OFFSET -> base + offset * (access.value().kind() == Operand.Kind.VECTOR ? vectorBytes : 1);
            case INDEXED -> base + (offset << scalar(instruction, mode.third()));
            case SCALED -> (base << scalar(instruction, mode.third())) + offset;
            case ABSOLUTE, ABSOLUTE_SET -> offset;
            case GLOBAL -> offset + (instruction.isExtended() ? 0 : old.word(Slot.GP));
            case BIT_REVERSED -> AddressModes.reversed(base);
            case POST_IMMEDIATE, POST_MODIFIER, CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> base;
        };
    }

    private int scalar(PacketInstruction instruction, @Nullable Operand operand) {
        if (operand == null) {
            return 0;
        }
        int value = instruction.value(operand);
        return operand.kind() == Operand.Kind.IMMEDIATE ? value : old.word(value);
    }

    private void compute(Followed step) {
        PacketInstruction instruction = step.instruction();
        List<Operand> arguments = instruction.form().arguments();
        List<Operand> results = instruction.form().results();
        List<byte[]> marks =
                arguments.stream().map(each -> shadow.read(instruction, each)).toList();
        if (instruction.form().is(HexagonOp.A2_combinew)) {
            shadow.write(instruction, results.get(0), QfloatShadow.join(marks.get(1), marks.get(0)));
            return;
        }
        Mover mover = step.mover()
                .filter(found -> marks.stream().anyMatch(each -> QfloatShadow.union(each) != 0))
                .filter(found -> hasControls(instruction, found.flow()))
                .orElse(null);
        int laneBytes = step.mover().isPresent() && mover == null ? vectorBytes : step.laneBytes();
        byte[] spread = QfloatShadow.filled(vectorBytes, step.starts());
        for (int index = 0; index < marks.size(); index++) {
            if (mover == null || !mover.flow().moves(index)) {
                spread(marks.get(index), laneBytes, spread);
            }
        }
        List<byte[]> moved = mover == null ? List.of() : move(instruction, mover, marks);
        for (int index = 0; index < results.size(); index++) {
            byte[] result = mover == null ? new byte[shadow.sizeOf(results.get(index))] : moved.get(index);
            for (int at = 0; at < result.length; at++) {
                result[at] |= spread[at % vectorBytes];
            }
            shadow.write(instruction, results.get(index), result);
        }
    }

    /** Both vectors of a pair count towards the same lanes. */
    private void spread(byte[] marks, int laneBytes, byte[] into) {
        int lane = marks.length < vectorBytes || laneBytes > Integer.BYTES ? vectorBytes : laneBytes;
        for (int start = 0; start < marks.length; start += lane) {
            int union = 0;
            for (int at = start; at < Math.min(marks.length, start + lane); at++) {
                union |= marks[at];
            }
            for (int at = start; union != 0 && at < start + lane; at++) {
                into[at % vectorBytes] |= (byte) union;
            }
        }
    }

    /** A vector that says how to move another is not known if it is loaded in the same packet. */
    private boolean hasControls(PacketInstruction instruction, ByteFlow flow) {
        List<Operand> arguments = instruction.form().arguments();
        for (int index = 0; index < arguments.size(); index++) {
            if (!flow.moves(index) && shadow.isForwarded(instruction, arguments.get(index))) {
                return false;
            }
        }
        return true;
    }

    /** Runs the instruction on the marks of the bytes that it moves. */
    private List<byte[]> move(PacketInstruction instruction, Mover mover, List<byte[]> marks) {
        List<VectorDatum> vectors = new ArrayList<>();
        mover.meaning().results().stream()
                .filter(shape -> !shape.isScalar())
                .forEach(shape -> vectors.add((VectorDatum) Datum.zero(shape, vectorBytes)));
        List<VectorDatum> results = List.copyOf(vectors);
        long scalar = 0;
        for (int index = 0; index < marks.size(); index++) {
            Operand operand = instruction.form().arguments().get(index);
            if (mover.flow().moves(index)) {
                vectors.add(asRegister(marks.get(index)));
            } else if (operand.kind() == Operand.Kind.VECTOR) {
                vectors.add(old.vector(instruction.value(operand)));
            } else if (operand.kind() == Operand.Kind.VECTOR_PREDICATE) {
                vectors.add(old.vectorPredicate(instruction.value(operand)));
            } else {
                scalar = scalar(instruction, operand);
            }
        }
        long word = mover.meaning().operation().apply(status, vectors.toArray(new VectorDatum[0]), scalar, 0, 0, 0);
        return results.isEmpty()
                ? List.of(MarkedBytes.of(word, Integer.BYTES).bytes())
                : results.stream().map(QfloatTracker::asMarks).toList();
    }

    private VectorDatum asRegister(byte[] marks) {
        Vector low = Vector.of(Arrays.copyOf(marks, vectorBytes));
        return marks.length == vectorBytes
                ? low
                : new VectorPair(low, Vector.of(Arrays.copyOfRange(marks, vectorBytes, marks.length)));
    }

    private static byte[] asMarks(VectorDatum register) {
        return register instanceof VectorPair pair
                ? QfloatShadow.join(pair.lo().array(), pair.hi().array())
                : ((Vector) register).array();
    }
}
