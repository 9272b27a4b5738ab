package hvx.codegen.emit;

import static hvx.codegen.emit.Shapes.lanes;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ListIterable;

/** Builds and recognizes generic shuffles, on vectors of any length. */
public final class Vectors {
    private Vectors() {}

    /** A vector whose lanes are chosen from one other; a negative choice is poison. */
    public static Value pick(Builder ir, Value vector, int lanes, IntUnaryOperator choice) {
        int[] mask = IntStream.range(0, lanes).map(choice).toArray();
        return lanes == lanes(vector) && IntStream.range(0, lanes).allMatch(lane -> mask[lane] == lane)
                ? vector
                : ir.shuffle(vector, new Constant.Poison(vector.type()), mask);
    }

    /** Vectors with one element type, end to end. */
    public static Value concatenate(Builder ir, ListIterable<Value> parts) {
        if (parts.size() == 1) {
            return parts.getOnly();
        }
        int half = Integer.highestOneBit(parts.size() - 1);
        Value low = concatenate(ir, parts.take(half));
        Value high = concatenate(ir, parts.drop(half));
        int width = Math.max(lanes(low), lanes(high));
        int[] mask = IntStream.concat(IntStream.range(0, lanes(low)), IntStream.range(width, width + lanes(high)))
                .toArray();
        return ir.shuffle(widen(ir, low, width), widen(ir, high, width), mask);
    }

    /** The scalar in every lane, in the form that {@link #splatted} knows. */
    public static Value splat(Builder ir, Value scalar, int lanes) {
        return scalar instanceof Constant constant
                ? new Constant.Splat(new Type.Vector(lanes, scalar.type()), constant)
                : spread(ir, scalar, lanes);
    }

    /** A splat by instructions, even of a constant. */
    static Value spread(Builder ir, Value scalar, int lanes) {
        Type.Vector type = new Type.Vector(lanes, scalar.type());
        Value none = new Constant.Poison(type);
        return ir.shuffle(
                ir.emit(Opcode.INSERTELEMENT, type, Detail.NONE, none, scalar, Constant.i32(0)), none, new int[lanes]);
    }

    /** The scalar that a shuffle takes from lane zero of an {@code insertelement} for all its lanes. */
    public static Optional<Value> splatted(Value value) {
        return value instanceof Instruction shuffle
                        && shuffle.is(Opcode.SHUFFLEVECTOR)
                        && shuffle.operand(0) instanceof Instruction insert
                        && insert.is(Opcode.INSERTELEMENT)
                        && insert.operand(2) instanceof Constant.Int index
                        && index.value() == 0
                        && shuffle.detail(Detail.Indices.class).values().allSatisfy(lane -> lane == 0)
                ? Optional.of(insert.operand(1))
                : Optional.empty();
    }

    /** A lane-wise operation anew, on vector operands with another number of lanes. It keeps its scalar operands. */
    public static Instruction resized(Builder ir, Instruction original, ListIterable<Value> vectors) {
        Iterator<Value> next = vectors.iterator();
        Value[] operands = original.operands()
                .collect(operand -> operand.type() instanceof Type.Vector ? next.next() : operand)
                .toArray(new Value[0]);
        int lanes = lanes(vectors.getFirst());
        Type type = new Type.Vector(lanes, Type.scalarOf(original.type()));
        Builder own = ir.onBehalfOf(original);
        Instruction resized = original.is(Opcode.CALL)
                ? own.call(
                        original.calleeName().replace(".v" + lanes(original), ".v" + lanes),
                        type,
                        Arrays.copyOf(operands, operands.length - 1))
                : own.emit(original.opcode(), type, original.detail(), operands);
        resized.setFlags(original.flags());
        resized.setAttachments(original.attachments().select(each -> each.kind().matches("dbg|fpmath")));
        return resized;
    }

    /** Whether it gives a vector, each lane of which depends on the same lane of its vector operands alone. */
    public static boolean isLaneWise(Instruction instruction) {
        if (!(instruction.type() instanceof Type.Vector type)) {
            return false;
        }
        return switch (instruction.opcode()) {
            case FNEG, ICMP, FCMP, SELECT, FREEZE -> true;
            case CALL -> GenericIntrinsics.isLaneWise(instruction);
            case BITCAST -> instruction.operand(0).type() instanceof Type.Vector from && from.lanes() == type.lanes();
            default ->
                instruction.opcode().kind() == Opcode.Kind.BINARY
                        || instruction.opcode().kind() == Opcode.Kind.CAST;
        };
    }

    public static ListIterable<Value> vectorOperands(Instruction operation) {
        return operation.operands().select(operand -> operand.type() instanceof Type.Vector);
    }

    /** The vector operands, but for the condition of a select. */
    public static ListIterable<Value> dataOperands(Instruction operation) {
        return operation.operands().drop(operation.is(Opcode.SELECT) ? 1 : 0).select(Shapes::isVector);
    }

    private static Value widen(Builder ir, Value vector, int lanes) {
        return pick(ir, vector, lanes, lane -> lane < lanes(vector) ? lane : -1);
    }
}
