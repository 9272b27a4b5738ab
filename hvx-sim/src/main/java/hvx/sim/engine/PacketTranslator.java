package hvx.sim.engine;

import hvx.core.isa.Forwarding;
import hvx.core.isa.Instruction;
import hvx.core.isa.Packet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a packet, whose instructions act at once, into steps that run in turn:
 *
 * <ol>
 *   <li>old values are copied to wherever a predicated instruction might leave no new one;
 *   <li>everything that can fault is probed;
 *   <li>the instructions run, in the order of a {@link Schedule};
 *   <li>staged values commit, and hardware loops go round.
 * </ol>
 *
 * Most packets need only the third. Each instruction is lowered twice: to learn its effects, and then for good.
 */
final class PacketTranslator {
    private static final List<Integer> COUNTERS = List.of(Slots.UPCYCLE, Slots.PKTCOUNT, Slots.UTIMER);

    private final Core core;
    private final Registers registers;
    private final Packet packet;
    private final int address;
    private final Wiring.Plan plan = new Wiring.Plan();
    private final List<Wiring> lowered = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final int early;

    PacketTranslator(Core core, Packet packet, int address) {
        this.core = core;
        this.registers = core.registers();
        this.packet = packet;
        this.address = address;
        List<Instruction> instructions = packet.expanded();
        instructions.forEach(this::noteForwarding);
        List<Wiring> drafts = instructions.stream().map(this::lower).toList();
        List<Wiring> checked = drafts.stream()
                .filter(each -> !each.probes.isEmpty() || drafts.stream().anyMatch(other -> clash(each, other) >= 0))
                .toList();
        // Vector accesses take another way to memory, so they never see a store of their own packet.
        boolean keepsOrder = packet.storesBeforeLoads() && drafts.stream().noneMatch(Wiring::accessesVectors);
        Schedule schedule = Schedule.of(drafts, keepsOrder, checked);
        plan.staged.or(schedule.staged());
        plan.writtenPredicates.clear();
        schedule.order().forEach(position -> lowered.add(lower(instructions.get(position))));
        early = schedule.early();
        assemble();
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    boolean mayBranch() {
        return packet.endsLoop0() || packet.endsLoop1() || lowered.stream().anyMatch(each -> each.branches);
    }

    private void noteForwarding(Instruction instruction) {
        Forwarding forwarding = instruction.form().forwarding();
        if (forwarding != Forwarding.NONE) {
            BitSet supplied = forwarding == Forwarding.CUR ? plan.current : plan.temporary;
            Wiring.vectorResults(instruction).forEach(number -> supplied.set(Slots.V0 + number));
        }
    }

    private Wiring lower(Instruction instruction) {
        Wiring wiring = new Wiring(core, instruction, plan);
        new Lowering(wiring, address, address + packet.bytes()).lower();
        return wiring;
    }

    private void assemble() {
        BitSet reads = new BitSet();
        BitSet writes = new BitSet();
        for (Wiring each : lowered) {
            reads.or(each.oldReads);
            writes.or(each.writes);
            keepOldValues(each);
        }
        fetchControlRegisters(reads);
        lowered.subList(0, early).forEach(each -> steps.addAll(each.steps));
        refuseClashes();
        lowered.stream().skip(early + 1L).forEach(each -> steps.addAll(each.probes));
        lowered.stream().skip(early).forEach(each -> steps.addAll(each.steps));
        plan.staged.stream().forEach(slot -> steps.add(copy(slot, true)));
        if (writes.get(Slots.USR)) {
            steps.add(new ControlSteps.CommitStatus(registers));
        }
        if (packet.endsLoop0() || packet.endsLoop1()) {
            steps.add(new ControlSteps.EndLoops(packet.endsLoop0(), packet.endsLoop1()));
        }
    }

    private void keepOldValues(Wiring each) {
        if (!each.condition.isAlways()) {
            each.writes.stream().filter(plan.staged::get).forEach(slot -> steps.add(copy(slot, false)));
            each.forwards.stream()
                    .map(slot -> slot - Slots.V0)
                    .forEach(number -> steps.add(new RegisterSteps.CopyVector(
                            registers.forwarded.vectors[number], registers.vector(number))));
        }
    }

    private void fetchControlRegisters(BitSet reads) {
        if (reads.get(Slots.USR)) {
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
            for (Wiring other : lowered.subList(0, i)) {
                int slot = clash(lowered.get(i), other);
                if (slot >= 0) {
                    steps.add(new ControlSteps.RefuseBoth(lowered.get(i).condition, other.condition, Slots.name(slot)));
                }
            }
        }
    }

    /** A register that two instructions may both write, or -1. Results for one predicate combine instead. */
    private static int clash(Wiring one, Wiring other) {
        // "if (p0)" and "if (!p0.new)" test different values.
        boolean testsOneValue = one.newReads.get(one.condition.slot()) == other.newReads.get(other.condition.slot());
        if (one == other || !one.writes.intersects(other.writes)) {
            return -1;
        } else if (one.condition.excludes(other.condition) && testsOneValue) {
            return -1;
        }
        return one.writes.stream()
                .filter(slot -> other.writes.get(slot) && !Slots.isPredicate(slot))
                .findFirst()
                .orElse(-1);
    }

    /** Copies a register's staged value to the register, or the other way. */
    private Step copy(int slot, boolean commits) {
        Registers.Bank to = commits ? registers.committed : registers.staged;
        Registers.Bank from = commits ? registers.staged : registers.committed;
        if (slot >= Slots.Q0) {
            return new RegisterSteps.CopyVector(
                    to.predicates[slot - Slots.Q0].mask(), from.predicates[slot - Slots.Q0].mask());
        } else if (slot >= Slots.V0) {
            return new RegisterSteps.CopyVector(to.vectors[slot - Slots.V0], from.vectors[slot - Slots.V0]);
        }
        return commits
                ? new RegisterSteps.Add(slot, Slots.STAGED + slot, 0)
                : new RegisterSteps.Add(Slots.STAGED + slot, slot, 0);
    }
}
