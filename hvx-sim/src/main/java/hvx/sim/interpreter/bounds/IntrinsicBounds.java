package hvx.sim.interpreter.bounds;

import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.FloatFunctions;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.RoundingFreedom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Adds error bounds to the steps of HVX's float intrinsics. Their syntax names the operation and the formats. */
public final class IntrinsicBounds {
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<result>[VQ]\\w+)(\\.(?<format>\\w+))? (?<update>\\S?)= (v(?<operation>[a-z.]+)\\()?(?<rest>.*)");
    private static final Pattern OPERAND = Pattern.compile("V\\w+\\.(\\w+)");
    private static final Map<String, LaneFormat> FORMATS = Map.of(
            "hf",
            LaneFormat.HF,
            "bf",
            LaneFormat.BF,
            "sf",
            LaneFormat.SF,
            "qf16",
            LaneFormat.QF16,
            "qf32",
            LaneFormat.QF32,
            "h",
            LaneFormat.I16,
            "w",
            LaneFormat.I32);
    private static final Map<String, String> OPERATIONS = Map.of(
            "add", "fadd", "sub", "fsub", "mpy", "fmul", "cvt", "fptrunc", "min", "fmin", "fmin", "fmin", "max", "fmax",
            "fmax", "fmax");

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

    public static Runnable after(CellOperation node, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        String name = Intrinsics.hvxName(node.name());
        if (rounding == null) {
            return step;
        } else if (name.matches("vand|vor|vxor")) {
            return IntegerBounds.masking(node, name.equals("vand"), step);
        }
        Matcher syntax = SYNTAX.matcher(Intrinsics.find(node.name())
                .flatMap(Intrinsic::form)
                .map(Form::syntax)
                .orElse(""));
        if (!syntax.matches()) {
            return step;
        }
        List<Optional<LaneFormat>> formats = OPERAND.matcher(syntax.group("rest"))
                .results()
                .map(found -> format(found.group(1)))
                .toList();
        if (formats.isEmpty()
                || !formats.stream()
                        .allMatch(each -> each.filter(LaneFormat::isFloat).isPresent())) {
            return step;
        }
        IntrinsicBounds bounds = new IntrinsicBounds(
                node,
                rounding,
                step,
                formats.stream().map(Optional::orElseThrow).toList());
        String operation = Optional.ofNullable(syntax.group("operation")).orElse("");
        return operation.equals("cmp.gt")
                ? bounds.comparing()
                : format(String.valueOf(syntax.group("format")))
                        .map(format -> bounds.computing(operation, new BoundedLanes(node.result(), format)))
                        .orElse(step);
    }

    private static Optional<LaneFormat> format(String suffix) {
        return Optional.ofNullable(FORMATS.get(suffix));
    }

    private Runnable computing(String operation, BoundedLanes result) {
        BoundedLanes first = operands.get(0);
        if (!result.format.isFloat()) {
            DoubleUnaryOperator whole = operation.isEmpty() ? FloatFunctions::truncate : Math::rint;
            return FloatBounds.bounding(result, step, lane -> FloatBounds.ofWhole(first, lane, whole, rounding));
        } else if (operation.equals("abs") || operation.equals("fneg")) {
            return FloatBounds.bounding(result, step, first::bound);
        }
        String name = accumulates && operation.equals("mpy")
                ? "fmuladd"
                : OPERATIONS.get(operation.isEmpty() ? "cvt" : operation);
        return name == null ? step : lanewise(name, result);
    }

    private Runnable lanewise(String name, BoundedLanes result) {
        Type.Floating type = result.format.bytes() == Short.BYTES ? Type.Floating.HALF : Type.Floating.FLOAT;
        FloatFunctions.Meaning meaning = FloatFunctions.find(name, type).orElseThrow();
        OperationError error = new OperationError(name, meaning, result.format, rounding);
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
