package hvx.sim.interpreter.bounds;

import hvx.core.ir.Flag;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.FloatFunctions.FloatFunction;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.RoundingFreedom;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds error bounds to the steps of generic float operations, in a run that has them. Null stands for exact. */
public final class FloatBounds {
    private FloatBounds() {}

    public static Runnable lanewise(CellOperation node, FloatFunction meaning, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        List<BoundedLanes> operands = node.operands().stream()
                .flatMap(each -> BoundedLanes.of(each).stream())
                .toList();
        if (rounding == null || operands.size() < meaning.arity()) {
            return step;
        }
        BoundedLanes result = lanes(node.result());
        OperationError error = new OperationError(node.operator(), meaning, result.format, rounding);
        return bounding(result, step, lane -> {
            for (int index = 0; index < operands.size(); index++) {
                BoundedLanes operand = operands.get(index);
                int from = Math.min(lane, operand.count() - 1);
                error.values[index] = operand.value(from);
                error.bounds[index] = operand.bound(from);
            }
            return error.bound();
        });
    }

    /** The magnitude is the first operand's, and the sign depends on the last. */
    public static Runnable signOperation(CellOperation node, Runnable step) {
        if (node.rounding() == null) {
            return step;
        }
        BoundedLanes magnitude = lanes(node.operand(0));
        BoundedLanes sign = lanes(node.operand(node.operands().size() - 1));
        return bounding(lanes(node.result()), step, lane -> {
            ErrorBound ofSign = node.operands().size() == 1 ? null : sign.bound(lane);
            if (ofSign == null || Math.abs(sign.value(lane)) > ofSign.error()) {
                return magnitude.bound(lane);
            }
            return either(magnitude.value(lane), magnitude.bound(lane), -magnitude.value(lane), null);
        });
    }

    public static Runnable compare(CellOperation node, boolean testsForNan, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        if (rounding == null) {
            return step;
        }
        BoundedLanes left = lanes(node.operand(0));
        BoundedLanes right = lanes(node.operand(1));
        return () -> {
            step.run();
            for (int lane = 0; lane < left.count(); lane++) {
                boolean isDecided = testsForNan
                        ? Double.isFinite(left.error(lane) + right.error(lane))
                        : isOrderDecided(left, right, lane, rounding);
                node.result().marks[lane] = isDecided ? 0 : Marks.ALL_POISON;
            }
        };
    }

    /** Whether two numbers are in the same order whatever their errors. */
    static boolean isOrderDecided(BoundedLanes left, BoundedLanes right, int lane, RoundingFreedom rounding) {
        double error = left.error(lane) + right.error(lane);
        if (Double.isNaN(left.value(lane)) || Double.isNaN(right.value(lane))) {
            return rounding.qfloat().isEmpty() && Double.isFinite(error);
        }
        return error == 0 || Math.abs(left.value(lane) - right.value(lane)) > error;
    }

    /** A class is decided for a computed NaN, and for a number that stays normal. */
    public static Runnable classify(CellOperation node, Runnable step) {
        if (node.rounding() == null) {
            return step;
        }
        BoundedLanes from = lanes(node.operand(0));
        return () -> {
            step.run();
            for (int lane = 0; lane < from.count(); lane++) {
                double least = Math.abs(from.value(lane)) - from.error(lane);
                if (least >= from.format.smallestNormal() || (from.error(lane) == 0 && Double.isNaN(least))) {
                    node.result().marks[lane] = 0;
                }
            }
        };
    }

    /** Takes how the conversion makes a whole number. */
    public static Runnable toInteger(CellOperation node, DoubleUnaryOperator whole, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        if (rounding == null) {
            return step;
        }
        BoundedLanes from = lanes(node.operand(0));
        IntFunction<@Nullable ErrorBound> bound = lane -> ofWhole(from, lane, whole, rounding);
        return BoundedLanes.of(node.result())
                .map(to -> bounding(to, step, bound))
                .orElse(() -> {
                    step.run();
                    for (int lane = 0; lane < from.count(); lane++) {
                        if (bound.apply(lane) == null && node.result().shape.wordsPerLane == 1) {
                            node.result().marks[lane] = 0;
                        }
                    }
                });
    }

    static @Nullable ErrorBound ofWhole(
            BoundedLanes from, int lane, DoubleUnaryOperator whole, RoundingFreedom rounding) {
        double value = from.value(lane);
        ErrorBound bound = from.bound(lane);
        if (bound == null) {
            return rounding.qfloat().isPresent() && !Double.isFinite(value) ? ErrorBound.NOT_FINITE : null;
        } else if (!Double.isFinite(bound.error())) {
            return bound;
        }
        double result = whole.applyAsDouble(value);
        double error = Math.max(
                ErrorBound.distance(result, whole.applyAsDouble(value - bound.error())),
                ErrorBound.distance(result, whole.applyAsDouble(value + bound.error())));
        return error == 0 ? null : ErrorBound.around(result, error);
    }

    public static Runnable fromInteger(CellOperation node, boolean isSigned, Runnable step) {
        RoundingFreedom rounding = node.rounding();
        if (rounding == null) {
            return step;
        }
        BoundedLanes to = lanes(node.result());
        BoundedLanes from = BoundedLanes.of(node.operand(0)).orElse(null);
        ErrorArithmetic arithmetic = new ErrorArithmetic(to.format, rounding.qfloat());
        return () -> {
            step.run();
            for (int lane = 0; from != null && lane < to.count(); lane++) {
                ErrorBound bound = IntegerBounds.unwrapped(from, lane, isSigned);
                if (bound != null) {
                    double value = to.value(lane);
                    double error = bound.error() + arithmetic.units(1, value);
                    to.setBound(lane, Double.isFinite(error) ? ErrorBound.around(value, error) : bound);
                }
            }
        };
    }

    /** Where rounding decides the condition, either number may be chosen. */
    public static Runnable select(CellOperation node, Runnable step) {
        if (node.rounding() == null
                || !(Type.scalarOf(node.result().type()) instanceof Type.Floating floating)
                || floating.bits() > Long.SIZE) {
            return step;
        }
        Cell condition = node.operand(0);
        BoundedLanes result = lanes(node.result());
        BoundedLanes one = lanes(node.operand(1));
        BoundedLanes other = lanes(node.operand(2));
        boolean hasOpenZero = node.rounding().allows(Flag.NSZ);
        return () -> {
            step.run();
            for (int lane = 0; lane < result.count(); lane++) {
                if (condition.isPoison(Math.min(lane, condition.lanes() - 1))) {
                    result.setBound(
                            lane, either(one.value(lane), one.bound(lane), other.value(lane), other.bound(lane)));
                } else if (hasOpenZero && result.value(lane) == 0 && result.bound(lane) == null) {
                    result.setBound(lane, ErrorBound.around(0, 0));
                }
            }
        };
    }

    /** The bounds are found first, since the result of a reduction's step is an operand too. */
    static Runnable bounding(BoundedLanes result, Runnable step, IntFunction<@Nullable ErrorBound> boundOfLane) {
        @Nullable ErrorBound[] bounds = new ErrorBound[result.count()];
        return () -> {
            for (int lane = 0; lane < bounds.length; lane++) {
                bounds[lane] = boundOfLane.apply(lane);
            }
            step.run();
            for (int lane = 0; lane < bounds.length; lane++) {
                result.setBound(lane, bounds[lane]);
            }
        };
    }

    private static ErrorBound either(
            double one, @Nullable ErrorBound ofOne, double other, @Nullable ErrorBound ofOther) {
        double errors = (ofOne == null ? 0 : ofOne.error()) + (ofOther == null ? 0 : ofOther.error());
        if (!Double.isFinite(one - other) || Double.isInfinite(errors)) {
            return ErrorBound.NOT_FINITE;
        }
        return ErrorBound.around(Math.max(Math.abs(one), Math.abs(other)), Math.abs(one - other) + errors);
    }

    private static BoundedLanes lanes(Cell floats) {
        return new BoundedLanes(floats, LaneFormat.of(floats.floatType()).orElseThrow());
    }
}
