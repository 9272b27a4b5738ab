package hvx.sim.runtime;

import hvx.sim.memory.Memory;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routines of {@code math.h}. The float ones compute in double and round once more. */
final class MathRoutines {
    private final Memory memory;

    /** How a routine's real arguments and result travel. */
    private enum Precision {
        SINGLE,
        DOUBLE;

        double next(Frame frame) {
            return this == SINGLE ? frame.single() : frame.real();
        }

        long bits(double value) {
            return this == SINGLE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        }

        int bytes() {
            return this == SINGLE ? Float.BYTES : Double.BYTES;
        }
    }

    MathRoutines(Memory memory) {
        this.memory = memory;
    }

    @Nullable
    Routine find(String name) {
        Routine onDoubles = find(name, Precision.DOUBLE);
        return onDoubles == null && name.endsWith("f")
                ? find(name.substring(0, name.length() - 1), Precision.SINGLE)
                : onDoubles;
    }

    private @Nullable Routine find(String name, Precision real) {
        DoubleUnaryOperator unary = unary(name);
        if (unary != null) {
            return frame -> real.bits(unary.applyAsDouble(real.next(frame)));
        }
        DoubleBinaryOperator binary = binary(name);
        if (binary != null) {
            return frame -> real.bits(binary.applyAsDouble(real.next(frame), real.next(frame)));
        }
        return switch (name) {
            case "fma" ->
                real == Precision.SINGLE
                        ? frame -> real.bits(Math.fma(frame.single(), frame.single(), frame.single()))
                        : frame -> real.bits(Math.fma(frame.real(), frame.real(), frame.real()));
            case "lrint", "llrint" -> frame -> (long) Math.rint(real.next(frame));
            case "lround", "llround" -> frame -> (long) roundAway(real.next(frame));
            case "ldexp", "scalbn" -> frame -> real.bits(Math.scalb(real.next(frame), frame.word()));
            case "frexp" -> frame -> real.bits(splitExponent(real.next(frame), frame.word()));
            case "modf" -> frame -> real.bits(splitFraction(real.next(frame), frame.word(), real));
            default -> null;
        };
    }

    private static @Nullable DoubleUnaryOperator unary(String name) {
        return switch (name) {
            case "sqrt" -> value -> value >= 0 ? StrictMath.sqrt(value) : Double.longBitsToDouble(-1);
            case "cbrt" -> StrictMath::cbrt;
            case "fabs" -> StrictMath::abs;
            case "floor" -> StrictMath::floor;
            case "ceil" -> StrictMath::ceil;
            case "rint", "nearbyint", "roundeven" -> StrictMath::rint;
            case "round" -> MathRoutines::roundAway;
            case "trunc" -> MathRoutines::truncate;
            case "exp" -> StrictMath::exp;
            case "exp2" -> x -> StrictMath.pow(2, x);
            case "exp10" -> x -> StrictMath.pow(10, x);
            case "expm1" -> StrictMath::expm1;
            case "log" -> StrictMath::log;
            case "log2" -> MathRoutines::log2;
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

    private static @Nullable DoubleBinaryOperator binary(String name) {
        return switch (name) {
            case "pow" -> MathRoutines::power;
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

    /** C gives 1 in two cases where Java gives NaN. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : StrictMath.pow(base, exponent);
    }

    /** Exact on powers of two. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) && Double.isFinite(x) ? exponent : StrictMath.log(x) / StrictMath.log(2);
    }

    private static double truncate(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    private static double roundAway(double x) {
        double whole = truncate(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    private double splitExponent(double x, int place) {
        // Subnormal numbers all report one exponent until they are scaled up.
        int scale = Math.abs(x) < Double.MIN_NORMAL ? Long.SIZE : 0;
        int exponent = x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(Math.scalb(x, scale)) - scale + 1;
        memory.store(place, Integer.BYTES, exponent);
        return Math.scalb(x, -exponent);
    }

    private double splitFraction(double x, int place, Precision real) {
        memory.store(place, real.bytes(), real.bits(truncate(x)));
        return Math.copySign(Double.isInfinite(x) ? 0 : x - truncate(x), x);
    }
}
