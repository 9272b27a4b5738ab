package hvx.sim.runtime;

import java.util.List;
import java.util.function.Supplier;

/** The arguments of one call, taken in order. */
public interface RoutineFrame {
    int word();

    /** The next argument of 64 bits. */
    long pair();

    /** Says that the remaining arguments are the unnamed ones of a variadic function. */
    default void beginUnnamed() {}

    /** The same, from a routine that can tell the size of each in bytes. */
    default void beginUnnamed(Supplier<List<Integer>> sizes) {
        beginUnnamed();
    }

    default float single() {
        return Float.intBitsToFloat(word());
    }

    default double real() {
        return Double.longBitsToDouble(pair());
    }
}
