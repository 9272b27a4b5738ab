package hvx.core.asm;

import hvx.core.asm.match.FormMatcher;
import hvx.core.elf.RelocationType;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.packet.PacketInstruction;
import java.util.Map;
import java.util.Optional;

/** Which relocation a modifier such as {@code @GOT} asks for in each place, and the other way round. */
final class RelocationNames {
    /** The modifiers that are not spelled as their relocations begin. */
    private static final Map<String, String> FAMILIES =
            Map.of("GDGOT", "GD_GOT", "GDPLT", "GD_PLT", "IEGOT", "IE_GOT", "LDGOT", "LD_GOT", "LDPLT", "LD_PLT");

    private static final String PC_RELATIVE = "PCREL";

    private RelocationNames() {}

    static Optional<RelocationType> ofData(String modifier, int bytes) {
        String bits = Integer.toString(Byte.SIZE * bytes);
        return modifier.equals(PC_RELATIVE) ? RelocationType.named(bits + "_PCREL") : named(modifier, bits);
    }

    static Optional<RelocationType> ofExtender(String modifier, Operand operand) {
        return operand.kind() == Operand.Kind.PC_RELATIVE || modifier.equals(PC_RELATIVE)
                ? named(branchFamily(modifier), "B32_PCREL_X")
                : named(modifier, "32_6_X");
    }

    static Optional<RelocationType> ofInstruction(String modifier, PacketInstruction instruction, Operand operand) {
        int width =
                instruction.form().unit().isDuplexHalf() ? 6 : operand.field().width();
        if (operand.kind() == Operand.Kind.PC_RELATIVE) {
            return instruction.isExtended()
                    ? named(branchFamily(modifier), "B" + width + "_PCREL_X")
                    : named(modifier.equals(PC_RELATIVE) ? "" : modifier, "B" + width + "_PCREL");
        } else if (instruction.isExtended() && operand.field().extendable()) {
            // The families of the modifiers have only two widths.
            return modifier.isEmpty()
                    ? RelocationType.named(width + "_X")
                    : modifier.equals(PC_RELATIVE)
                            ? RelocationType.named("6_PCREL_X")
                            : named(modifier, width >= 12 || modifier.equals("IE") ? "16_X" : "11_X");
        } else if (FormMatcher.isSmallData(instruction.form()) && modifier.isEmpty()) {
            return RelocationType.named("GPREL16_" + operand.field().scale());
        }
        return ofHalf(modifier, instruction);
    }

    /** {@code Rx.h = #HI(x)} and {@code Rx.l = #LO(x)}, where the function can be left out. */
    private static Optional<RelocationType> ofHalf(String modifier, PacketInstruction instruction) {
        boolean isHigh = instruction.form().is(HexagonOp.A2_tfrih);
        if (!isHigh && !instruction.form().is(HexagonOp.A2_tfril)) {
            return Optional.empty();
        }
        int split = modifier.indexOf('_');
        return split >= 0
                ? named(modifier.substring(0, split), modifier.substring(split + 1))
                : named(modifier, isHigh ? "HI16" : "LO16");
    }

    private static String branchFamily(String modifier) {
        return modifier.equals(PC_RELATIVE) || modifier.equals("PLT") ? "" : modifier;
    }

    private static Optional<RelocationType> named(String modifier, String ending) {
        return RelocationType.named(
                modifier.isEmpty() ? ending : FAMILIES.getOrDefault(modifier, modifier) + "_" + ending);
    }

    /** What follows the symbol in an operand with this relocation: {@code @GOT}, say, or nothing. */
    static String suffix(RelocationType type) {
        String family = type.shortName()
                .replaceFirst("(^|_)(B?\\d|LO16|HI16|GPREL).*", "")
                .replace("_", "");
        return type == RelocationType.R_HEX_6_PCREL_X ? "@" + PC_RELATIVE : family.isEmpty() ? "" : "@" + family;
    }
}
