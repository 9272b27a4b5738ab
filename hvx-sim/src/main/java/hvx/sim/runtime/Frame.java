package hvx.sim.runtime;

/** The arguments of one call, taken in order. */
public interface Frame {
    int word();

    /** The next argument of 64 bits. */
    long pair();

    /** Says that the remaining arguments are the unnamed ones of a variadic function. */
    default void beginUnnamed() {}

    default float single() {
        return Float.intBitsToFloat(word());
    }

    default double real() {
        return Double.longBitsToDouble(pair());
    }
}
