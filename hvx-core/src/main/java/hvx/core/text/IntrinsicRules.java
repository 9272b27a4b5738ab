package hvx.core.text;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.isa.Intrinsics;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** The shapes of the generic intrinsics that deal with memory, whose arguments the passes take by position. */
final class IntrinsicRules {
    private IntrinsicRules() {}

    /** Null if the call is sound. LLVM lets a call disagree with its callee's signature, except for an intrinsic. */
    static @Nullable String fault(Instruction call, Function callee) {
        String name = callee.name();
        if (!name.startsWith("llvm.")) {
            return null;
        }
        Type.Signature signature = call.detail(Detail.Call.class).signature();
        if (!signature.equals(callee.signature())) {
            return callee + " has the signature " + callee.signature() + ", but is called as " + signature;
        }
        String need = Intrinsics.isHexagon(name) ? null : need(name + ".", call, signature);
        return need == null ? null : callee + " takes " + need;
    }

    private static @Nullable String need(String name, Instruction call, Type.Signature signature) {
        ImmutableList<Type> types = signature.parameters();
        Type first = types.isEmpty() ? Type.Special.VOID : types.getFirst();
        if (name.startsWith("llvm.masked.load.")) {
            Type data = signature.result();
            return isMasked(call, types, data, 0, Lists.immutable.of(first, maskFor(data), data))
                    ? null
                    : "a pointer, before LLVM 22 an alignment, then a mask and a vector of its result's type";
        } else if (name.startsWith("llvm.masked.store.")) {
            return types.size() > 1
                            && isMasked(call, types, first, 1, Lists.immutable.of(first, types.get(1), maskFor(first)))
                    ? null
                    : "a vector, a pointer, before LLVM 22 an alignment, then a mask";
        } else if (name.equals("llvm.assume.")) {
            return types.size() == 1 && first.equals(Type.I1) ? null : "one i1";
        } else if (name.startsWith("llvm.ptrmask.")) {
            boolean fits = Type.scalarOf(first) instanceof Type.Pointer
                    && signature.result().equals(first)
                    && types.equals(Lists.immutable.of(first, ResultTypes.shapedLike(first, Type.I32)));
            return fits ? null : "a pointer and an i32";
        } else if (name.startsWith("llvm.matrix.")) {
            return MatrixRules.need(name, call);
        } else if (isBulk(name)) {
            boolean fits = types.size() == 4
                    && first instanceof Type.Pointer
                    && (name.startsWith("llvm.memset.")
                            ? types.get(1).equals(Type.I8)
                            : types.get(1) instanceof Type.Pointer)
                    && types.get(2) instanceof Type.Int
                    && call.operand(3) instanceof Constant.Int;
            return fits ? null : "a pointer, a source, a length and a constant";
        }
        return null;
    }

    private static boolean isBulk(String name) {
        return (name.startsWith("llvm.memcpy.") || name.startsWith("llvm.memmove.") || name.startsWith("llvm.memset."))
                && !name.contains(".element.");
    }

    /** Whether the types are those expected, with or without a constant alignment after the pointer. */
    private static boolean isMasked(
            Instruction call, ImmutableList<Type> types, Type data, int pointer, ImmutableList<Type> expected) {
        ImmutableList<Type> rest = types;
        if (types.size() == expected.size() + 1) {
            if (!(call.operand(pointer + 1) instanceof Constant.Int alignment
                    && Long.bitCount(alignment.unsigned()) == 1)) {
                return false;
            }
            rest = types.take(pointer + 1).newWithAll(types.drop(pointer + 2));
        }
        return data instanceof Type.Vector && rest.equals(expected) && rest.get(pointer) instanceof Type.Pointer;
    }

    private static Type maskFor(Type data) {
        return ResultTypes.shapedLike(data, Type.I1);
    }
}
