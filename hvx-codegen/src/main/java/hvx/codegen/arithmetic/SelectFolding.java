package hvx.codegen.arithmetic;

import hvx.core.ir.Builder;
import hvx.core.ir.Folding;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.ListIterable;

/** Folds {@code op(select(c, A, B), C)}, where A, B and C are constant vectors, to {@code select(c, op(A, C), op(B, C))}. */
public final class SelectFolding {
    private SelectFolding() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        for (Instruction operation : instructions) {
            if (operation.opcode().kind() == Opcode.Kind.BINARY && operation.type() instanceof Type.Vector) {
                fold(operation, 0).or(() -> fold(operation, 1)).ifPresent(folded -> {
                    context.remark(
                            operation,
                            operation.opcode() + " of " + operation.type() + ": folded into a select of constants");
                    operation.replaceUsesWith(folded);
                });
            }
        }
    }

    /** The new select takes the operation's place, so it costs no more even where the old one stays. */
    private static Optional<Value> fold(Instruction operation, int side) {
        if (!(operation.operand(side) instanceof Instruction select && select.is(Opcode.SELECT))) {
            return Optional.empty();
        }
        Value other = operation.operand(1 - side);
        IntFunction<Optional<Value>> arm = index -> side == 0
                ? evaluate(operation.opcode(), select.operand(index), other)
                : evaluate(operation.opcode(), other, select.operand(index));
        return arm.apply(1).flatMap(ifTrue -> arm.apply(2)
                .map(ifFalse -> Builder.before(operation).select(select.operand(0), ifTrue, ifFalse)));
    }

    private static Optional<Value> evaluate(Opcode opcode, Value left, Value right) {
        return Numbers.isNumeric(left) && Numbers.isNumeric(right)
                ? Optional.ofNullable(Folding.binary(opcode, left, right))
                : Optional.empty();
    }
}
