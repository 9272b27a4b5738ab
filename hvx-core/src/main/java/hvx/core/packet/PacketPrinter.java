package hvx.core.packet;

import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Syntax;
import hvx.core.isa.Syntax.Mention;
import java.util.Optional;
import java.util.StringJoiner;

/** Prints instructions and packets as assembly. */
public final class PacketPrinter {
    /** Gives an immediate or a branch target a better text than its number. */
    public interface Names {
        Names NONE = (instruction, operand) -> Optional.empty();

        Optional<String> of(PacketInstruction instruction, Operand operand);
    }

    private PacketPrinter() {}

    /** The packet on one line, with its branch targets as addresses. */
    public static String line(Packet packet, int address) {
        return line(
                packet,
                (instruction, operand) -> operand.kind() == Kind.PC_RELATIVE
                        ? Optional.of("0x" + Integer.toHexString(address + instruction.value(operand)))
                        : Optional.empty());
    }

    public static String line(Packet packet, Names names) {
        StringJoiner line = new StringJoiner("; ", "{ ", " }" + suffix(packet));
        for (PacketInstruction instruction : packet.instructions()) {
            line.add(text(instruction, names));
        }
        return line.toString();
    }

    /** What follows the closing brace. */
    public static String suffix(Packet packet) {
        return (packet.endsLoop0() ? ":endloop0" : "")
                + (packet.endsLoop1() ? ":endloop1" : "")
                + (packet.storesBeforeLoads() ? ":mem_noshuf" : "");
    }

    public static String text(PacketInstruction instruction, Names names) {
        Syntax syntax = instruction.form().parsedSyntax();
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Mention mention : syntax.mentions()) {
            text.append(syntax.text(), copied, mention.start()).append(operand(instruction, mention.operand(), names));
            copied = mention.end();
        }
        return customary(text.append(syntax.text().substring(copied)).toString());
    }

    private static String operand(PacketInstruction instruction, Operand operand, Names names) {
        if (operand.kind().isRegister()) {
            return instruction.register(operand).toString();
        }
        boolean extended = instruction.isExtended() && operand.field().extendable();
        String sign = extended ? "##" : operand.kind() == Kind.PC_RELATIVE ? "" : "#";
        return sign + names.of(instruction, operand).orElse(Integer.toString(instruction.value(operand)));
    }

    /** An extended address is absolute, and frame instructions leave their usual registers unsaid. */
    private static String customary(String text) {
        if (text.contains("r31:30 = dealloc") && text.contains("(r30)")) {
            return text.replace("r31:30 = ", "").replace("(r30)", "").replace(":raw", "");
        } else if (text.startsWith("allocframe(r29,")) {
            return text.replace("r29,", "").replace(":raw", "");
        }
        return text.replace("gp+##", "##");
    }
}
