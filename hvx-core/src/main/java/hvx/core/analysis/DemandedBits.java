package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ListIterable;

/** How many low bits of each integer its users look at. */
public final class DemandedBits {
    private final Map<Instruction, Integer> used = new HashMap<>();
    private final KnownBits known;

    /** Takes the instructions in an order where each comes after its operands, phis aside. */
    public DemandedBits(ListIterable<Instruction> instructions, KnownBits known) {
        this.known = known;
        instructions.asReversed().select(each -> KnownBits.covers(each.type())).each(each -> {
            int most = each.users().collectInt(user -> usedBy(user, each)).maxIfEmpty(1);
            used.put(each, Math.min(most, Shapes.bits(each)));
        });
    }

    public int of(Instruction instruction) {
        return used.getOrDefault(instruction, Shapes.bits(instruction));
    }

    private int usedBy(Instruction user, Instruction operand) {
        int all = Shapes.bits(operand);
        if (!used.containsKey(user)) {
            return all;
        }
        int wanted = of(user);
        return switch (user.opcode()) {
            case ADD, SUB, MUL, OR, XOR, SELECT, TRUNC, ZEXT, SEXT -> wanted;
            case AND ->
                user.operand(1) instanceof Constant mask
                        ? Math.max(1, Math.min(wanted, known.of(mask).unsignedBits()))
                        : wanted;
            case SHL -> user.operand(1).equals(operand) ? all : wanted;
            case LSHR, ASHR -> user.operand(1).equals(operand) ? all : wanted + known.greatestAmount(user);
            default -> all;
        };
    }
}
