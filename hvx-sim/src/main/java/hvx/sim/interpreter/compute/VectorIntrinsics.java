package hvx.sim.interpreter.compute;

import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import java.math.BigInteger;
import java.util.Optional;

/** The generic intrinsics that work across lanes: reductions and permutations. */
public final class VectorIntrinsics {

    private VectorIntrinsics() {}

    static Optional<Runnable> decode(CellOperation node) {
        if (node.intrinsic().has(IntrinsicTrait.REDUCTION)) {
            return Optional.of(reduce(node, node.intrinsic().base()));
        }
        int lanes = node.result().lanes();
        return Optional.ofNullable(
                switch (node.intrinsic()) {
                    case VECTOR_REVERSE -> LaneMoves.permute(node, lane -> lanes - 1 - lane);
                    case VECTOR_EXTRACT -> LaneMoves.permute(node, lane -> node.immediate(1) + lane);
                    case VECTOR_INSERT -> insert(node);
                    case VECTOR_SPLICE ->
                        LaneMoves.permute(node, lane -> Math.floorMod(node.immediate(2), lanes) + lane);
                    case VECTOR_INTERLEAVE2 -> LaneMoves.permute(node, lane -> lane % 2 * (lanes / 2) + lane / 2);
                    case VECTOR_DEINTERLEAVE2 -> deinterleave(node);
                    case STEPVECTOR, EXPERIMENTAL_STEPVECTOR -> count(node.result());
                    case VECTOR_PARTIAL_REDUCE_ADD, EXPERIMENTAL_VECTOR_PARTIAL_REDUCE_ADD -> addParts(node);
                    case GET_ACTIVE_LANE_MASK -> activeLanes(node);
                    default -> null;
                });
    }

    /** Folds the lanes in order, from the start value if there is one. */
    private static Runnable reduce(CellOperation node, Operator operation) {
        Cell result = node.result();
        Cell vector = node.operand(node.operands().size() - 1);
        Cell next = new Cell(result.shape);
        Runnable fold = scalarStep(node.derive(operation, result, result, next));
        int first = node.operands().size() == 1 ? 1 : 0;
        return () -> {
            result.copyLane(0, node.operand(0), 0);
            for (int lane = first; lane < vector.lanes(); lane++) {
                next.copyLane(0, vector, lane);
                fold.run();
            }
        };
    }

    private static Runnable insert(CellOperation node) {
        int start = node.immediate(2);
        int end = start + node.operand(1).lanes();
        int lanes = node.result().lanes();
        return LaneMoves.permute(node, lane -> lane >= start && lane < end ? lanes + lane - start : lane);
    }

    private static Runnable deinterleave(CellOperation node) {
        Cell vector = node.operand(0);
        int half = vector.lanes() / 2;
        Cell sorted = new Cell(vector.shape);
        Runnable sort =
                LaneMoves.permute(node.derive(node.operator(), sorted, vector), lane -> lane % half * 2 + lane / half);
        return () -> {
            sort.run();
            node.result().copyFrom(sorted);
        };
    }

    private static Runnable count(Cell result) {
        return () -> {
            for (int lane = 0; lane < result.lanes(); lane++) {
                result.setNumber(lane, BigInteger.valueOf(lane), false);
            }
        };
    }

    /** Only the total of the lanes is fixed. This adds whole vectors, as compilers for Hexagon do. */
    private static Runnable addParts(CellOperation node) {
        Cell result = node.result();
        Cell wide = node.operand(1);
        Cell part = new Cell(result.shape);
        Runnable add = Integers.arithmetic(node.derive(Opcode.ADD, result, result, part))
                .orElseThrow();
        return () -> {
            result.copyFrom(node.operand(0));
            for (int word = 0; word < wide.words.length; word += part.words.length) {
                part.copy(0, wide, word, part.words.length);
                add.run();
            }
        };
    }

    private static Runnable activeLanes(CellOperation node) {
        Cell base = node.operand(0);
        Cell end = node.operand(1);
        return () -> {
            double active = end.number(0).subtract(base.number(0)).doubleValue();
            for (int lane = 0; lane < node.result().lanes(); lane++) {
                node.result().set(lane, lane < active ? 1 : 0, base.hasPoison() || end.hasPoison());
            }
        };
    }

    /** An operation on one lane. */
    public static Runnable scalarStep(CellOperation step) {
        Optional<Runnable> decoded =
                step.result().type() instanceof Type.Floating ? Floats.arithmetic(step) : Integers.arithmetic(step);
        return decoded.orElseThrow(() -> Halt.unsupported("a reduction by " + step.operator()));
    }
}
