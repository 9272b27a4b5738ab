package hvx.sim.backtrace;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.List;

/** Where control may go after a packet, but for calls, the ends of loops and jumps through registers. */
public final class PacketSuccessors {
    private PacketSuccessors() {}

    public static List<Integer> of(int address, Packet packet) {
        List<PacketInstruction> jumps = packet.expanded().stream()
                .filter(each -> each.form().isBranch() && !each.form().is(HexagonOp.call))
                .toList();
        List<Integer> next = new ArrayList<>();
        jumps.forEach(jump -> jump.form().operands().stream()
                .filter(operand -> operand.kind() == Operand.Kind.PC_RELATIVE)
                .forEach(target -> next.add(address + jump.value(target))));
        if (jumps.stream().allMatch(each -> each.form().guard().isPresent())) {
            next.add(address + packet.bytes());
        }
        return next;
    }
}
