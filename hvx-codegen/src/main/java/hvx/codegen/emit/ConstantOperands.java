package hvx.codegen.emit;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;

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

    /** Computes an expression, a splat or an aggregate from the values that stand for its parts. */
    public static Value build(Constant constant, BiFunction<Constant, Builder, Value> parts, Builder ir) {
        if (constant instanceof Constant.Expression expression) {
            Value[] operands = expression
                    .operands()
                    .collect(operand -> parts.apply(operand, ir))
                    .toArray(new Value[0]);
            return ir.emit(expression.opcode(), constant.type(), expression.detail(), operands);
        } else if (constant instanceof Constant.Splat splat) {
            return ir.splat(parts.apply(splat.element(), ir), Shapes.lanes(splat));
        }
        ListIterable<Value> elements =
                ((Constant.Aggregate) constant).elements().collect(each -> parts.apply(each, ir));
        if (Shapes.isVector(constant)) {
            return ir.vectorOf(constant.type(), elements);
        }
        Value built = new Constant.Poison(constant.type());
        for (int index = 0; index < elements.size(); index++) {
            Detail path = new Detail.Indices(IntLists.immutable.of(index));
            built = ir.emit(Opcode.INSERTVALUE, built.type(), path, built, elements.get(index));
        }
        return built;
    }
}
