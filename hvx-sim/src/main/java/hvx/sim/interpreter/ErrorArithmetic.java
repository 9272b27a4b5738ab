package hvx.sim.interpreter;

import java.util.Optional;

/**
 * The error bounds of sums, products and quotients that the other side may have put in any order, and may have computed
 * in qfloat. Errors are counted in units: a unit is the format's precision times the magnitude. See docs/tolerance.md.
 */
final class ErrorArithmetic {
    /** One unit for the other side's rounding, and a half each for its conversion and for the interpreter's own. */
    private static final int UNITS_PER_STEP = 2;

    /** A kernel may add zero to a float to make it a qfloat, which rounds it and may cost it a leading bit. */
    private static final int UNITS_TO_ENTER = 3;

    /** HVX does not divide, so a kernel refines a reciprocal in several steps. */
    private static final int UNITS_TO_DIVIDE = 16;

    /** A qfloat's zero is its smallest number, and a reduction may add that from each idle lane. */
    private static final int IDLE_LANES = 128;

    /** Each rounding may cost a leading bit, but most products win one back. */
    private static final int MOST_CREEP = 64;

    private final boolean isQfloat;
    private final double unit;
    private final double smallestNormal;
    private final double largest;

    /** For results of one format. Precision and range are the worse of its and the qfloat's. */
    ErrorArithmetic(LaneFormat format, Optional<LaneFormat> qfloat) {
        LaneFormat other = qfloat.orElse(format);
        this.isQfloat = qfloat.isPresent();
        this.unit = Math.max(format.unit(), other.unit());
        this.smallestNormal = Math.max(format.smallestNormal(), other.smallestNormal());
        this.largest = Math.min(format.largest(), other.largest());
    }

    /** The error of rounding a number this many times. */
    double units(double count, double value) {
        return count * unit * Math.max(Math.abs(value), smallestNormal);
    }

    /** The bound of an operand that is exact. A subnormal number, and zero, has the smallest normal one's exponent. */
    ErrorBound entering(double value) {
        double size = Math.max(Math.abs(value), smallestNormal);
        return checked(ErrorBound.around(size, isQfloat ? units(UNITS_TO_ENTER, size) : 0));
    }

    ErrorBound sum(ErrorBound a, ErrorBound b) {
        double magnitude = a.magnitude() + b.magnitude();
        // Over a whole sum this makes a step for each term but one, at the full magnitude.
        double rounded = a.terms() * b.magnitude() + b.terms() * a.magnitude();
        double creep = Math.max(0, Math.min(a.creep(), b.creep()) - 2);
        double error = a.error() + b.error() + units(UNITS_PER_STEP, rounded) + units(creep, magnitude);
        return checked(new ErrorBound(
                Math.max(error, idleLanes()),
                magnitude,
                Math.max(magnitude, Math.max(a.highest(), b.highest())),
                Math.min(a.lowest(), b.lowest()),
                isQfloat ? 2 : 1,
                a.terms() + b.terms()));
    }

    ErrorBound product(double left, ErrorBound a, double right, ErrorBound b) {
        double magnitude = a.magnitude() * b.magnitude();
        double highest = a.highest() * b.highest();
        double lowest = a.lowest() * b.lowest();
        double creep = a.creep() * b.creep();
        double inherited = Math.abs(left) * b.error() + Math.abs(right) * a.error() + a.error() * b.error();
        // Qfloat flushes to zero what lies below the normal numbers.
        double underflow = lowest < smallestNormal ? Math.min(magnitude, smallestNormal * highest) : 0;
        return checked(new ErrorBound(
                inherited + units(UNITS_PER_STEP - 1 + creep, magnitude) + underflow,
                magnitude,
                highest,
                lowest,
                isQfloat ? Math.min(2 * creep, MOST_CREEP) : 1,
                1));
    }

    ErrorBound quotient(double left, ErrorBound a, double right, ErrorBound b) {
        double size = Math.abs(right);
        if (2 * b.error() >= size) {
            return ErrorBound.NOT_FINITE;
        }
        double inherited = b.error() / size / (size - b.error());
        double own = units(isQfloat ? UNITS_TO_DIVIDE : UNITS_PER_STEP, 1 / size);
        return product(left, a, 1 / size, ErrorBound.around(1 / size, inherited + own));
    }

    /** The error that a sum may have from the lanes that hold zero. */
    private double idleLanes() {
        return isQfloat ? units(IDLE_LANES / 2.0, 0) : 0;
    }

    /** The bound, unless the number may have overflowed. */
    ErrorBound checked(ErrorBound bound) {
        double reach = Math.max(bound.highest(), bound.magnitude() * Math.min(bound.creep(), 2) + bound.error());
        return reach <= largest ? bound : ErrorBound.NOT_FINITE;
    }
}
