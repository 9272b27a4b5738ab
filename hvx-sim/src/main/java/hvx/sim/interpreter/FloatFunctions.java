package hvx.sim.interpreter;

import hvx.core.ir.Type;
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
                .or(() -> Optional.ofNullable(library(name)));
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
            case "frem", "fmod" -> binary(Rounding.NONE, (a, b) -> a % b);
            case "floor" -> unary(Rounding.NONE, Math::floor);
            case "ceil" -> unary(Rounding.NONE, Math::ceil);
            case "trunc" -> unary(Rounding.NONE, a -> a < 0 ? Math.ceil(a) : Math.floor(a));
            case "rint", "nearbyint", "roundeven" -> unary(Rounding.NONE, Math::rint);
            case "round" -> unary(Rounding.NONE, FloatFunctions::roundAwayFromZero);
            case "minimum" -> binary(Rounding.NONE, Math::min);
            case "maximum" -> binary(Rounding.NONE, Math::max);
            case "minnum", "minimumnum", "fmin" -> binary(Rounding.NONE, passingOverNan(Math::min));
            case "maxnum", "maximumnum", "fmax" -> binary(Rounding.NONE, passingOverNan(Math::max));
            default -> null;
        };
    }

    private static @Nullable Meaning library(String name) {
        return switch (name) {
            case "sin" -> unary(Rounding.LIBRARY, StrictMath::sin);
            case "cos" -> unary(Rounding.LIBRARY, StrictMath::cos);
            case "tan" -> unary(Rounding.LIBRARY, StrictMath::tan);
            case "asin" -> unary(Rounding.LIBRARY, StrictMath::asin);
            case "acos" -> unary(Rounding.LIBRARY, StrictMath::acos);
            case "atan" -> unary(Rounding.LIBRARY, StrictMath::atan);
            case "atan2" -> binary(Rounding.LIBRARY, StrictMath::atan2);
            case "sinh" -> unary(Rounding.LIBRARY, StrictMath::sinh);
            case "cosh" -> unary(Rounding.LIBRARY, StrictMath::cosh);
            case "tanh" -> unary(Rounding.LIBRARY, StrictMath::tanh);
            case "exp" -> unary(Rounding.LIBRARY, StrictMath::exp);
            case "exp2" -> unary(Rounding.LIBRARY, a -> StrictMath.pow(2, a));
            case "exp10" -> unary(Rounding.LIBRARY, a -> StrictMath.pow(10, a));
            case "expm1" -> unary(Rounding.LIBRARY, StrictMath::expm1);
            case "log" -> unary(Rounding.LIBRARY, StrictMath::log);
            case "log2" -> unary(Rounding.LIBRARY, FloatFunctions::log2);
            case "log10" -> unary(Rounding.LIBRARY, StrictMath::log10);
            case "log1p" -> unary(Rounding.LIBRARY, StrictMath::log1p);
            case "cbrt" -> unary(Rounding.LIBRARY, StrictMath::cbrt);
            case "hypot" -> binary(Rounding.LIBRARY, StrictMath::hypot);
            case "pow", "powi" -> binary(Rounding.LIBRARY, FloatFunctions::pow);
            default -> null;
        };
    }

    static double roundAwayFromZero(double value) {
        double whole = Math.floor(Math.abs(value));
        return Math.copySign(Math.abs(value) - whole >= 0.5 ? whole + 1 : whole, value);
    }

    /** Exact at powers of two, which code rounds to find exponents. */
    private static double log2(double value) {
        int exponent = Double.isFinite(value) && value >= Double.MIN_NORMAL ? Math.getExponent(value) : 0;
        return exponent + StrictMath.log(Math.scalb(value, -exponent)) / StrictMath.log(2);
    }

    /** C gives one in two cases where Java gives NaN. */
    private static double pow(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    private static Lane fused(Type.Floating type) {
        return type == Type.Floating.FLOAT ? (a, b, c) -> Math.fma((float) a, (float) b, (float) c) : Math::fma;
    }

    private static DoubleBinaryOperator passingOverNan(DoubleBinaryOperator choose) {
        return (a, b) -> choose.applyAsDouble(Double.isNaN(a) ? b : a, Double.isNaN(b) ? a : b);
    }

    private static Meaning unary(Rounding rounding, DoubleUnaryOperator function) {
        return new Meaning(1, rounding, (a, b, c) -> function.applyAsDouble(a));
    }

    private static Meaning binary(Rounding rounding, DoubleBinaryOperator function) {
        return new Meaning(2, rounding, (a, b, c) -> function.applyAsDouble(a, b));
    }
}
