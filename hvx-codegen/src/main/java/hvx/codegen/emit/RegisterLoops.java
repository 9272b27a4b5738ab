package hvx.codegen.emit;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;

import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Runs a lane-wise operation on very long vectors as a loop over their registers, by way of the stack. A sequence of
 * dozens of instructions is then emitted once, and its operands would have been spilled anyway.
 */
public final class RegisterLoops {
    /** Two operands of more fill the register file. */
    private static final int MOST_REGISTERS = 16;

    /** Operations share the slot for each of their operands, and that for their result. */
    private record Slot(int operand, Type type) {}

    private final PassContext context;
    private final Map<Slot, Value> slots = new HashMap<>();

    private RegisterLoops(PassContext context) {
        this.context = context;
    }

    /** The chosen operations have lanes of whole bytes, and a vector as their first operand. */
    public static void replace(Function function, PassContext context, Predicate<Instruction> isChosen) {
        RegisterLoops loops = new RegisterLoops(context);
        // From the last on, so that no instruction moves to a new block more than twice.
        for (Instruction operation : function.instructions().asReversed()) {
            if (Shapes.isVector(operation)
                    && Layout.storeSize(operation.type())
                            > (long) MOST_REGISTERS * context.target().vectorBytes()
                    && isChosen.test(operation)) {
                loops.replace(operation);
            }
        }
    }

    private void replace(Instruction operation) {
        context.remark(operation, "an operation on " + operation.type() + " is a loop over its registers");
        StructuredFlow flow = new StructuredFlow(operation);
        int vectorBytes = context.target().vectorBytes();
        ListIterable<Value> operands = Vectors.vectorOperands(operation);
        int perTrip = vectorBytes
                * Byte.SIZE
                / Math.min(bits(operation), operands.collectInt(Shapes::bits).min());
        int trips = Shapes.ceilingQuotient(lanes(operation), perTrip);
        ListIterable<Value> homes =
                operands.collectWithIndex((operand, index) -> slot(flow, index, operand, trips * perTrip));
        Value results = slot(flow, operands.size(), operation, trips * perTrip);
        operands.forEachWithIndex((operand, index) -> flow.ir().store(operand, homes.get(index), vectorBytes));
        flow.repeat(trips, trip -> {
            Builder ir = flow.ir();
            ListIterable<Value> pieces = operands.collectWithIndex((operand, index) -> {
                Type piece = Shapes.withLanes(operand.type(), perTrip);
                return ir.load(piece, address(ir, homes.get(index), trip, piece), vectorBytes);
            });
            Value result = Vectors.resized(ir, operation, pieces);
            ir.store(result, address(ir, results, trip, result.type()), vectorBytes);
        });
        operation.replaceUsesWith(flow.ir().load(operation.type(), results, vectorBytes));
        operation.erase();
    }

    private Value slot(StructuredFlow flow, int operand, Value like, int lanes) {
        return slots.computeIfAbsent(
                new Slot(operand, new Type.Array(lanes, Type.scalarOf(like.type()))),
                key -> flow.ir().allocate(key.type(), context.target().vectorBytes()));
    }

    private static Value address(Builder ir, Value slot, Value trip, Type piece) {
        return ir.offset(slot, ir.mul(trip, Layout.storeSize(piece)));
    }
}
