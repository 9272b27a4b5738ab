package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BinaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Reduces a vector by folding it in half again and again, or in order where floats may not be regrouped. */
record ReductionExpansion(Legalization job) implements Expansion.Expander {

    @Override
    public @Nullable Value expand(Instruction call, Builder ir) {
        if (!call.has(IntrinsicTrait.REDUCTION)) {
            return null;
        }
        Operator operation = call.intrinsic().base();
        Value vector = call.arguments().getLast();
        boolean hasStart = call.operandCount() == 3;
        BinaryOperator<Value> combine = (left, right) -> combine(operation, call, left, right, ir);
        if (job.table().isScalarized(vector.type()) || (hasStart && !call.has(Flag.REASSOC) && !call.has(Flag.FAST))) {
            MutableList<Value> terms = listOf(lanes(vector), lane -> ir.extract(vector, lane));
            return (hasStart ? Lists.mutable.of(call.operand(0)).withAll(terms) : terms)
                    .reduce(combine)
                    .orElseThrow();
        } else if (isBoolean(vector)) {
            Value spread = ir.sext(vector, TypeTable.naturalBits(vector));
            return ir.trunc(
                    fold(spread, (left, right) -> ir.binary(onBooleans(call.intrinsic()), left, right), false, ir), 1);
        }
        // Within one register, the scalar unit beats five exact sequences that each wait for the last.
        boolean endsInScalars =
                hasStart && bits(vector) == Integer.SIZE && !FloatFreedom.usesInstructions(call, job.target());
        Value folded = fold(vector, combine, endsInScalars, ir);
        return hasStart ? combine.apply(call.operand(0), folded) : folded;
    }

    private Value fold(Value vector, BinaryOperator<Value> combine, boolean endsInScalars, Builder ir) {
        int live = lanes(vector);
        int perRegister =
                job.vectorBytes() * Byte.SIZE / Math.min(Integer.SIZE, bits(TypeTable.container(vector.type())));
        Value current = vector;
        while (live > (endsInScalars ? perRegister : 1)) {
            int kept = Integer.highestOneBit(live - 1);
            int moved = live - kept;
            int size = Math.max(kept, Math.min(perRegister, lanes(current)));
            Value low = ir.window(current, 0, size);
            Value both = combine.apply(low, ir.shuffle(current, size, lane -> lane < moved ? kept + lane : -1));
            current = moved == kept ? both : ir.shuffle(both, low, size, lane -> lane < moved ? lane : size + lane);
            live = kept;
        }
        Value folded = current;
        Deque<Value> terms = new ArrayDeque<>(listOf(live, lane -> ir.extract(folded, lane)));
        while (terms.size() > 1) {
            terms.add(combine.apply(terms.remove(), terms.remove()));
        }
        return terms.remove();
    }

    private static Opcode onBooleans(Intrinsic reduction) {
        return switch (reduction) {
            case VECTOR_REDUCE_ADD, VECTOR_REDUCE_XOR -> Opcode.XOR;
            case VECTOR_REDUCE_OR, VECTOR_REDUCE_UMAX, VECTOR_REDUCE_SMIN -> Opcode.OR;
            default -> Opcode.AND;
        };
    }

    private static Value combine(Operator operation, Instruction call, Value left, Value right, Builder ir) {
        Instruction step = operation instanceof Opcode opcode
                ? ir.emit(opcode, left.type(), Detail.NONE, left, right)
                : ir.call((Intrinsic) operation, left.type(), left, right);
        step.setFlags(call.flags());
        return step;
    }
}
