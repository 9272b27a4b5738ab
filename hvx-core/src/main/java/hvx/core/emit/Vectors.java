package hvx.core.emit;

import static hvx.core.ir.Shapes.lanes;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.IntList;

/** Lane-wise operations on vectors of any length. */
public final class Vectors {
    private Vectors() {}

    /** Whether it is a constant or a splat, which costs the same in lanes of any width and order. */
    public static boolean isAnyWidth(Value vector) {
        return vector instanceof Constant || Shapes.splatted(vector).isPresent();
    }

    /** A lane-wise operation anew, on vector operands with another number of lanes. It keeps its scalar operands. */
    public static Instruction resized(Builder ir, Instruction original, ListIterable<Value> vectors) {
        Iterator<Value> next = vectors.iterator();
        ListIterable<Value> operands = original.operands()
                .take(original.operandCount() - (original.is(Opcode.CALL) ? 1 : 0))
                .collect(operand -> operand.type() instanceof Type.Vector ? next.next() : operand);
        Instruction resized = ir.onBehalfOf(original)
                .retyped(original, Shapes.withLanes(original.type(), lanes(vectors.getFirst())), operands);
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
            case CALL -> instruction.has(IntrinsicTrait.PURE) && instruction.has(IntrinsicTrait.LANE_WISE);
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

    /**
     * Puts in sequence the lanes that are dealt among groups of so many registers, as HVX's widening instructions leave them.
     * Vector selection takes that as an order of lanes, so it mostly costs nothing.
     */
    public static Value undealt(ListIterable<Value> registers, int ways, int laneBits, HvxOps hvx) {
        int perRegister = hvx.vectorBytes() * Byte.SIZE / laneBits;
        Type type = new Type.Vector(registers.size() * perRegister, new Type.Int(laneBits));
        return hvx.ir().shuffle(hvx.join(registers, type), lanes(type), lane -> dealtPlace(lane, ways, perRegister));
    }

    /** The ways of a shuffle that {@link #undealt} made, and else 1. */
    public static int dealtWays(Instruction shuffle, int perRegister) {
        IntList picked = shuffle.detail(Detail.Indices.class).values();
        return IntStream.of(2, 4)
                .filter(ways -> ways * Byte.SIZE <= Shapes.bits(shuffle)
                        && picked.size() == lanes(shuffle.operand(0))
                        && picked.size() % (ways * perRegister) == 0
                        && IntStream.range(0, picked.size())
                                .allMatch(lane -> picked.get(lane) == dealtPlace(lane, ways, perRegister)))
                .findFirst()
                .orElse(1);
    }

    private static int dealtPlace(int lane, int ways, int perRegister) {
        int round = ways * perRegister;
        return lane / round * round + lane % ways * perRegister + lane % round / ways;
    }
}
