package hvx.sim.interpreter.bounds;

import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.FloatFunctions.Accuracy;
import hvx.sim.interpreter.value.FloatFunctions.FloatFunction;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.QfloatHistory;
import hvx.sim.interpreter.value.RoundingFreedom;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The error bound of one lane of a float operation, from its operands and their bounds. Null stands for exact. */
final class OperationError {
    private static final Set<Operator> ALGEBRAIC =
            Set.of(Opcode.FADD, Opcode.FSUB, Opcode.FMUL, Opcode.FDIV, Intrinsic.FMA, Intrinsic.FMULADD);
    private static final Set<Operator> EXTREMES = Set.of(
            Intrinsic.MINNUM,
            Intrinsic.MAXNUM,
            Intrinsic.MINIMUM,
            Intrinsic.MAXIMUM,
            Intrinsic.MINIMUMNUM,
            Intrinsic.MAXIMUMNUM);
    private static final Set<Operator> OPEN_ZEROS = Set.of(Intrinsic.MINNUM, Intrinsic.MAXNUM, Intrinsic.FMULADD);
    private static final int UNITS_OF_A_LIBRARY = 4;

    final double[] values = new double[3];
    final @Nullable ErrorBound[] bounds = new ErrorBound[3];

    private final Operator operator;
    private final FloatFunction meaning;
    private final LaneFormat format;
    private final ErrorArithmetic arithmetic;
    private final boolean[] mayRoundWith = new boolean[3];
    private final boolean isQfloat;
    private final boolean isQfloatItself;
    private final boolean mayReorder;
    private final boolean isExtreme;
    private final boolean hasOpenZero;
    private final double ownUnits;

    OperationError(Operator operator, FloatFunction meaning, LaneFormat format, RoundingFreedom rounding) {
        this.operator = operator;
        this.meaning = meaning;
        this.format = format;
        this.isQfloat = rounding.qfloat().isPresent();
        this.isQfloatItself = !format.isIeee();
        this.arithmetic =
                new ErrorArithmetic(format, rounding.qfloat().or(() -> Optional.of(QfloatHistory.atWorst(format))
                        .filter(qf -> isQfloatItself)));
        this.mayReorder =
                isQfloat || rounding.allows(Flag.REASSOC) || (operator == Opcode.FDIV && rounding.allows(Flag.ARCP));
        this.isExtreme = EXTREMES.contains(operator);
        this.hasOpenZero = rounding.allows(Flag.NSZ) || OPEN_ZEROS.contains(operator);
        this.ownUnits = ownUnits(rounding);
        for (int operand = 0; operand < meaning.arity(); operand++) {
            mayRoundWith[operand] = rounding.mayRoundWith(operand);
        }
    }

    /** The error that the operation may have even on exact operands. */
    private double ownUnits(RoundingFreedom rounding) {
        boolean approximates = isQfloat || rounding.allows(Flag.AFN);
        if (meaning.accuracy() == Accuracy.LIBRARY || (approximates && operator == Intrinsic.SQRT)) {
            return approximates ? arithmetic.unitsToApproximate() : UNITS_OF_A_LIBRARY;
        } else if (operator == Opcode.FDIV) {
            return approximates ? UNITS_OF_A_LIBRARY : 0;
        } else if (operator == Opcode.FMUL) {
            return rounding.allows(Flag.CONTRACT) ? 1 : 0;
        }
        return isQfloat && meaning.accuracy() == Accuracy.IEEE ? 1 : 0;
    }

    @Nullable
    ErrorBound bound() {
        boolean isExact = true;
        for (int operand = 0; operand < meaning.arity(); operand++) {
            ErrorBound bound = bounds[operand];
            if (bound != null ? bound.isNotFinite() : isQfloat && isBeyondQfloat(values[operand])) {
                return ErrorBound.NOT_FINITE;
            }
            isExact &= bound == null;
        }
        for (int operand = 0; operand < meaning.arity(); operand++) {
            if (Double.isNaN(error(operand))) {
                return ErrorBound.OPEN;
            }
        }
        boolean isInAnyOrder = ALGEBRAIC.contains(operator) && (mayReorder || (isQfloatItself && !isExact));
        return isInAnyOrder ? inAnyOrder() : asWritten(isExact);
    }

    /** A clamp's limit may be an infinity. */
    private boolean isBeyondQfloat(double value) {
        return Double.isNaN(value) || (Double.isInfinite(value) && !isExtreme);
    }

    private @Nullable ErrorBound inAnyOrder() {
        if (operator instanceof Intrinsic) {
            return isMagic(2)
                    ? rounded(values[0] * values[1], product().error(), 2)
                    : arithmetic.sum(product(), operand(2));
        }
        return switch ((Opcode) operator) {
            case FMUL -> product();
            case FDIV -> arithmetic.quotient(values[0], operand(0), values[1], operand(1));
            default -> {
                if (isMagic(0) || isMagic(1)) {
                    int magic = isMagic(1) ? 1 : 0;
                    yield rounded(values[1 - magic], error(1 - magic), magic);
                }
                yield arithmetic.sum(operand(0), operand(1));
            }
        };
    }

    private ErrorBound product() {
        return arithmetic.product(values[0], operand(0), values[1], operand(1));
    }

    /** A constant such as 0x1.8p23, which is added to drop a fraction. That is meant exactly, or it means nothing. */
    private boolean isMagic(int operand) {
        double size = Math.abs(values[operand]);
        double significand = Math.scalb(size, -Math.getExponent(size));
        double last = Math.scalb(format.unit(), Math.getExponent(size));
        return mayRoundWith[operand] && last >= 0x1p-8 && last <= 1 && Math.abs(significand - 1.5) < 0x1p-3;
    }

    private @Nullable ErrorBound rounded(double value, double error, int magic) {
        if (Double.isInfinite(error)) {
            return ErrorBound.NOT_FINITE;
        }
        double half = Math.scalb(format.unit(), Math.getExponent(values[magic]) - 1);
        return Math.floor((value - error) / half) == Math.floor((value + error) / half) ? null : ErrorBound.OPEN;
    }

    /** Tries the operation at the ends of each operand's range. */
    private @Nullable ErrorBound asWritten(boolean isExact) {
        double result = at(values[0], values[1], values[2]);
        if (operator == Opcode.FDIV && bounds[1] != null && error(1) >= Math.abs(values[1])) {
            return ErrorBound.NOT_FINITE;
        }
        double error = 0;
        for (int corner = 0; corner < (isExact ? 1 : 1 << meaning.arity()); corner++) {
            double a = end(0, corner);
            double b = end(1, corner);
            double c = end(2, corner);
            error = Math.max(error, ErrorBound.distance(result, at(a, b, c)));
            if (operator == Intrinsic.FMULADD) {
                double unfused = format.nearest(format.nearest(a * b) + c);
                error = Math.max(error, ErrorBound.distance(result, unfused));
            }
        }
        if (Double.isFinite(result)) {
            error += arithmetic.units(ownUnits + (error > 0 && meaning.accuracy() != Accuracy.EXACT ? 1 : 0), result);
        } else if (isQfloat || (ownUnits > 0 && Double.isFinite(values[0] + values[1]) && !Double.isNaN(result))) {
            return ErrorBound.NOT_FINITE;
        }
        if (error == 0) {
            // The sign and payload of a NaN are open, and so is the sign of some zeros.
            boolean isOpen = Double.isNaN(result) || (result == 0 && (hasOpenZero || !isExact));
            return isOpen ? ErrorBound.around(result, 0) : null;
        }
        ErrorBound bound = shaped(result).withError(error);
        return mayReorder || Double.isInfinite(error) ? arithmetic.checked(bound) : bound;
    }

    /** A conversion may be left out, so what is known of its operand's terms still holds. */
    private ErrorBound shaped(double result) {
        ErrorBound first = bounds[0];
        return first != null && (operator == Opcode.FPEXT || operator == Opcode.FPTRUNC)
                ? first
                : ErrorBound.around(result, 0);
    }

    private double at(double a, double b, double c) {
        return format.nearest(meaning.lane().apply(a, b, c));
    }

    private double end(int operand, int corner) {
        double error = error(operand);
        return error == 0 ? values[operand] : values[operand] + ((corner >> operand & 1) == 0 ? -error : error);
    }

    private double error(int operand) {
        ErrorBound bound = bounds[operand];
        return bound == null ? 0 : bound.error();
    }

    private ErrorBound operand(int index) {
        ErrorBound bound = bounds[index];
        return bound == null || bound.error() == 0 ? arithmetic.entering(values[index]) : bound;
    }
}
