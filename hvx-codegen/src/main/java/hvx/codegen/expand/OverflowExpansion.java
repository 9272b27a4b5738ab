package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** The {@code with.overflow} intrinsics, as an operation and a test. */
record OverflowExpansion() implements Expansion.Expander {
    @Override
    public @Nullable Value expand(Instruction call, Builder ir) {
        return call.has(IntrinsicTrait.OVERFLOW)
                ? deliver(call, resultAndOverflow(call.intrinsic(), call.operand(0), call.operand(1), ir))
                : null;
    }

    private static ListIterable<Value> resultAndOverflow(Intrinsic checked, Value left, Value right, Builder ir) {
        boolean signed = checked.has(IntrinsicTrait.SIGNED);
        if (checked.base() == Opcode.MUL) {
            int wide = 2 * bits(left);
            Value whole = ir.mul(ir.resize(left, wide, signed), ir.resize(right, wide, signed));
            Value result = ir.trunc(whole, bits(left));
            return Lists.fixedSize.of(result, ir.compare(Comparison.NE, ir.resize(result, wide, signed), whole));
        }
        boolean adds = checked.base() == Opcode.ADD;
        Value result = ir.binary(adds ? Opcode.ADD : Opcode.SUB, left, right);
        if (!signed) {
            return Lists.fixedSize.of(result, ir.compare(Comparison.ULT, adds ? result : left, right));
        }
        Value wrongSign = ir.and(ir.xor(left, result), ir.xor(right, adds ? result : left));
        return Lists.fixedSize.of(result, ir.compare(Comparison.SLT, wrongSign, 0));
    }

    /** Hands the fields of a call's struct to its users, which only extract them. */
    static Value deliver(Instruction call, ListIterable<Value> fields) {
        for (Instruction user : call.users()) {
            user.replaceUsesWith(
                    fields.get(user.detail(Detail.Indices.class).values().getFirst()));
            user.erase();
        }
        return new Constant.Poison(call.type());
    }
}
