package hvx.sim.semantics;

import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds what an operation computes. A program pays for indexing only the half, scalar or vector, that it uses. */
public final class Meanings {
    private Meanings() {}

    /** The meaning of an operation of the instruction table, or of a register-only builtin: {@code V6_vaddh}. */
    public static Optional<Meaning> find(String operation) {
        return (operation.startsWith("V6_") ? VectorFamilies.INDEX : ScalarFamilies.INDEX).find(operation);
    }

    /** Every operation that has a meaning. */
    public static SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>(ScalarFamilies.INDEX.names());
        names.addAll(VectorFamilies.INDEX.names());
        return names;
    }

    private static final class ScalarFamilies {
        static final MeaningIndex INDEX = new MeaningIndex(
                ScalarArithmetic.class,
                ScalarBits.class,
                ScalarPredicates.class,
                ScalarShifts.class,
                ScalarMultiplies.class,
                ScalarPermutes.class,
                ScalarLanes.class,
                ScalarLaneMultiplies.class,
                ScalarComplex.class,
                ScalarFloats.class,
                ScalarConversions.class,
                ScalarFloatSteps.class,
                Cabac.class);
    }

    private static final class VectorFamilies {
        static final MeaningIndex INDEX = new MeaningIndex(
                VectorArithmetic.class,
                VectorLogic.class,
                VectorLookups.class,
                VectorMultiplies.class,
                VectorPermutes.class,
                VectorReductions.class,
                VectorShifts.class,
                VectorFloats.class,
                VectorQfloats.class);
    }
}
