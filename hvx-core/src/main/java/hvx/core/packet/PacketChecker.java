package hvx.core.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;
import hvx.core.packet.Violation.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules on what may issue together. The order of the instructions matters only among branches and stores. */
public final class PacketChecker {
    private final Packet packet;
    private final List<Violation> found = new ArrayList<>();

    private PacketChecker(Packet packet) {
        this.packet = packet;
    }

    /** The first rule that the packet breaks. */
    public static Optional<Violation> check(Packet packet, Cpu cpu) {
        List<Violation> found = violations(packet, cpu);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    /** The first rule that keeps the packet from being assembled. */
    public static Optional<Violation> checkSource(Packet packet, Cpu cpu) {
        return violations(packet, cpu).stream()
                .filter(found -> found.rule() != Rule.OVERLOOKED)
                .findFirst();
    }

    private static List<Violation> violations(Packet packet, Cpu cpu) {
        PacketChecker checker = new PacketChecker(packet);
        checker.checkVersion(cpu);
        checker.checkCompany();
        checker.checkBranches();
        checker.found.addAll(RegisterRules.check(packet, cpu));
        checker.checkResources(cpu);
        return checker.found;
    }

    /** Whether these forms, in this order, leave each other room to issue, whatever their operands. */
    public static boolean canIssueTogether(List<Form> forms, Cpu cpu) {
        List<PacketInstruction> instructions = forms.stream()
                .map(form -> new PacketInstruction(
                        form, false, new int[form.operands().size()]))
                .toList();
        PacketChecker checker = new PacketChecker(Packet.of(instructions, false, false));
        checker.checkCompany();
        checker.checkBranches();
        checker.checkResources(cpu);
        return checker.found.isEmpty();
    }

    /** Whether a predicate that the form writes can be read as {@code .new}. */
    public static boolean forwardsPredicate(Form form) {
        return !form.has(Property.LATE_PREDICATE);
    }

    private void checkVersion(Cpu cpu) {
        for (PacketInstruction instruction : packet.instructions()) {
            if (!cpu.isAtLeast(instruction.since())) {
                report(Rule.VERSION, "'" + instruction + "' needs " + instruction.since() + ", not " + cpu);
            }
        }
    }

    private void checkCompany() {
        List<PacketInstruction> instructions = packet.instructions();
        for (int i = 0; i < instructions.size(); i++) {
            for (int other = 0; other < instructions.size(); other++) {
                if (other != i
                        && !admits(
                                instructions.get(i).form().unit(),
                                instructions.get(other).form())) {
                    report(
                            Rule.SOLO,
                            "'" + instructions.get(i) + "' cannot share a packet with '" + instructions.get(other)
                                    + "'");
                }
            }
        }
    }

    private static boolean admits(Unit unit, Form other) {
        return switch (unit) {
            case SOLO, VEXTRACT -> false;
            case SYSTEM, TRACE -> isIntegerArithmetic(other);
            default -> true;
        };
    }

    private static boolean isIntegerArithmetic(Form form) {
        return switch (form.unit()) {
            case ALU32, HALF_A, ALU64, M, M3, S -> !form.has(Property.FLOAT_UNIT);
            default -> false;
        };
    }

    private void checkBranches() {
        List<PacketInstruction> branches = new ArrayList<>();
        for (PacketInstruction instruction : packet.instructions()) {
            Form form = instruction.form();
            if ((form.isBranch() || form.unit() == Unit.JR) && (packet.endsLoop0() || packet.endsLoop1())) {
                report(Rule.BRANCHES, "'" + instruction + "' cannot be in the last packet of a hardware loop");
            } else if (form.isBranch() || form.unit() == Unit.JR) {
                branches.add(instruction);
            }
        }
        if (branches.size() > 2) {
            report(Rule.BRANCHES, "a packet holds two branches at most");
        } else if (branches.size() == 2) {
            checkBranchPair(branches.get(0), branches.get(1));
        }
    }

    private void checkBranchPair(PacketInstruction first, PacketInstruction second) {
        List<PacketInstruction> parts = first.expanded();
        if (!isDirect(first.form()) || !isDirect(second.form())) {
            report(
                    Rule.BRANCHES,
                    "'" + first + "' and '" + second + "' cannot share a packet: only direct branches pair");
        } else if (first.form().isBranch()
                && parts.get(parts.size() - 1).form().guard().isEmpty()) {
            report(Rule.BRANCHES, "'" + first + "' is unconditional, so no branch can follow it in its packet");
        }
    }

    private static boolean isDirect(Form branch) {
        return branch.unit() == Unit.J || branch.unit() == Unit.CR || !branch.isBranch();
    }

    private void checkResources(Cpu cpu) {
        List<int[]> choices = new ArrayList<>();
        for (PacketInstruction instruction : packet.instructions()) {
            choices.add(instruction.form().unit(cpu).resourceChoices());
        }
        if (packet.words() > Packet.MAX_WORDS) {
            report(Rule.LENGTH, "a packet holds four words, and this one takes " + packet.words());
        } else if (SlotAssignment.arrange(packet.instructions(), cpu, false).isEmpty()) {
            report(Rule.SLOTS, "the four slots cannot hold these instructions: " + units(cpu));
        } else if (!fit(choices, 0)) {
            report(Rule.VECTOR_RESOURCES, "the vector unit cannot run these instructions at once: " + units(cpu));
        }
    }

    private static boolean fit(List<int[]> choices, int taken) {
        if (choices.isEmpty()) {
            return true;
        }
        for (int choice : choices.get(0)) {
            if ((choice & taken) == 0 && fit(choices.subList(1, choices.size()), taken | choice)) {
                return true;
            }
        }
        return false;
    }

    private String units(Cpu cpu) {
        return String.join(
                ", ",
                packet.instructions().stream()
                        .map(instruction ->
                                "'" + instruction + "' is " + instruction.form().unit(cpu))
                        .toList());
    }

    private void report(Rule rule, String message) {
        found.add(new Violation(rule, message));
    }
}
