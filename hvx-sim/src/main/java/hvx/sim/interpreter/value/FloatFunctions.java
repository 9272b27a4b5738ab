package hvx.sim.interpreter.value;

import hvx.core.ir.Type;
import hvx.sim.runtime.MathFunctions;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Float operations by the name of their opcode, intrinsic or C function. They work in doubles: rounding that result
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

    public interface Lane {
        double apply(double a, double b, double c);
    }

    public record Meaning(int arity, Accuracy accuracy, Lane lane) {}

    private FloatFunctions() {}

    public static Optional<Meaning> find(String name, Type.Floating type) {
        return Optional.ofNullable(rounded(name, type))
                .or(() -> Optional.ofNullable(unrounded(name)))
                .or(() -> Optional.ofNullable(ofC(name.equals("powi") ? "pow" : name, Accuracy.LIBRARY)));
    }

    private static @Nullable Meaning rounded(String name, Type.Floating type) {
        return switch (name) {
            case "fadd" -> binary(Accuracy.IEEE, Double::sum);
            case "fsub" -> binary(Accuracy.IEEE, (a, b) -> a - b);
            case "fmul" -> binary(Accuracy.IEEE, (a, b) -> a * b);
            case "fdiv" -> binary(Accuracy.IEEE, (a, b) -> a / b);
            case "sqrt" -> unary(Accuracy.IEEE, Math::sqrt);
            case "ldexp" -> binary(Accuracy.IEEE, (a, b) -> Math.scalb(a, (int) b));
            case "fptrunc" -> unary(Accuracy.IEEE, a -> a);
            case "fma", "fmuladd" -> new Meaning(3, Accuracy.IEEE, fused(type));
            default -> null;
        };
    }

    private static @Nullable Meaning unrounded(String name) {
        return switch (name) {
            case "fpext", "canonicalize" -> unary(Accuracy.EXACT, a -> a);
            case "minimum" -> binary(Accuracy.EXACT, Math::min);
            case "maximum" -> binary(Accuracy.EXACT, Math::max);
            case "frem" -> ofC("fmod", Accuracy.EXACT);
            case "minnum", "minimumnum" -> ofC("fmin", Accuracy.EXACT);
            case "maxnum", "maximumnum" -> ofC("fmax", Accuracy.EXACT);
            case "fmod", "fmin", "fmax", "floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round" ->
                ofC(name, Accuracy.EXACT);
            default -> null;
        };
    }

    private static @Nullable Meaning ofC(String name, Accuracy accuracy) {
        DoubleUnaryOperator unary = MathFunctions.unary(name);
        if (unary != null) {
            return unary(accuracy, unary);
        }
        DoubleBinaryOperator binary = MathFunctions.binary(name);
        return binary == null ? null : binary(accuracy, binary);
    }

    private static Lane fused(Type.Floating type) {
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

    private static Meaning unary(Accuracy accuracy, DoubleUnaryOperator function) {
        return new Meaning(1, accuracy, (a, b, c) -> function.applyAsDouble(a));
    }

    private static Meaning binary(Accuracy accuracy, DoubleBinaryOperator function) {
        return new Meaning(2, accuracy, (a, b, c) -> function.applyAsDouble(a, b));
    }

    public static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }
}
