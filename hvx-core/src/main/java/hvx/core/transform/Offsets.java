package hvx.core.transform;

import hvx.core.analysis.Indexing;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.rules.Operation;
import org.jspecify.annotations.Nullable;

/** Addresses as a pointer and a number of bytes, with any constant added last, where a load or a store can take it. */
public final class Offsets {
    private Offsets() {}

    /** A pointer, as another one and a constant distance from it. */
    public record Split(Value base, int bytes) {}

    public static Split split(Value pointer) {
        return pointer instanceof Instruction step
                        && Operation.isOffset(step)
                        && step.operand(1) instanceof Constant.Int bytes
                ? new Split(step.operand(0), (int) bytes.value())
                : new Split(pointer, 0);
    }

    static @Nullable Value simplify(Instruction step) {
        Builder ir = Builder.before(step);
        if (!Operation.isOffset(step)) {
            return flatten(step, ir);
        }
        Value bytes = step.operand(1);
        Split inner = split(step.operand(0));
        if (bytes.equals(Constant.i32(0))) {
            return step.operand(0);
        } else if (inner.bytes() != 0 && !Algebra.isIncrement((Instruction) step.operand(0))) {
            if (bytes instanceof Constant.Int constant) {
                return ir.offset(inner.base(), inner.bytes() + (int) constant.value());
            }
        } else if (bytes instanceof Instruction sum
                && (sum.is(Opcode.ADD) || (sum.is(Opcode.OR) && sum.has(Flag.DISJOINT)))
                && sum.operand(1) instanceof Constant.Int constant
                && !Algebra.isIncrement(sum)
                && step.users().allSatisfy(user -> user.is(Opcode.LOAD) || user.is(Opcode.STORE))
                && constant.value() % accessSize(step) == 0) {
            return ir.offset(ir.offset(step.operand(0), sum.operand(0)), constant);
        }
        return null;
    }

    private static long accessSize(Instruction pointer) {
        return pointer.users()
                .collectLong(user -> Layout.storeSize(user.accessedType()))
                .select(size -> size > 0)
                .maxIfEmpty(1);
    }

    private static Value flatten(Instruction step, Builder ir) {
        Value pointer = step.operand(0);
        int constant = 0;
        for (Indexing.Addend addend :
                Indexing.addends(step.detail(), step.operands()).drop(1)) {
            Value index = addend.value();
            if (index instanceof Instruction sum
                    && index.type().equals(Type.I32)
                    && (sum.is(Opcode.ADD) || (sum.is(Opcode.OR) && sum.has(Flag.DISJOINT)))
                    && sum.operand(1) instanceof Constant.Int number
                    && !Algebra.isIncrement(sum)) {
                constant += (int) number.value() * addend.scale();
                index = sum.operand(0);
            }
            if (index instanceof Constant.Int number) {
                constant += (int) number.value() * addend.scale();
            } else {
                Opcode toWord = Layout.bits(index.type()) < Integer.SIZE ? Opcode.SEXT : Opcode.TRUNC;
                pointer = ir.offset(pointer, ir.mul(ir.cast(toWord, index, Type.I32), addend.scale()));
            }
        }
        return ir.offset(pointer, constant);
    }
}
