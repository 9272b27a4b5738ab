package hvx.sim.engine;

import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The packets for which QEMU 10 is no oracle. The file tests hold what the hardware does with these. */
final class QemuErrors {
    private QemuErrors() {}

    /** Why a packet's result in QEMU cannot be trusted, if it cannot. */
    static Optional<String> in(Packet packet) {
        List<PacketInstruction> instructions = packet.expanded();
        for (PacketInstruction one : instructions) {
            if (one.form().forwards() && one.form().guard().isPresent() && isRead(one, instructions)) {
                return Optional.of("a cancelled .cur or .tmp load hands its reader zeroes");
            }
            if (one.form().is(Variant.TEMPORARY)
                    && one.form().memory().isEmpty()
                    && registers(one, true).stream().anyMatch(registers(one, false)::contains)) {
                return Optional.of("a .tmp copy reads its own result");
            }
            if (one.form().op().name().contains("hist") && instructions.size() > 2) {
                return Optional.of("a histogram is lost when its packet is reordered");
            }
            for (PacketInstruction other : instructions) {
                if (one != other && mayBothWrite(one, other)) {
                    return Optional.of("two writes to one register do not fault");
                } else if (one != other
                        && one.form().is(HexagonOp.C2_xor)
                        && !Collections.disjoint(registers(one, true), registers(other, true))) {
                    return Optional.of("a .new predicate misses a second result that is not a comparison's");
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isRead(PacketInstruction load, List<PacketInstruction> packet) {
        List<Register> loaded = registers(load, true);
        return packet.stream()
                .filter(other -> other != load)
                .flatMap(other -> registers(other, false).stream())
                .anyMatch(loaded::contains);
    }

    private static boolean mayBothWrite(PacketInstruction one, PacketInstruction other) {
        boolean areExclusive = one.form().guard().orElse(null) instanceof Guard.Predicate first
                && other.form().guard().orElse(null) instanceof Guard.Predicate second
                && one.value(first.predicate()) == other.value(second.predicate())
                && first.predicate().isNew() == second.predicate().isNew()
                && first.negated() != second.negated();
        return !areExclusive
                && registers(one, true).stream()
                        .filter(register -> register.kind() != Operand.Kind.PREDICATE)
                        .anyMatch(registers(other, true)::contains);
    }

    private static List<Register> registers(PacketInstruction instruction, boolean written) {
        return instruction.form().operands().stream()
                .filter(operand -> operand.kind().isRegister())
                .filter(operand ->
                        written ? operand.role().writes() : operand.role().reads())
                .flatMap(operand -> instruction.register(operand).parts().stream())
                .toList();
    }
}
