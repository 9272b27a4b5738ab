package hvx.core.ir;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** The signatures of the HVX intrinsics that the passes see into. Most follow from the operands of their instructions. */
public record HexagonSignatures(int vectorBytes) {
    public static Optional<Type.Signature> of(Function callee) {
        return callee.intrinsicVectorBytes() == 0
                ? Optional.empty()
                : callee.hexagonOp().flatMap(new HexagonSignatures(callee.intrinsicVectorBytes())::of);
    }

    public Optional<Type.Signature> of(HexagonOp op) {
        Type register = registers(1);
        return switch (op) {
            case V6_lo, V6_hi -> signature(register, registers(2));
            case V6_vd0 -> signature(register);
            case V6_vdd0 -> signature(registers(2));
            case V6_vassignp -> signature(registers(2), registers(2));
            case V6_vL32b_pred_ai, V6_vL32b_npred_ai -> signature(register, Type.I1, Type.PTR, Type.I32);
            case V6_vS32b_qpred_ai, V6_vS32b_nqpred_ai, V6_vmaskedstoreq, V6_vmaskedstorenq ->
                signature(Type.Special.VOID, predicate(), Type.PTR, register);
            default ->
                op.findForm()
                        .filter(form -> !op.touchesMemory() && !form.results().isEmpty())
                        .map(this::of);
        };
    }

    private Type.Signature of(Form form) {
        ImmutableList<Type> results = types(form.results());
        Type result = results.size() == 1 ? results.getOnly() : new Type.Struct(results, false);
        return new Type.Signature(result, types(form.arguments()), false);
    }

    private ImmutableList<Type> types(List<Operand> operands) {
        return Lists.immutable
                .ofAll(operands)
                .reject(operand -> operand.field().isFixed())
                .collect(this::typeOf);
    }

    public Type typeOf(Operand operand) {
        return switch (operand.kind()) {
            case VECTOR -> registers(1);
            case VECTOR_PAIR -> registers(2);
            case VECTOR_QUAD -> registers(4);
            case VECTOR_PREDICATE -> predicate();
            case SCALAR_PAIR -> Type.I64;
            default -> Type.I32;
        };
    }

    public Type registers(int count) {
        return new Type.Vector(count * vectorBytes / Integer.BYTES, Type.I32);
    }

    private Type predicate() {
        return new Type.Vector(vectorBytes, Type.I1);
    }

    private static Optional<Type.Signature> signature(Type result, Type... parameters) {
        return Optional.of(new Type.Signature(result, Lists.immutable.of(parameters), false));
    }
}
