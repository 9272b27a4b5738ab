package hvx.sim.interpreter.bounds;

import static java.util.Objects.requireNonNull;

import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.LaneType;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.FloatFunctions;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.RoundingFreedom;
import hvx.sim.runtime.MathFunctions;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Adds error bounds to the steps of HVX's float intrinsics. */
public final class IntrinsicBounds {

    private final CellOperation node;
    private final RoundingFreedom rounding;
    private final Runnable step;
    private final List<BoundedLanes> operands;
    private final boolean accumulates;

    private IntrinsicBounds(CellOperation node, RoundingFreedom rounding, Runnable step, List<LaneFormat> formats) {
        int first = node.operands().size() - formats.size();
        this.node = node;
        this.rounding = rounding;
        this.step = step;
        this.accumulates = first > 0;
        this.operands = IntStream.range(0, formats.size())
                .mapToObj(index -> new BoundedLanes(node.operand(first + index), formats.get(index)))
                .toList();
    }

    public static Runnable after(CellOperation node, HexagonOp op, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        if (rounding == null || op.findForm().isEmpty() || op.form().results().isEmpty()) {
            return step;
        } else if (op == HexagonOp.V6_vand || op == HexagonOp.V6_vor || op == HexagonOp.V6_vxor) {
            return IntegerBounds.masking(node, op == HexagonOp.V6_vand, step);
        }
        List<Optional<LaneFormat>> formats = op.form().arguments().stream()
                .filter(operand -> operand.kind().holdsVectors() && operand.role() == Operand.Role.READ)
                .map(IntrinsicBounds::format)
                .toList();
        if (formats.isEmpty()
                || !formats.stream()
                        .allMatch(each -> each.filter(LaneFormat::isFloat).isPresent())) {
            return step;
        }
        if (op.has(Property.FLOAT_PRODUCT) && formats.size() == 1) {
            return scaling(node, op, step);
        }
        IntrinsicBounds bounds = new IntrinsicBounds(
                node,
                rounding,
                step,
                formats.stream().map(Optional::orElseThrow).toList());
        return op.has(Property.COMPARES)
                ? bounds.comparing()
                : format(op.form().results().get(0))
                        .map(format -> bounds.computing(op, new BoundedLanes(node.result(), format)))
                        .orElse(step);
    }

    /** A product with a scalar has the bounds of one with a vector that repeats it. */
    private static Runnable scaling(CellOperation node, HexagonOp op, Runnable step) {
        Cell repeated = new Cell(node.operand(0).shape);
        Runnable bounded = new IntrinsicBounds(
                        node.derive(node.operator(), node.result(), node.operand(0), repeated),
                        requireNonNull(node.rounding()),
                        step,
                        op.form().arguments().stream()
                                .map(each -> format(each).orElseThrow())
                                .toList())
                .computing(
                        op,
                        new BoundedLanes(
                                node.result(),
                                format(op.form().results().get(0)).orElseThrow()));
        return () -> {
            for (int word = 0; word < repeated.words.length; word++) {
                repeated.copy(word, node.operand(1), 0, 1);
            }
            bounded.run();
        };
    }

    private static Optional<LaneFormat> format(Operand operand) {
        return switch (operand.lanes()) {
            case HF, BF, SF, QF16, QF32 ->
                Optional.of(LaneFormat.valueOf(operand.lanes().name()));
            case H, W -> Optional.of(operand.lanes() == LaneType.H ? LaneFormat.I16 : LaneFormat.I32);
            default -> Optional.empty();
        };
    }

    private Runnable computing(HexagonOp op, BoundedLanes result) {
        BoundedLanes first = operands.get(0);
        if (!result.format.isFloat() && op.has(Property.CONVERTS)) {
            DoubleUnaryOperator whole =
                    op.has(Property.IEEE) || op == HexagonOp.V6_vconv_h_hf_rnd ? Math::rint : MathFunctions::truncate;
            return FloatBounds.bounding(result, step, lane -> FloatBounds.ofWhole(first, lane, whole, rounding));
        } else if (op.has(Property.CHANGES_SIGN)) {
            return result.format.isIeee()
                    ? FloatBounds.bounding(result, step, first::bound)
                    : lanewise(Opcode.FPTRUNC, result);
        }
        if (op.has(Property.FLOAT_PRODUCT)) {
            return lanewise(accumulates ? Intrinsic.FMULADD : Opcode.FMUL, result);
        } else if (op.has(Property.FLOAT_SUM) || op.has(Property.FLOAT_DIFFERENCE)) {
            return lanewise(op.has(Property.FLOAT_SUM) ? Opcode.FADD : Opcode.FSUB, result);
        } else if (op.has(Property.MINIMUM) || op.has(Property.MAXIMUM)) {
            return lanewise(op.has(Property.MINIMUM) ? Intrinsic.MINNUM : Intrinsic.MAXNUM, result);
        }
        return op.has(Property.CONVERTS) ? lanewise(Opcode.FPTRUNC, result) : step;
    }

    private Runnable lanewise(Operator operator, BoundedLanes result) {
        Type.Floating type = result.format.bytes() == Short.BYTES ? Type.Floating.HALF : Type.Floating.FLOAT;
        FloatFunctions.FloatFunction meaning =
                FloatFunctions.find(operator, type).orElseThrow();
        OperationError error = new OperationError(operator, meaning, result.format, rounding);
        boolean packsTwo = operands.size() > meaning.arity();
        IntUnaryOperator source = sourceLane(result, packsTwo);
        BoundedLanes sum = new BoundedLanes(node.operand(0), result.format);
        return FloatBounds.bounding(result, step, lane -> {
            for (int index = 0; index < meaning.arity(); index++) {
                BoundedLanes operand = index == 2 ? sum : operands.get(packsTwo ? lane % 2 : index);
                int from = index == 2 ? lane : source.applyAsInt(lane);
                error.values[index] = operand.value(from);
                error.bounds[index] = operand.bound(from);
            }
            return error.bound();
        });
    }

    /** A pair holds the even lanes of a vector in its lower half, and the odd ones in its upper. */
    private IntUnaryOperator sourceLane(BoundedLanes result, boolean packsTwo) {
        int half = result.count() / 2;
        int growth = result.format.bytes() - operands.get(0).format.bytes();
        if (packsTwo) {
            return lane -> lane / 2;
        } else if (growth == 0) {
            return lane -> lane;
        }
        return growth > 0 ? lane -> lane % half * 2 + lane / half : lane -> lane % 2 * half + lane / 2;
    }

    private Runnable comparing() {
        BoundedLanes left = operands.get(0);
        int bytes = left.format.bytes();
        long[] marks = node.result().marks;
        return () -> {
            step.run();
            for (int at = 0; at < marks.length; at++) {
                boolean isDecided = FloatBounds.isOrderDecided(left, operands.get(1), at / bytes, rounding);
                marks[at] = isDecided ? (accumulates ? node.operand(0).marks[at] : 0) : Marks.ALL_POISON;
            }
        };
    }
}
