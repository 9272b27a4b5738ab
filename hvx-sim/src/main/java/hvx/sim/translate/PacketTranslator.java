package hvx.sim.translate;

import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.operand.Vector;
import hvx.sim.state.CoreState;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import hvx.sim.step.ControlSteps;
import hvx.sim.step.HiddenBitSteps;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a packet, whose instructions act at once, into steps that run in turn:
 *
 * <ol>
 *   <li>old values are copied to wherever a predicated instruction might leave no new one;
 *   <li>everything that can fault is probed;
 *   <li>the instructions run, in the order of a {@link InstructionOrder};
 *   <li>staged values commit, and hardware loops go round.
 * </ol>
 *
 * Most packets need only the third. Each instruction is lowered twice: to learn its effects, and then for good.
 */
public final class PacketTranslator {
    private static final List<Integer> COUNTERS = List.of(Slot.UPCYCLE, Slot.PKTCOUNT, Slot.UTIMER);

    private final CoreState core;
    private final RegisterFile registers;
    private final Packet packet;
    private final int address;
    private final OperandBinding.Plan plan = new OperandBinding.Plan();
    private final List<OperandBinding> lowered = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final int early;

    public PacketTranslator(CoreState core, Packet packet, int address) {
        this.core = core;
        this.registers = core.registers();
        this.packet = packet;
        this.address = address;
        List<PacketInstruction> instructions = packet.expanded();
        instructions.forEach(this::noteForwarding);
        List<OperandBinding> drafts = instructions.stream().map(this::lower).toList();
        List<OperandBinding> checked = drafts.stream()
                .filter(each -> !each.probes.isEmpty() || drafts.stream().anyMatch(other -> clash(each, other) >= 0))
                .toList();
        // Vector accesses take another way to memory, so they never see a store of their own packet.
        boolean keepsOrder = packet.storesBeforeLoads() && drafts.stream().noneMatch(OperandBinding::accessesVectors);
        InstructionOrder schedule = InstructionOrder.of(drafts, keepsOrder, checked);
        plan.staged.or(schedule.staged());
        plan.writtenPredicates.clear();
        schedule.order().forEach(position -> lowered.add(lower(instructions.get(position))));
        early = schedule.early();
        assemble();
    }

    public List<Step> steps() {
        return List.copyOf(steps);
    }

    public boolean mayBranch() {
        return packet.endsLoop0() || packet.endsLoop1() || lowered.stream().anyMatch(each -> each.branches);
    }

    private void noteForwarding(PacketInstruction instruction) {
        if (instruction.form().forwards()) {
            BitSet supplied = instruction.form().is(Variant.CURRENT) ? plan.current : plan.temporary;
            OperandBinding.vectorResults(instruction).forEach(number -> supplied.set(Slot.V0 + number));
        }
    }

    private OperandBinding lower(PacketInstruction instruction) {
        OperandBinding binding = new OperandBinding(core, instruction, plan);
        new InstructionLowering(binding, address, address + packet.bytes()).lower();
        new HiddenBitsLowering(binding).lower();
        return binding;
    }

    private void assemble() {
        BitSet reads = new BitSet();
        BitSet writes = new BitSet();
        for (OperandBinding each : lowered) {
            reads.or(each.oldReads);
            writes.or(each.writes);
            keepOldValues(each);
        }
        fetchControlRegisters(reads);
        lowered.subList(0, early).forEach(each -> steps.addAll(each.steps));
        refuseClashes();
        lowered.stream().skip(early + 1L).forEach(each -> steps.addAll(each.probes));
        lowered.stream().skip(early).forEach(each -> steps.addAll(each.steps));
        plan.staged.stream().forEach(slot -> copy(slot, true));
        if (writes.get(Slot.USR)) {
            steps.add(new ControlSteps.CommitStatus(registers));
        }
        if (packet.endsLoop0() || packet.endsLoop1()) {
            steps.add(new ControlSteps.EndLoops(packet.endsLoop0(), packet.endsLoop1()));
        }
    }

    private void keepOldValues(OperandBinding each) {
        if (!each.condition.isAlways()) {
            each.writes.stream().filter(plan.staged::get).forEach(slot -> copy(slot, false));
            each.forwards.stream()
                    .map(slot -> slot - Slot.V0)
                    .forEach(number -> copyVector(registers.forwarded.vectors[number], registers.vector(number)));
        }
    }

    private void fetchControlRegisters(BitSet reads) {
        if (reads.get(Slot.USR)) {
            steps.add(new ControlSteps.FetchStatus(registers));
        }
        for (int counter : COUNTERS) {
            if (reads.get(counter) || reads.get(counter + 1)) {
                steps.add(new ControlSteps.FetchCounter(counter, core.packets()));
            }
        }
    }

    private void refuseClashes() {
        for (int i = 0; i < lowered.size(); i++) {
            for (OperandBinding other : lowered.subList(0, i)) {
                int slot = clash(lowered.get(i), other);
                if (slot >= 0) {
                    steps.add(new ControlSteps.RefuseBoth(lowered.get(i).condition, other.condition, Slot.name(slot)));
                }
            }
        }
    }

    /** A register that two instructions may both write, or -1. Results for one predicate combine instead. */
    private static int clash(OperandBinding one, OperandBinding other) {
        // "if (p0)" and "if (!p0.new)" test different values.
        boolean testsOneValue = one.newReads.get(one.condition.slot()) == other.newReads.get(other.condition.slot());
        if (one == other || !one.writes.intersects(other.writes)) {
            return -1;
        } else if (one.condition.excludes(other.condition) && testsOneValue) {
            return -1;
        }
        return one.writes.stream()
                .filter(slot -> other.writes.get(slot) && !Slot.isPredicate(slot))
                .findFirst()
                .orElse(-1);
    }

    /** Copies a register's staged value to the register, or the other way. */
    private void copy(int slot, boolean commits) {
        RegisterFile.Bank to = commits ? registers.committed : registers.staged;
        RegisterFile.Bank from = commits ? registers.staged : registers.committed;
        if (slot >= Slot.Q0) {
            steps.add(new RegisterSteps.CopyVector(
                    to.predicates[slot - Slot.Q0].mask(), from.predicates[slot - Slot.Q0].mask()));
        } else if (slot >= Slot.V0) {
            copyVector(to.vectors[slot - Slot.V0], from.vectors[slot - Slot.V0]);
        } else {
            steps.add(
                    commits
                            ? new RegisterSteps.Add(slot, Slot.STAGED + slot, 0)
                            : new RegisterSteps.Add(Slot.STAGED + slot, slot, 0));
        }
    }

    private void copyVector(Vector to, Vector from) {
        steps.add(new RegisterSteps.CopyVector(to, from));
        if (registers.status.extendsQfloat()) {
            steps.add(new HiddenBitSteps.Copy(to.hiddenBits(), from.hiddenBits()));
        }
    }
}
