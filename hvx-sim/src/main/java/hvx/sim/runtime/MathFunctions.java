package hvx.sim.runtime;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of {@code math.h} that take and give doubles alone, by their names. */
public final class MathFunctions {
    /** Beside the square of this, one is lost. */
    private static final double LARGE = 0x1p28;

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
            case "asinh" -> x -> Math.copySign(inverseHyperbolic(Math.abs(x)), x);
            case "acosh" ->
                x -> x > LARGE
                        ? inverseHyperbolic(x)
                        : x < 1 ? Double.NaN : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
            case "atanh" -> x -> Math.copySign(StrictMath.log1p(2 * Math.abs(x) / (1 - Math.abs(x))) / 2, x);
            case "erf" -> x -> Math.abs(x) < 1 ? errorSeries(x) : Math.copySign(1 - errorTail(Math.abs(x)), x);
            case "erfc" -> x -> Math.abs(x) < 1 ? 1 - errorSeries(x) : x > 0 ? errorTail(x) : 2 - errorTail(-x);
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
            case "fdim" -> (x, y) -> x <= y ? 0 : x - y;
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

    private static double inverseHyperbolic(double x) {
        return x > LARGE
                ? StrictMath.log(x) + StrictMath.log(2)
                : StrictMath.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }

    /** The Maclaurin series of erf, for arguments below one. */
    private static double errorSeries(double x) {
        double sum = 0;
        for (int n = 20; n >= 0; n--) {
            sum = 1.0 / (2 * n + 1) - x * x / (n + 1) * sum;
        }
        return 2 / Math.sqrt(Math.PI) * x * sum;
    }

    /** Laplace's continued fraction for erfc, from one up. */
    private static double errorTail(double x) {
        double fraction = x;
        for (int n = 12 + (int) (240 / (x * x)); n > 0; n--) {
            fraction = x + n / (2 * fraction);
        }
        return StrictMath.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
    }
}
