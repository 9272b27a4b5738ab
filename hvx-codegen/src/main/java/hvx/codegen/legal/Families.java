package hvx.codegen.legal;

import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** The generic intrinsics that legalization sees into. Calls of any other are boundaries. */
public final class Families {

    private Families() {}

    public static boolean isLaneWise(Instruction call) {
        return call.has(IntrinsicTrait.LANE_WISE);
    }

    public static boolean mixesFloatsAndIntegers(Instruction call) {
        return call.has(IntrinsicTrait.MIXED);
    }

    /** Whether it is expanded on every type, so that selection never sees it. */
    static boolean isAlwaysExpanded(Instruction call) {
        return call.has(IntrinsicTrait.SATURATES)
                || call.has(IntrinsicTrait.OVERFLOW)
                || call.calls(Intrinsic.SCMP)
                || call.calls(Intrinsic.UCMP);
    }

    public static boolean isLowered(Instruction call) {
        return isLaneWise(call)
                || call.recastsPredicate()
                || call.has(IntrinsicTrait.REDUCTION)
                || call.has(IntrinsicTrait.MASKED)
                || call.has(IntrinsicTrait.MATRIX)
                || call.calls(Intrinsic.VECTOR_PARTIAL_REDUCE_ADD)
                || call.calls(Intrinsic.GET_ACTIVE_LANE_MASK)
                || call.calls(Intrinsic.STEPVECTOR);
    }

    /** What remarks call an operation: {@code fadd}, or {@code llvm.fma}. */
    public static String name(Instruction operation) {
        return IntrinsicTable.label(operation.operator());
    }

    /** The operands without the callee. */
    public static MutableList<Value> arguments(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        return instruction.is(Opcode.CALL) ? operands.take(operands.size() - 1) : operands;
    }

    /** The same lane-wise operation on other types.  */
    public static Instruction retyped(Instruction model, Type type, ListIterable<Value> operands, Builder ir) {
        Value[] values = operands.toArray(new Value[0]);
        Instruction copy = model.is(Opcode.CALL)
                ? ir.call(model.intrinsic(), type, values)
                : ir.emit(model.opcode(), type, model.detail(), values);
        copy.setFlags(model.flags());
        return copy;
    }
}
