package hvx.sim.interpreter.value;

/**
 * How far another right computation of a number may end from the interpreter's: a running error bound, as in Higham,
 * <i>Accuracy and Stability of Numerical Algorithms</i>, section 3.3. The other parts let the bound of a later
 * operation hold in whatever order the other side adds and multiplies.
 *
 * @param magnitude the value, had no terms cancelled; qfloat is not renormalised, so it rounds at this size
 * @param highest what the largest product of some of the factors could be, and at least one
 * @param lowest what the smallest could be, and at most one
 * @param creep how many times the magnitude a qfloat's exponent may have grown to by rounding
 * @param terms how many numbers it is the sum of
 */
public record ErrorBound(double error, double magnitude, double highest, double lowest, double creep, double terms) {
    /** Of a number that comes from an infinity or a NaN, or may have overflowed. */
    public static final ErrorBound NOT_FINITE = around(0, Double.POSITIVE_INFINITY);

    /** Of a number that may be anything, because rounding decided a comparison or some bits behind it. */
    public static final ErrorBound OPEN = around(0, Double.NaN);

    /** For a number whose terms and factors are not known. */
    public static ErrorBound around(double value, double error) {
        double size = Math.abs(value);
        return new ErrorBound(error, size, Math.max(1, size), Math.min(1, size), 1, 1);
    }

    public static double distance(double one, double other) {
        if (Double.isNaN(one) || Double.isNaN(other)) {
            return Double.isNaN(one) == Double.isNaN(other) ? 0 : Double.POSITIVE_INFINITY;
        }
        return one == other ? 0 : Math.abs(one - other);
    }

    public boolean isOpen() {
        return Double.isNaN(error);
    }

    public boolean isNotFinite() {
        return Double.isInfinite(error);
    }

    public ErrorBound withError(double other) {
        return new ErrorBound(other, magnitude, highest, lowest, creep, terms);
    }
}
