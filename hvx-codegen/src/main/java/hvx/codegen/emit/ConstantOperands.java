package hvx.codegen.emit;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Replaces an instruction's constants by instructions: just before it or, for a phi, at the end of each predecessor. */
public final class ConstantOperands {
    private ConstantOperands() {}

    public static void expand(
            Instruction user, Predicate<Constant> isChosen, BiFunction<Constant, Builder, Value> computation) {
        for (int index = 0; index < user.operandCount(); index++) {
            if (user.operand(index) instanceof Constant constant && isChosen.test(constant)) {
                boolean isPhi = user.is(Opcode.PHI);
                Block from = isPhi ? user.blocks().get(index) : user.block();
                // A phi that names a block twice must have one value for it.
                boolean isRepeated = isPhi && user.blocks().indexOf(from) < index;
                user.setOperand(
                        index,
                        isRepeated
                                ? user.incoming(from)
                                : computation.apply(constant, Builder.before(isPhi ? from.terminator() : user)));
            }
        }
    }
}
