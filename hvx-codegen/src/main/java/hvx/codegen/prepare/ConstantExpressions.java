package hvx.codegen.prepare;

import hvx.codegen.emit.ConstantOperands;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;

/** Makes instructions of the constant expressions and block addresses in a function, and of the aggregates around them. */
final class ConstantExpressions {
    private ConstantExpressions() {}

    static void expand(Instruction user) {
        if (user.is(Opcode.CALL)
                && user.operands().getLast() instanceof Value.InlineAssembly
                && user.operands()
                        .anySatisfy(operand -> operand instanceof Constant.Opaque opaque
                                && opaque.text().startsWith("blockaddress"))) {
            throw Refusals.at(user, "cannot compile inline assembly that takes the address of a label");
        }
        ConstantOperands.expand(user, ConstantExpressions::isComputed, ConstantExpressions::compute);
    }

    private static boolean isComputed(Constant constant) {
        return constant instanceof Constant.Expression
                || constant instanceof Constant.Opaque
                || (constant instanceof Constant.Aggregate aggregate
                        && aggregate.elements().anySatisfy(ConstantExpressions::isComputed));
    }

    private static Value compute(Constant constant, Builder ir) {
        if (constant instanceof Constant.Opaque opaque) {
            return SpecialAddresses.resolve(opaque, ir.block().function().module())
                    .map(plain -> compute(plain, ir))
                    .orElse(constant);
        }
        return isComputed(constant) ? ConstantOperands.build(constant, ConstantExpressions::compute, ir) : constant;
    }
}
