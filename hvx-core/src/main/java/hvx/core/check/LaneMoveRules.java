package hvx.core.check;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Type;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** The operands of the intrinsics that only move lanes, none of which may lie outside its vector. */
record LaneMoveRules(Instruction call, ImmutableList<Type> types) {
    /** What such an intrinsic takes, if the call gives something else. */
    static @Nullable String need(Instruction call) {
        LaneMoveRules rules = new LaneMoveRules(
                call, call.detail(Detail.Call.class).signature().parameters());
        if (call.intrinsic().factor() != 0) {
            int factor = call.intrinsic().factor();
            return rules.interleaves(factor, call.has(IntrinsicTrait.DEINTERLEAVES))
                    ? null
                    : "vectors that fit: " + factor + " alike, and one with all of their lanes";
        }
        return switch (call.intrinsic()) {
            case VECTOR_SPLICE ->
                rules.splices() ? null : "two vectors of its result's type, and a constant lane of one";
            case VECTOR_EXTRACT ->
                rules.types.size() == 2 && rules.liesWithin(call.type(), 1)
                        ? null
                        : "a vector, and a constant lane from which it holds the result";
            case VECTOR_INSERT ->
                rules.inserts()
                        ? null
                        : "a vector of its result's type, another, and a constant lane from which the first holds the second";
            default -> null;
        };
    }

    private boolean interleaves(int factor, boolean undoes) {
        if (undoes && types.size() != 1) {
            return false;
        }
        Type whole = undoes ? types.getOnly() : call.type();
        if (!(whole instanceof Type.Vector vector) || vector.lanes() % factor != 0) {
            return false;
        }
        ImmutableList<Type> parts = Lists.mutable
                .<Type>withNValues(factor, () -> new Type.Vector(vector.lanes() / factor, vector.element()))
                .toImmutable();
        return undoes ? call.type().equals(new Type.Struct(parts, false)) : types.equals(parts);
    }

    private boolean splices() {
        return call.type() instanceof Type.Vector vector
                && types.equals(Lists.immutable.of(vector, vector, Type.I32))
                && call.operand(2) instanceof Constant.Int start
                && start.value() >= -vector.lanes()
                && start.value() < vector.lanes();
    }

    private boolean inserts() {
        return types.size() == 3 && types.getFirst().equals(call.type()) && liesWithin(types.get(1), 2);
    }

    /** Whether the first operand holds a vector of this type, from the lane that another operand gives. */
    private boolean liesWithin(Type type, int operand) {
        return types.getFirst() instanceof Type.Vector whole
                && type instanceof Type.Vector part
                && part.element().equals(whole.element())
                && call.operand(operand) instanceof Constant.Int start
                && start.value() >= 0
                && start.value() <= whole.lanes() - part.lanes();
    }
}
