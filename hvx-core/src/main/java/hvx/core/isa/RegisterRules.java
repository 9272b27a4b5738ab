package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import hvx.core.isa.Violation.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rules on the registers that a packet writes, and on reading them in the same packet. */
final class RegisterRules {
    private static final int PREDICATES = 4;
    private static final int LINK_REGISTER = 31;
    private static final int FRAME_POINTER = 30;
    private static final int STACK_POINTER = 29;

    private static final int PROGRAM_COUNTER = 9;

    /** These write their predicate too late for {@code .new}, or for being combined with another write. */
    static final Set<String> LATE = Set.of(
            "sp1loop0",
            "sp2loop0",
            "sp3loop0",
            "store_locked",
            "A4_addp_c",
            "A4_subp_c",
            "A5_ACS",
            "A6_vminub_RdP",
            "F2_sfrecipa",
            "F2_sfinvsqrta",
            "S2_cabacdecbin",
            "A4_tlbmatch",
            "A2_tfrrcr",
            "A4_tfrpcp");

    private record Write(Instruction by, Kind kind, int number) {
        boolean hits(Register register) {
            return kind == register.kind() && number == register.number();
        }

        Register register() {
            return new Register(kind, number);
        }

        boolean isLate() {
            return LATE.contains(by.form().operation());
        }

        boolean isTemporary() {
            return kind == Kind.VECTOR && isByTemporary();
        }

        boolean isByTemporary() {
            return by.form().forwarding() == Forwarding.TMP;
        }
    }

    private final List<Instruction> instructions;
    private final List<Write> writes = new ArrayList<>();
    private final List<Violation> found = new ArrayList<>();

    private RegisterRules(Packet packet) {
        instructions = packet.expanded();
        for (Instruction instruction : instructions) {
            addWrites(instruction);
        }
    }

    static List<Violation> check(Packet packet, Cpu cpu) {
        RegisterRules rules = new RegisterRules(packet);
        rules.checkWrites(packet, cpu);
        rules.checkTemporaries();
        for (Instruction instruction : rules.instructions) {
            for (Operand operand : instruction.form().operands()) {
                rules.checkRead(instruction, operand);
            }
        }
        return rules.found;
    }

    private void addWrites(Instruction instruction) {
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
        switch (instruction.form().operation()) {
            case "call" -> add(instruction, Kind.SCALAR, LINK_REGISTER);
            case "allocframe" -> add(instruction, Kind.SCALAR, FRAME_POINTER);
            case "deallocframe", "dealloc_return" -> add(instruction, Kind.SCALAR, STACK_POINTER);
            case "loop0", "sp1loop0", "sp2loop0", "sp3loop0" -> add(instruction, Kind.CONTROL, 0, 1);
            case "loop1" -> add(instruction, Kind.CONTROL, 2, 3);
            case "S2_cabacdecbin" -> add(instruction, Kind.PREDICATE, 0);
            default -> {}
        }
    }

    private void add(Instruction by, Kind kind, int... numbers) {
        for (int number : numbers) {
            writes.add(new Write(by, kind, number));
        }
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
        for (Instruction instruction : instructions) {
            count += instruction.form().forwarding() == Forwarding.TMP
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
        Condition first = Condition.of(one.by());
        Condition second = Condition.of(other.by());
        return !first.isAlways() && !second.isAlways() && !first.agreesWith(second);
    }

    private void checkRead(Instruction reader, Operand operand) {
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

    private void checkAccumulator(Instruction reader, Operand operand) {
        for (Register part : reader.register(operand).parts()) {
            for (Write write : writesOf(part)) {
                if (write.isTemporary()) {
                    boolean isPlain = operand.kind() == Kind.VECTOR
                            && write.by().form().memory().isPresent()
                            && reader.form().syntax().matches(".*[-+|]=.*");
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
