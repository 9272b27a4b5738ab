package hvx.sim.runtime;

import hvx.sim.memory.Memory;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routines of {@code math.h}. The float ones compute in double and round once more. */
final class MathRoutines {
    private final Memory memory;

    /** How a routine's real arguments and result travel. */
    private enum Precision {
        SINGLE,
        DOUBLE;

        double next(RoutineFrame frame) {
            return this == SINGLE ? frame.single() : frame.real();
        }

        long bits(double value) {
            return this == SINGLE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        }

        /** A NaN becomes Hexagon's own, as in the IR interpreter. */
        long result(double value) {
            return Double.isNaN(value) ? -1 : bits(value);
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
        boolean onlySetsSign = name.equals("fabs") || name.equals("copysign");
        DoubleToLongFunction result = onlySetsSign ? real::bits : real::result;
        DoubleUnaryOperator unary = MathFunctions.unary(name);
        if (unary != null) {
            return frame -> result.applyAsLong(unary.applyAsDouble(real.next(frame)));
        }
        DoubleBinaryOperator binary = MathFunctions.binary(name);
        if (binary != null) {
            return frame -> result.applyAsLong(binary.applyAsDouble(real.next(frame), real.next(frame)));
        }
        return switch (name) {
            case "fma" ->
                real == Precision.SINGLE
                        ? frame -> real.result(Math.fma(frame.single(), frame.single(), frame.single()))
                        : frame -> real.result(Math.fma(frame.real(), frame.real(), frame.real()));
            case "lrint", "llrint" -> frame -> (long) Math.rint(real.next(frame));
            case "lround", "llround" -> frame -> (long) MathFunctions.roundAway(real.next(frame));
            case "ldexp", "scalbn" -> frame -> real.result(Math.scalb(real.next(frame), frame.word()));
            case "frexp" -> frame -> real.result(splitExponent(real.next(frame), frame.word()));
            case "sincos" -> frame -> storeSineAndCosine(real.next(frame), frame.word(), frame.word(), real);
            case "nextafter" -> frame -> neighbour(real.next(frame), real.next(frame), real);
            case "modf" -> frame -> real.result(splitFraction(real.next(frame), frame.word(), real));
            default -> null;
        };
    }

    private int storeSineAndCosine(double x, int sine, int cosine, Precision real) {
        memory.store(sine, real.bytes(), real.result(StrictMath.sin(x)));
        memory.store(cosine, real.bytes(), real.result(StrictMath.cos(x)));
        return 0;
    }

    private static long neighbour(double x, double toward, Precision real) {
        return real.result(real == Precision.SINGLE ? Math.nextAfter((float) x, toward) : Math.nextAfter(x, toward));
    }

    private double splitExponent(double x, int place) {
        // Subnormal numbers all report one exponent until they are scaled up.
        int scale = Math.abs(x) < Double.MIN_NORMAL ? Long.SIZE : 0;
        int exponent = x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(Math.scalb(x, scale)) - scale + 1;
        memory.store(place, Integer.BYTES, exponent);
        return Math.scalb(x, -exponent);
    }

    private double splitFraction(double x, int place, Precision real) {
        memory.store(place, real.bytes(), real.result(MathFunctions.truncate(x)));
        return Math.copySign(Double.isInfinite(x) ? 0 : x - MathFunctions.truncate(x), x);
    }
}
