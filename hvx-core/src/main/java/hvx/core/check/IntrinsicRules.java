package hvx.core.check;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.HexagonSignatures;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicShape;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Type;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Checks the calls of the intrinsics that the passes see into, and whose arguments they take by position. */
final class IntrinsicRules {

    private IntrinsicRules() {}

    /** Null if the call is sound. LLVM lets a call disagree with its callee's signature, except for an intrinsic. */
    static @Nullable String fault(Instruction call, Function callee) {
        if (!call.callsIntrinsic()) {
            return null;
        }
        Type.Signature signature = call.detail(Detail.Call.class).signature();
        if (!signature.equals(callee.signature())) {
            return callee + " has the signature " + callee.signature() + ", but is called as " + signature;
        }
        return call.callsHexagon() ? hexagonFault(call, callee) : genericFault(call, callee, signature);
    }

    private static @Nullable String hexagonFault(Instruction call, Function callee) {
        Type.Signature signature = callee.signature();
        if (call.recastsPredicate()) {
            boolean fits = signature.parameters().size() == 1
                    && signature
                            .parameters()
                            .newWith(signature.result())
                            .allSatisfy(type -> type instanceof Type.Vector vector
                                    && vector.element().equals(Type.I1));
            return fits ? null : callee + " takes a vector of i1, and gives one";
        }
        return HexagonSignatures.of(callee)
                .filter(proper -> !proper.equals(signature))
                .map(proper -> callee + " has the signature " + proper + ", but is called as " + signature)
                .orElse(null);
    }

    private static @Nullable String genericFault(Instruction call, Function callee, Type.Signature signature) {
        Optional<IntrinsicShape> shape = call.intrinsic().shape();
        if (shape.isPresent()) {
            return shape.get().admits(call) ? null : callee + " takes " + shape.get();
        } else if (call.calls(Intrinsic.UNKNOWN) && IntrinsicTable.isInCompleteGroup(callee.name())) {
            return "LLVM 19 to 22 have no intrinsic " + callee;
        }
        String need = need(call, signature);
        return need == null ? null : callee + " takes " + need;
    }

    private static @Nullable String need(Instruction call, Type.Signature signature) {
        ImmutableList<Type> types = signature.parameters();
        Type first = types.isEmpty() ? Type.Special.VOID : types.getFirst();
        String where = call.has(IntrinsicTrait.CONTIGUOUS) ? "a pointer" : "pointers";
        return switch (call.intrinsic()) {
            case MASKED_LOAD, MASKED_GATHER ->
                isMasked(call, 0)
                        ? null
                        : where + ", before LLVM 22 an alignment, then a mask and a vector of its result's type";
            case MASKED_STORE, MASKED_SCATTER ->
                isMasked(call, 1) ? null : "a vector, " + where + ", before LLVM 22 an alignment, then a mask";
            case ASSUME -> types.size() == 1 && first.equals(Type.I1) ? null : "one i1";
            case PTRMASK -> {
                boolean fits = Type.scalarOf(first) instanceof Type.Pointer
                        && signature.result().equals(first)
                        && types.equals(Lists.immutable.of(first, ResultTypes.shapedLike(first, Type.I32)));
                yield fits ? null : "a pointer and an i32";
            }
            case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> {
                boolean fits = types.size() == 4
                        && first instanceof Type.Pointer
                        && (!call.has(IntrinsicTrait.LOADS)
                                ? types.get(1).equals(Type.I8)
                                : types.get(1) instanceof Type.Pointer)
                        && types.get(2) instanceof Type.Int
                        && call.operand(3) instanceof Constant.Int;
                yield fits ? null : "a pointer, a source, a length and a constant";
            }
            default -> call.has(IntrinsicTrait.MATRIX) ? MatrixRules.need(call) : LaneMoveRules.need(call);
        };
    }

    /** Whether the types are right, with or without a constant alignment after the pointer, which a store has second. */
    private static boolean isMasked(Instruction call, int pointer) {
        MutableList<Type> types =
                call.detail(Detail.Call.class).signature().parameters().toList();
        boolean isContiguous = call.has(IntrinsicTrait.CONTIGUOUS);
        if (types.size() == 4) {
            if (!(call.operand(pointer + 1) instanceof Constant.Int alignment
                    && (Long.bitCount(alignment.unsigned()) == 1 || (!isContiguous && alignment.value() == 0)))) {
                return false;
            }
            types.remove(pointer + 1);
        }
        if (types.size() != 3 || !(Type.scalarOf(types.get(pointer)) instanceof Type.Pointer element)) {
            return false;
        }
        boolean loads = pointer == 0;
        Type data = loads ? call.type() : types.getFirst();
        Type address = isContiguous ? element : ResultTypes.shapedLike(data, element);
        Type mask = ResultTypes.shapedLike(data, Type.I1);
        return data instanceof Type.Vector
                && (loads || call.type() == Type.Special.VOID)
                && types.equals(loads ? List.of(address, mask, data) : List.of(data, address, mask));
    }
}
