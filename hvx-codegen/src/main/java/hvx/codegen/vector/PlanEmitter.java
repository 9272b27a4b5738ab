package hvx.codegen.vector;

import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.emit.Emitter;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Where a step is emitted, and in what grain.
 *
 * @param grain {@link #IN_SEQUENCE} for a step that wants every vector in its own
 */
record PlanEmitter(VectorRegisters banks, Instruction instruction, Emitter hvx, int grain) {
    static final int IN_SEQUENCE = 0;

    Builder ir() {
        return hvx.ir();
    }

    /** The order of the step's own result. */
    LaneOrder order() {
        return orderOf(instruction, banks.widthOf(instruction));
    }

    LaneOrder orderOf(Value vector, int width) {
        return new LaneOrder(lanes(vector), width, grain == IN_SEQUENCE ? width : grain, hvx.vectorBytes());
    }

    RegisterGroup read(Value vector) {
        return read(vector, banks.widthOf(vector));
    }

    /** A mask may be read for lanes of any width. */
    RegisterGroup read(Value vector, int width) {
        return banks.read(vector, orderOf(vector, width), this);
    }

    /** One value for each register of the result. */
    ListIterable<Value> each(IntFunction<Value> register) {
        return listOf(order().count(), register);
    }

    ListIterable<Value> each(Value left, Value right, BinaryOperator<Value> operation) {
        RegisterGroup first = read(left, order().width());
        RegisterGroup second = read(right, order().width());
        return each(index -> operation.apply(first.get(index), second.get(index)));
    }

    /** A scalar's bits, in the low end of an {@code i32}. */
    Value word(Value scalar) {
        return ir().zext(ir().integers(scalar), Integer.SIZE);
    }

    Reorderer reorderer() {
        return new Reorderer(hvx);
    }
}
