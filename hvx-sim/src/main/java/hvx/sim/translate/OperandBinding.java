package hvx.sim.translate;

import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import hvx.core.packet.PacketInstruction;
import hvx.sim.memory.Fault;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.state.CoreState;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.ScalarInput;
import hvx.sim.step.Step;
import hvx.sim.step.StepCondition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Connects one instruction to the places where its packet keeps values, and records what the instruction asked for:
 * its reads, its writes and its steps. So each instruction's effects are written down once, in its lowering.
 */
final class OperandBinding {
    /** What holds for a whole packet. Each set has numbers from {@link Slot}. */
    static final class Plan {
        /** RegisterFile whose new values wait for the commit. */
        final BitSet staged = new BitSet();
        /** Vectors that a {@code .cur} gives to the whole packet. */
        final BitSet current = new BitSet();
        /** Vectors that a {@code .tmp} gives to the whole packet, and to no later one. */
        final BitSet temporary = new BitSet();
        /** Predicates that an instruction lowered earlier has written. */
        final BitSet writtenPredicates = new BitSet();
    }

    final CoreState core;
    final PacketInstruction instruction;
    final BitSet oldReads = new BitSet();
    final BitSet newReads = new BitSet();
    final BitSet writes = new BitSet();
    /** The vectors that this instruction produces as a {@code .tmp}. */
    final BitSet forwards = new BitSet();

    final List<Step> steps = new ArrayList<>();
    /** Steps that fault exactly if the instruction would, and do nothing else. */
    final List<Step> probes = new ArrayList<>();

    StepCondition condition = StepCondition.ALWAYS;
    boolean loads;
    boolean stores;
    boolean branches;

    private final Plan plan;
    private final boolean suppliesPacket;
    private final boolean isTemporary;

    OperandBinding(CoreState core, PacketInstruction instruction, Plan plan) {
        this.core = core;
        this.instruction = instruction;
        this.plan = plan;
        this.suppliesPacket = instruction.form().forwards();
        this.isTemporary = instruction.form().is(Variant.TEMPORARY);
    }

    int value(Operand operand) {
        return instruction.value(operand);
    }

    boolean accessesVectors() {
        return (loads || stores) && instruction.form().unit().isVector();
    }

    /** Adds a step that runs under the instruction's condition. */
    void emit(Step step) {
        steps.add(condition.guard(step));
    }

    void probe(Step step) {
        probes.add(condition.guard(step));
    }

    /** The slot that has a register's value from before the packet. */
    int read(int slot) {
        oldReads.set(slot);
        return slot;
    }

    /** The slot that takes a register's new value. */
    int write(int slot) {
        writes.set(slot);
        return newValue(slot);
    }

    /** The slot for a scalar or predicate operand that is read, {@code .new} or not. */
    int read(Operand operand) {
        int slot = slotOf(operand);
        if (!operand.isNew()) {
            return read(slot);
        }
        newReads.set(slot);
        return newValue(slot);
    }

    int write(Operand operand) {
        return write(slotOf(operand));
    }

    /** The slot for the upper half of a result, which only a pair has. */
    int writeHigh(Operand operand) {
        return operand.kind() == Operand.Kind.SCALAR_PAIR ? write(value(operand) ^ 1) : Slot.DISCARD;
    }

    ScalarInput input(Operand operand) {
        return switch (operand.kind()) {
            case IMMEDIATE -> ScalarInput.constant(value(operand));
            case SCALAR_PAIR -> new ScalarInput(read(operand), read(value(operand) ^ 1), 0);
            default -> ScalarInput.word(read(operand));
        };
    }

    /** Emits the step that produces a predicate, given the slot to put it in. A packet's results for one are ANDed. */
    void writePredicate(int number, IntFunction<Step> producer) {
        int slot = Slot.P0 + number;
        if (plan.writtenPredicates.get(slot)) {
            emit(producer.apply(Slot.TEMPORARY));
            emit(new RegisterSteps.And(write(slot), Slot.TEMPORARY));
        } else {
            emit(producer.apply(write(slot)));
            plan.writtenPredicates.set(slot);
        }
    }

    VectorDatum readDatum(Operand operand) {
        int number = value(operand);
        return switch (operand.kind()) {
            case VECTOR -> readVector(number, operand.isNew());
            case VECTOR_PAIR -> new VectorPair(readVector(number, false), readVector(number ^ 1, false));
            default -> readMask(operand);
        };
    }

    VectorDatum writeDatum(Operand operand) {
        int number = value(operand);
        return switch (operand.kind()) {
            case VECTOR -> writeVector(number);
            case VECTOR_PAIR -> new VectorPair(writeVector(number), writeVector(number ^ 1));
            default -> {
                writes.set(Slot.Q0 + number);
                yield bankOfNewValue(Slot.Q0 + number).predicates[number];
            }
        };
    }

    VectorPredicate readMask(Operand operand) {
        oldReads.set(Slot.Q0 + value(operand));
        return core.registers().vectorPredicate(value(operand));
    }

    Vector readVector(int number, boolean isNew) {
        int slot = Slot.V0 + number;
        boolean isOwnResult = suppliesPacket && producesVector(number);
        if (plan.temporary.get(slot) && !isOwnResult) {
            newReads.set(slot);
            return core.registers().forwarded.vectors[number];
        } else if (isNew || (plan.current.get(slot) && !isOwnResult)) {
            newReads.set(slot);
            return bankOfNewValue(slot).vectors[number];
        }
        oldReads.set(slot);
        return core.registers().vector(number);
    }

    /** The packet's one {@code .tmp} vector, which a histogram reads without naming it. */
    Vector readTemporary() {
        int slot = plan.temporary.nextSetBit(0);
        if (slot < 0) {
            throw new Fault(Fault.Kind.ILLEGAL_PACKET, "illegal packet: a histogram needs a .tmp load");
        }
        return readVector(slot - Slot.V0, false);
    }

    Vector writeVector(int number) {
        int slot = Slot.V0 + number;
        (isTemporary ? forwards : writes).set(slot);
        return (isTemporary ? core.registers().forwarded : bankOfNewValue(slot)).vectors[number];
    }

    /** Whether this instruction must run before another, because it makes a value that the other takes. */
    boolean feeds(OperandBinding other) {
        BitSet committed = (BitSet) writes.clone();
        committed.andNot(plan.temporary);
        return committed.intersects(other.newReads) || forwards.intersects(other.newReads);
    }

    /** The numbers of the vectors that an instruction names as results. */
    static IntStream vectorResults(PacketInstruction instruction) {
        return instruction.form().operands().stream()
                .filter(operand -> operand.role() != Operand.Role.READ)
                .flatMapToInt(operand -> switch (operand.kind()) {
                    case VECTOR -> IntStream.of(instruction.value(operand));
                    case VECTOR_PAIR -> IntStream.of(instruction.value(operand), instruction.value(operand) ^ 1);
                    default -> IntStream.empty();
                });
    }

    private boolean producesVector(int number) {
        return vectorResults(instruction).anyMatch(result -> result == number);
    }

    private int newValue(int slot) {
        return plan.staged.get(slot) ? Slot.STAGED + slot : slot;
    }

    private RegisterFile.Bank bankOfNewValue(int slot) {
        return plan.staged.get(slot) ? core.registers().staged : core.registers().committed;
    }

    private int slotOf(Operand operand) {
        return value(operand)
                + switch (operand.kind()) {
                    case SCALAR, SCALAR_PAIR -> 0;
                    case PREDICATE -> Slot.P0;
                    case MODIFIER -> Slot.M0;
                    case CONTROL, CONTROL_PAIR -> Slot.C0;
                    default -> throw new IllegalArgumentException(operand + " is not a scalar register");
                };
    }
}
