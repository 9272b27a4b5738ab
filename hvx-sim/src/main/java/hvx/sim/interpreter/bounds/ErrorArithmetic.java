package hvx.sim.interpreter.bounds;

import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.QfloatHistory;
import java.util.Optional;

/**
 * The error bounds of sums, products and quotients that the other side may have put in any order, and may have computed
 * in qfloat. Errors are counted in units: a unit is the format's precision times the magnitude. See docs/guide/verify.md.
 */
final class ErrorArithmetic {
    /** One unit for the other side's rounding, and a half each for its conversion and for the interpreter's own. */
    private static final int UNITS_PER_STEP = 2;

    /** A kernel may add zero to a float to make it a qfloat, and convert it back. */
    private static final int UNITS_TO_ENTER = 3;

    /** HVX has no quotients or functions, so kernels approximate them: to this share, or to some units if that is more. */
    private static final double APPROXIMATION = 0x1p-15;

    private static final int UNITS_TO_APPROXIMATE = 16;

    /** A qfloat's zero is its smallest number, and a reduction may add that from each idle lane. */
    private static final int IDLE_LANES = 128;

    private final boolean isQfloat;
    private final double unit;
    private final double ownUnit;
    private final double mostSums;
    /** How many times too large a qfloat's exponent may be after one rounding, which can cost it a leading bit. */
    private final double creep;

    private final double smallestNormal;
    private final double largest;

    /** For results of one format. Precision and range are the worse of its and the qfloat's. */
    ErrorArithmetic(LaneFormat format, Optional<QfloatHistory> qfloat) {
        LaneFormat other = qfloat.map(QfloatHistory::format).orElse(format);
        this.isQfloat = qfloat.isPresent();
        this.unit = Math.max(format.unit(), other.unit());
        this.ownUnit = format.unit();
        this.mostSums = (double) qfloat.map(QfloatHistory::sums).orElse(0L);
        this.creep = qfloat.filter(QfloatHistory::hasQfloatFactors).isPresent() ? 2 : 1;
        this.smallestNormal = Math.max(format.smallestNormal(), other.smallestNormal());
        this.largest = Math.min(format.largest(), other.largest());
    }

    /** The error of rounding a number this many times. */
    double units(double count, double value) {
        return count * unit * Math.max(Math.abs(value), smallestNormal);
    }

    double unitsToApproximate() {
        return Math.max(UNITS_TO_APPROXIMATE, APPROXIMATION / unit);
    }

    /** The bound of an operand that is exact. A subnormal number, and zero, has the smallest normal one's exponent. */
    ErrorBound entering(double value) {
        double size = Math.max(Math.abs(value), smallestNormal);
        double error = isQfloat ? units(UNITS_TO_ENTER, size) : 0;
        return checked(new ErrorBound(error, size, Math.max(1, size), Math.min(1, size), creep, 1));
    }

    ErrorBound sum(ErrorBound a, ErrorBound b) {
        double magnitude = a.magnitude() + b.magnitude();
        double terms = a.terms() + b.terms();
        double rounding = ofSum(terms, magnitude) - ofSum(a.terms(), a.magnitude()) - ofSum(b.terms(), b.magnitude());
        double crept = Math.max(0, Math.min(a.creep(), b.creep()) - 2);
        return checked(new ErrorBound(
                Math.max(a.error() + b.error() + rounding + units(crept, magnitude), idleLanes()),
                magnitude,
                Math.max(magnitude, Math.max(a.highest(), b.highest())),
                Math.min(a.lowest(), b.lowest()),
                creep,
                terms));
    }

    /** What a whole sum loses in any order: on both sides in its own format, and in qfloat as often as that was used. */
    private double ofSum(double terms, double magnitude) {
        return (terms - 1) * ownUnit * magnitude + units(UNITS_PER_STEP * Math.min(terms - 1, mostSums), magnitude);
    }

    ErrorBound product(double left, ErrorBound a, double right, ErrorBound b) {
        double magnitude = a.magnitude() * b.magnitude();
        double highest = a.highest() * b.highest();
        double lowest = a.lowest() * b.lowest();
        double crept = a.creep() * b.creep();
        double inherited = Math.abs(left) * b.error() + Math.abs(right) * a.error() + a.error() * b.error();
        // Qfloat flushes to zero what lies below the normal numbers.
        double underflow = lowest < smallestNormal ? Math.min(magnitude, smallestNormal * highest) : 0;
        return checked(new ErrorBound(
                inherited + units(UNITS_PER_STEP - 1 + crept, magnitude) + underflow,
                magnitude,
                highest,
                lowest,
                // Most products win back a leading bit, so no more than about half of them go.
                Math.min(creep * crept, 2 / Math.sqrt(unit)),
                1));
    }

    ErrorBound quotient(double left, ErrorBound a, double right, ErrorBound b) {
        double size = Math.abs(right);
        if (2 * b.error() >= size) {
            return ErrorBound.NOT_FINITE;
        }
        double inherited = b.error() / size / (size - b.error());
        double own = units(isQfloat ? unitsToApproximate() : UNITS_PER_STEP, 1 / size);
        return product(left, a, 1 / size, ErrorBound.around(1 / size, inherited + own));
    }

    /** The error that a sum may have from the lanes that hold zero. */
    private double idleLanes() {
        return isQfloat ? units(IDLE_LANES / 2.0, 0) : 0;
    }

    /** The bound, unless the number may have overflowed. */
    ErrorBound checked(ErrorBound bound) {
        double reach = Math.max(
                bound.highest(), bound.magnitude() * Math.max(bound.creep(), isQfloat ? 2 : 1) + bound.error());
        return reach <= largest ? bound : ErrorBound.NOT_FINITE;
    }
}
