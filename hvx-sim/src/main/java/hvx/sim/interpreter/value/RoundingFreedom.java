package hvx.sim.interpreter.value;

import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import java.util.Optional;

/**
 * How the other side may have rounded one instruction, in a run with error bounds.
 *
 * @param qfloat how it may have used qfloat
 */
public record RoundingFreedom(Instruction instruction, Optional<QfloatHistory> qfloat) {
    public boolean allows(Flag flag) {
        return instruction.has(flag) || instruction.has(Flag.FAST);
    }

    /**
     * Whether this operand is a constant that the instruction could use to round to a fixed place. Generic vector code
     * that allows qfloat cannot count on that.
     */
    public boolean mayRoundWith(int operand) {
        boolean isWaived = instruction.type() instanceof Type.Vector
                && !instruction.callsHexagon()
                && FloatFreedom.allowsQfloat(instruction);
        return !isWaived
                && !allows(Flag.REASSOC)
                && operand < instruction.operandCount()
                && (instruction.operand(operand) instanceof Constant
                        || (instruction.operand(operand) instanceof Instruction splat
                                && (splat.calls(HexagonOp.V6_lvsplatw)
                                        || splat.calls(HexagonOp.V6_lvsplath)
                                        || splat.calls(HexagonOp.V6_lvsplatb))
                                && splat.operand(0) instanceof Constant));
    }
}
