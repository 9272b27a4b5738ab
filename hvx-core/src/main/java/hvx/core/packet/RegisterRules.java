package hvx.core.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import hvx.core.isa.Variant;
import hvx.core.packet.Violation.Rule;
import java.util.ArrayList;
import java.util.List;

/** The rules on the registers that a packet writes, and on reading them in the same packet. */
final class RegisterRules {
    private static final int PREDICATES = 4;

    private static final int PROGRAM_COUNTER = 9;

    private record Write(PacketInstruction by, Kind kind, int number) {
        boolean hits(Register register) {
            return kind == register.kind() && number == register.number();
        }

        Register register() {
            return new Register(kind, number);
        }

        boolean isLate() {
            return by.form().has(Property.LATE_PREDICATE);
        }

        boolean isTemporary() {
            return kind == Kind.VECTOR && isByTemporary();
        }

        boolean isByTemporary() {
            return by.form().is(Variant.TEMPORARY);
        }
    }

    private final List<PacketInstruction> instructions;
    private final List<Write> writes = new ArrayList<>();
    private final List<Violation> found = new ArrayList<>();

    private RegisterRules(Packet packet) {
        instructions = packet.expanded();
        for (PacketInstruction instruction : instructions) {
            addWrites(instruction);
        }
    }

    static List<Violation> check(Packet packet, Cpu cpu) {
        RegisterRules rules = new RegisterRules(packet);
        rules.checkWrites(packet, cpu);
        rules.checkTemporaries();
        for (PacketInstruction instruction : rules.instructions) {
            for (Operand operand : instruction.form().operands()) {
                rules.checkRead(instruction, operand);
            }
        }
        return rules.found;
    }

    private void addWrites(PacketInstruction instruction) {
        for (Operand operand : instruction.form().operands()) {
            if (operand.role().writes()) {
                for (Register part : instruction.register(operand).parts()) {
                    add(instruction, part.kind(), part.number());
                    for (int predicate = 0; part.isAllPredicates() && predicate < PREDICATES; predicate++) {
                        add(instruction, Kind.PREDICATE, predicate);
                    }
                }
            }
        }
        for (Register implicit : instruction.form().op().implicitWrites()) {
            add(instruction, implicit.kind(), implicit.number());
        }
    }

    private void add(PacketInstruction by, Kind kind, int number) {
        writes.add(new Write(by, kind, number));
    }

    private void checkWrites(Packet packet, Cpu cpu) {
        for (int i = 0; i < writes.size(); i++) {
            Write write = writes.get(i);
            if (write.kind() == Kind.CONTROL && write.number() == PROGRAM_COUNTER) {
                report(Rule.READ_ONLY, write.register() + " is read-only");
            } else if (write.kind() == Kind.CONTROL
                    && (write.number() < 2 ? packet.endsLoop0() : write.number() < 4 && packet.endsLoop1())) {
                report(
                        Rule.DOUBLE_WRITE,
                        write.register() + " is written by '" + write.by() + "' and by the loop's end");
            }
            for (Write earlier : writes.subList(0, i)) {
                if (earlier.hits(write.register()) && !mayBothWrite(earlier, write)) {
                    report(
                            (earlier.isByTemporary() || write.isByTemporary()) && cpu.isAtLeast(Cpu.V69)
                                    ? Rule.OVERLOOKED
                                    : Rule.DOUBLE_WRITE,
                            write.register() + " is written twice, by '" + earlier.by() + "' and by '" + write.by()
                                    + "'");
                }
            }
        }
    }

    private void checkTemporaries() {
        int count = 0;
        for (PacketInstruction instruction : instructions) {
            count += instruction.form().is(Variant.TEMPORARY)
                            || instruction.form().isGather()
                    ? 1
                    : 0;
        }
        if (count > 1) {
            report(Rule.TEMPORARY, "a packet holds one .tmp result or gather at most");
        }
    }

    private static boolean mayBothWrite(Write one, Write other) {
        if (one.kind() == Kind.PREDICATE) {
            // The results of compares are combined with "and".
            return !one.isLate() && !other.isLate();
        } else if (one.isTemporary() || other.isTemporary()) {
            return true;
        }
        GuardCondition first = GuardCondition.of(one.by());
        GuardCondition second = GuardCondition.of(other.by());
        return !first.isAlways() && !second.isAlways() && !first.agreesWith(second);
    }

    private void checkRead(PacketInstruction reader, Operand operand) {
        if (operand.isNewValue()) {
            if (instructions.stream().noneMatch(producer -> NewValues.feeds(producer, reader, operand))
                    || writesOf(reader.register(operand)).stream()
                            .anyMatch(write -> write.isTemporary() && !NewValues.feeds(write.by(), reader, operand))) {
                report(Rule.NEW_VALUE, "nothing in the packet is sure to make the new value of '" + reader + "'");
            }
        } else if (operand.isNew()) {
            List<Write> producers = writesOf(reader.register(operand));
            if (producers.isEmpty() || producers.stream().anyMatch(Write::isLate)) {
                report(Rule.NEW_PREDICATE, "no compare in the packet makes the new predicate of '" + reader + "'");
            }
        } else if (operand.role() == Role.READ_WRITE) {
            checkAccumulator(reader, operand);
        }
    }

    private void checkAccumulator(PacketInstruction reader, Operand operand) {
        for (Register part : reader.register(operand).parts()) {
            for (Write write : writesOf(part)) {
                if (write.isTemporary()) {
                    boolean isPlain = operand.kind() == Kind.VECTOR
                            && write.by().form().memory().isPresent()
                            && reader.form().parsedSyntax().updatesInPlace();
                    report(
                            isPlain ? Rule.TEMPORARY : Rule.OVERLOOKED,
                            part + " is temporary, so '" + reader + "' cannot accumulate into it");
                }
            }
        }
    }

    private List<Write> writesOf(Register register) {
        List<Write> hits = new ArrayList<>();
        for (Write write : writes) {
            if (write.hits(register)) {
                hits.add(write);
            }
        }
        return hits;
    }

    private void report(Rule rule, String message) {
        found.add(new Violation(rule, message));
    }
}
