package hvx.sim.runtime;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of {@code math.h} that take and give doubles alone, by their names. */
public final class MathFunctions {
    private MathFunctions() {}

    public static @Nullable DoubleUnaryOperator unary(String name) {
        return switch (name) {
            case "sqrt" -> value -> value >= 0 ? StrictMath.sqrt(value) : Double.longBitsToDouble(-1);
            case "cbrt" -> StrictMath::cbrt;
            case "fabs" -> StrictMath::abs;
            case "floor" -> StrictMath::floor;
            case "ceil" -> StrictMath::ceil;
            case "rint", "nearbyint", "roundeven" -> StrictMath::rint;
            case "round" -> MathFunctions::roundAway;
            case "trunc" -> MathFunctions::truncate;
            case "exp" -> StrictMath::exp;
            case "exp2" -> x -> StrictMath.pow(2, x);
            case "exp10" -> x -> StrictMath.pow(10, x);
            case "expm1" -> StrictMath::expm1;
            case "log" -> StrictMath::log;
            case "log2" -> MathFunctions::log2;
            case "log10" -> StrictMath::log10;
            case "log1p" -> StrictMath::log1p;
            case "sin" -> StrictMath::sin;
            case "cos" -> StrictMath::cos;
            case "tan" -> StrictMath::tan;
            case "asin" -> StrictMath::asin;
            case "acos" -> StrictMath::acos;
            case "atan" -> StrictMath::atan;
            case "sinh" -> StrictMath::sinh;
            case "cosh" -> StrictMath::cosh;
            case "tanh" -> StrictMath::tanh;
            default -> null;
        };
    }

    public static @Nullable DoubleBinaryOperator binary(String name) {
        return switch (name) {
            case "pow" -> MathFunctions::power;
            case "atan2" -> StrictMath::atan2;
            case "hypot" -> StrictMath::hypot;
            case "fmod" -> (x, y) -> x % y;
            case "remainder" -> StrictMath::IEEEremainder;
            case "copysign" -> Math::copySign;
            case "fmin" -> (x, y) -> Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y);
            case "fmax" -> (x, y) -> Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.max(x, y);
            default -> null;
        };
    }

    public static double roundAway(double x) {
        double whole = truncate(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    public static double truncate(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    /** C gives 1 in two cases where Java gives NaN. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    /** Exact on powers of two. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) && Double.isFinite(x) ? exponent : StrictMath.log(x) / StrictMath.log(2);
    }
}
