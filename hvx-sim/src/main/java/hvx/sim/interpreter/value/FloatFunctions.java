package hvx.sim.interpreter.value;

import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.sim.runtime.MathFunctions;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Float operations by their opcode, intrinsic or C function. They work in doubles: rounding that result
 * again gives the correctly rounded one in any narrower type, except for a fused multiply-add.
 */
public final class FloatFunctions {
    public enum Accuracy {
        /** The result is one that the type holds exactly. */
        EXACT,
        /** IEEE fixes how the result is rounded. */
        IEEE,
        /** Libraries differ in the last places. */
        LIBRARY
    }

    public interface LaneFunction {
        double apply(double a, double b, double c);
    }

    public record FloatFunction(int arity, Accuracy accuracy, LaneFunction lane) {}

    private FloatFunctions() {}

    public static Optional<FloatFunction> find(Operator operator, Type.Floating type) {
        return Optional.ofNullable(operator instanceof Opcode opcode ? of(opcode) : of((Intrinsic) operator, type));
    }

    /** For the C functions that are no operator. */
    public static Optional<FloatFunction> ofLibrary(String name) {
        return Optional.ofNullable(ofC(name, Accuracy.LIBRARY));
    }

    private static @Nullable FloatFunction of(Opcode opcode) {
        return switch (opcode) {
            case FADD -> binary(Accuracy.IEEE, Double::sum);
            case FSUB -> binary(Accuracy.IEEE, (a, b) -> a - b);
            case FMUL -> binary(Accuracy.IEEE, (a, b) -> a * b);
            case FDIV -> binary(Accuracy.IEEE, (a, b) -> a / b);
            case FPTRUNC -> unary(Accuracy.IEEE, a -> a);
            case FPEXT -> unary(Accuracy.EXACT, a -> a);
            case FREM -> ofC("fmod", Accuracy.EXACT);
            default -> null;
        };
    }

    private static @Nullable FloatFunction of(Intrinsic intrinsic, Type.Floating type) {
        return switch (intrinsic) {
            case SQRT -> unary(Accuracy.IEEE, Math::sqrt);
            case LDEXP -> binary(Accuracy.IEEE, (a, b) -> Math.scalb(a, (int) b));
            case FMA, FMULADD -> new FloatFunction(3, Accuracy.IEEE, fused(type));
            case CANONICALIZE -> unary(Accuracy.EXACT, a -> a);
            case MINIMUM -> binary(Accuracy.EXACT, Math::min);
            case MAXIMUM -> binary(Accuracy.EXACT, Math::max);
            case MINNUM, MINIMUMNUM -> ofC("fmin", Accuracy.EXACT);
            case MAXNUM, MAXIMUMNUM -> ofC("fmax", Accuracy.EXACT);
            case FLOOR, CEIL, TRUNC, RINT, NEARBYINT, ROUNDEVEN, ROUND -> ofC(intrinsic.toString(), Accuracy.EXACT);
            case POWI -> ofC("pow", Accuracy.LIBRARY);
            default -> intrinsic.has(IntrinsicTrait.LIBRARY) ? ofC(intrinsic.toString(), Accuracy.LIBRARY) : null;
        };
    }

    private static @Nullable FloatFunction ofC(String name, Accuracy accuracy) {
        DoubleUnaryOperator unary = MathFunctions.unary(name);
        if (unary != null) {
            return unary(accuracy, unary);
        }
        DoubleBinaryOperator binary = MathFunctions.binary(name);
        return binary == null ? null : binary(accuracy, binary);
    }

    private static LaneFunction fused(Type.Floating type) {
        return switch (type) {
            case FLOAT -> (a, b, c) -> Math.fma((float) a, (float) b, (float) c);
            case HALF, BFLOAT -> (a, b, c) -> sumRoundedToOdd(a * b, c);
            default -> Math::fma;
        };
    }

    /** An inexact sum ends in a one, so that rounding it again to a narrower type sees no false tie. */
    private static double sumRoundedToOdd(double a, double b) {
        double sum = a + b;
        double lost = Math.abs(a) > Math.abs(b) ? b - (sum - a) : a - (sum - b);
        boolean isEven = (Double.doubleToRawLongBits(sum) & 1) == 0;
        return Double.isFinite(sum) && lost != 0 && isEven ? Math.nextAfter(sum, lost * Double.POSITIVE_INFINITY) : sum;
    }

    private static FloatFunction unary(Accuracy accuracy, DoubleUnaryOperator function) {
        return new FloatFunction(1, accuracy, (a, b, c) -> function.applyAsDouble(a));
    }

    private static FloatFunction binary(Accuracy accuracy, DoubleBinaryOperator function) {
        return new FloatFunction(2, accuracy, (a, b, c) -> function.applyAsDouble(a, b));
    }
}
