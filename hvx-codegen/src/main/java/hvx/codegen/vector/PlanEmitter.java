package hvx.codegen.vector;

import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Where a step is emitted, and in what base width.
 *
 * @param baseWidth {@link #IN_SEQUENCE} for a step that wants every vector in its own
 */
record PlanEmitter(VectorRegisters vectors, Instruction instruction, HvxOps hvx, int baseWidth) {
    static final int IN_SEQUENCE = 0;

    Builder ir() {
        return hvx.ir();
    }

    /** The order of the step's own result. */
    LaneOrder order() {
        return orderOf(instruction, vectors.widthOf(instruction));
    }

    LaneOrder orderOf(Value vector, int width) {
        return new LaneOrder(lanes(vector), width, baseWidth == IN_SEQUENCE ? width : baseWidth, hvx.vectorBytes());
    }

    RegisterGroup read(Value vector) {
        return read(vector, vectors.widthOf(vector));
    }

    /** A mask may be read for lanes of any width. */
    RegisterGroup read(Value vector, int width) {
        return vectors.read(vector, orderOf(vector, width), this);
    }

    /** One value for each register of the result. */
    ListIterable<Value> each(IntFunction<Value> register) {
        return listOf(order().count(), register);
    }

    /** A scalar's bits, in the low end of an {@code i32}. */
    Value word(Value scalar) {
        return ir().zext(ir().integers(scalar), Integer.SIZE);
    }

    Reorderer reorderer() {
        return new Reorderer(hvx);
    }
}
