package hvx.codegen.matrix;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/** Sums of lane-wise products, under the fast-math flags of a matrix product. */
record ProductSums(Type element, ImmutableSet<Flag> flags) {
    static ProductSums of(MatrixCall.Product product) {
        return new ProductSums(product.element(), product.call().flags().select(Flag::isFastMath));
    }

    /** Adds a product to a sum, or starts one. Floats round twice unless they may be contracted. */
    Value accumulate(Builder ir, @Nullable Value sum, Value left, Value right) {
        if (sum != null && isFloat() && allows(Flag.CONTRACT)) {
            return flagged(ir.call(Intrinsic.FMULADD, left.type(), left, right, sum));
        }
        Value product = flagged(ir.emit(isFloat() ? Opcode.FMUL : Opcode.MUL, left.type(), Detail.NONE, left, right));
        return sum == null
                ? product
                : flagged(ir.emit(isFloat() ? Opcode.FADD : Opcode.ADD, left.type(), Detail.NONE, sum, product));
    }

    boolean canReorder() {
        return !isFloat() || allows(Flag.REASSOC);
    }

    /** The sum of the products of all lanes, in any order. */
    Value dot(Builder ir, Value left, Value right) {
        Value products = accumulate(ir, null, left, right);
        return element instanceof Type.Floating type
                ? flagged(ir.call(
                        Intrinsic.VECTOR_REDUCE_FADD,
                        element,
                        new Constant.Floating(type, 1L << (type.bits() - 1)),
                        products))
                : ir.call(Intrinsic.VECTOR_REDUCE_ADD, element, products);
    }

    private boolean isFloat() {
        return element instanceof Type.Floating;
    }

    private boolean allows(Flag flag) {
        return flags.contains(flag) || flags.contains(Flag.FAST);
    }

    private Value flagged(Instruction instruction) {
        instruction.setFlags(flags);
        return instruction;
    }
}
