package hvx.sim.interpreter;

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
final class FloatFunctions {
    enum Rounding {
        /** The result is one that the type holds exactly. */
        NONE,
        /** IEEE fixes the result of a scalar; HVX rounds vectors in its own way. */
        IEEE,
        /** Libraries differ in the last places. */
        LIBRARY
    }

    interface Lane {
        double apply(double a, double b, double c);
    }

    record Meaning(int arity, Rounding rounding, Lane lane) {}

    private FloatFunctions() {}

    static Optional<Meaning> find(String name, Type.Floating type) {
        return Optional.ofNullable(rounded(name, type))
                .or(() -> Optional.ofNullable(unrounded(name)))
                .or(() -> Optional.ofNullable(ofC(name.equals("powi") ? "pow" : name, Rounding.LIBRARY)));
    }

    private static @Nullable Meaning rounded(String name, Type.Floating type) {
        return switch (name) {
            case "fadd" -> binary(Rounding.IEEE, Double::sum);
            case "fsub" -> binary(Rounding.IEEE, (a, b) -> a - b);
            case "fmul" -> binary(Rounding.IEEE, (a, b) -> a * b);
            case "fdiv" -> binary(Rounding.IEEE, (a, b) -> a / b);
            case "sqrt" -> unary(Rounding.IEEE, Math::sqrt);
            case "ldexp" -> binary(Rounding.IEEE, (a, b) -> Math.scalb(a, (int) b));
            case "fptrunc" -> unary(Rounding.IEEE, a -> a);
            case "fma" -> new Meaning(3, Rounding.IEEE, fused(type));
            // Hexagon fuses floats alone, so for other types either result may come.
            case "fmuladd" ->
                new Meaning(3, type == Type.Floating.FLOAT ? Rounding.IEEE : Rounding.LIBRARY, fused(type));
            default -> null;
        };
    }

    private static @Nullable Meaning unrounded(String name) {
        return switch (name) {
            case "fpext", "canonicalize" -> unary(Rounding.NONE, a -> a);
            case "minimum" -> binary(Rounding.NONE, Math::min);
            case "maximum" -> binary(Rounding.NONE, Math::max);
            case "frem" -> ofC("fmod", Rounding.NONE);
            case "minnum", "minimumnum" -> ofC("fmin", Rounding.NONE);
            case "maxnum", "maximumnum" -> ofC("fmax", Rounding.NONE);
            case "fmod", "fmin", "fmax", "floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round" ->
                ofC(name, Rounding.NONE);
            default -> null;
        };
    }

    private static @Nullable Meaning ofC(String name, Rounding rounding) {
        DoubleUnaryOperator unary = MathFunctions.unary(name);
        if (unary != null) {
            return unary(rounding, unary);
        }
        DoubleBinaryOperator binary = MathFunctions.binary(name);
        return binary == null ? null : binary(rounding, binary);
    }

    private static Lane fused(Type.Floating type) {
        return type == Type.Floating.FLOAT ? (a, b, c) -> Math.fma((float) a, (float) b, (float) c) : Math::fma;
    }

    private static Meaning unary(Rounding rounding, DoubleUnaryOperator function) {
        return new Meaning(1, rounding, (a, b, c) -> function.applyAsDouble(a));
    }

    private static Meaning binary(Rounding rounding, DoubleBinaryOperator function) {
        return new Meaning(2, rounding, (a, b, c) -> function.applyAsDouble(a, b));
    }
}
