package hvx.core.asm.program;

import hvx.core.isa.Operand;
import hvx.core.packet.PacketInstruction;
import java.util.List;

/**
 * A phrase, and the instruction that was chosen for it.
 *
 * @param open the operands whose values depend on symbols, and are zero in the instruction until these are known
 */
public record MatchedForm(Phrase phrase, PacketInstruction instruction, List<Open> open) {
    public record Open(Operand operand, Expression expression) {}
}
