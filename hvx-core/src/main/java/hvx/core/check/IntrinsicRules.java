package hvx.core.check;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Checks the calls of the intrinsics that the passes see into, and whose arguments they take by position. */
final class IntrinsicRules {
    /** The passes take every member of these for one that they know. */
    private static final Pattern CLOSED_GROUPS =
            Pattern.compile("(masked|matrix|vector\\.reduce)\\..*|.*\\.with\\.overflow");

    /** The members that have no {@link IntrinsicShape}. */
    private static final Set<String> OTHERS_IN_GROUPS = Set.of("""
            masked.load masked.store masked.gather masked.scatter
            matrix.transpose matrix.multiply matrix.column.major.load matrix.column.major.store""".split("\\s"));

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
        return HvxSignatures.of(callee)
                .filter(proper -> !proper.equals(signature))
                .map(proper -> callee + " has the signature " + proper + ", but is called as " + signature)
                .orElse(null);
    }

    private static @Nullable String genericFault(Instruction call, Function callee, Type.Signature signature) {
        String family = GenericIntrinsics.family(call);
        Optional<IntrinsicShape> shape = IntrinsicShape.of(family);
        if (shape.isPresent()) {
            return shape.get().admits(call) ? null : callee + " takes " + shape.get();
        } else if (CLOSED_GROUPS.matcher(family).matches() && !OTHERS_IN_GROUPS.contains(family)) {
            return "LLVM 19 to 22 have no intrinsic " + callee;
        }
        String need = need(family, call, signature);
        return need == null ? null : callee + " takes " + need;
    }

    private static @Nullable String need(String family, Instruction call, Type.Signature signature) {
        ImmutableList<Type> types = signature.parameters();
        Type first = types.isEmpty() ? Type.Special.VOID : types.getFirst();
        String where = family.endsWith("gather") || family.endsWith("scatter") ? "pointers" : "a pointer";
        return switch (family) {
            case "masked.load", "masked.gather" ->
                isMasked(call, family, 0)
                        ? null
                        : where + ", before LLVM 22 an alignment, then a mask and a vector of its result's type";
            case "masked.store", "masked.scatter" ->
                isMasked(call, family, 1) ? null : "a vector, " + where + ", before LLVM 22 an alignment, then a mask";
            case "assume" -> types.size() == 1 && first.equals(Type.I1) ? null : "one i1";
            case "ptrmask" -> {
                boolean fits = Type.scalarOf(first) instanceof Type.Pointer
                        && signature.result().equals(first)
                        && types.equals(Lists.immutable.of(first, ResultTypes.shapedLike(first, Type.I32)));
                yield fits ? null : "a pointer and an i32";
            }
            case "memcpy", "memcpy.inline", "memmove", "memset", "memset.inline" -> {
                boolean fits = types.size() == 4
                        && first instanceof Type.Pointer
                        && (family.startsWith("memset")
                                ? types.get(1).equals(Type.I8)
                                : types.get(1) instanceof Type.Pointer)
                        && types.get(2) instanceof Type.Int
                        && call.operand(3) instanceof Constant.Int;
                yield fits ? null : "a pointer, a source, a length and a constant";
            }
            default -> family.startsWith("vector.") ? LaneMoveRules.need(family, call) : MatrixRules.need(family, call);
        };
    }

    /** Whether the types are right, with or without a constant alignment after the pointer, which a store has second. */
    private static boolean isMasked(Instruction call, String family, int pointer) {
        MutableList<Type> types =
                call.detail(Detail.Call.class).signature().parameters().toList();
        boolean isContiguous = family.equals("masked.load") || family.equals("masked.store");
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
