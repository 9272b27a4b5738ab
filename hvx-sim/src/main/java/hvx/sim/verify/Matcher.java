package hvx.sim.verify;

import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.LaneFormat;
import hvx.sim.interpreter.Marks;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * Compares the candidate's bytes with the input's, and counts what it compared. The input's poison matches anything. All
 * else is exact, unless there is a {@link Tolerance}.
 */
final class Matcher {
    /**
     * A byte that differs.
     *
     * @param format that of the number which it belongs to, if that was given room
     * @param into how many bytes of that number come before it
     * @param allowed the room
     */
    record Mismatch(int index, Optional<LaneFormat> format, int into, OptionalDouble allowed) {
        static Mismatch at(int index) {
            return new Mismatch(index, Optional.empty(), 0, OptionalDouble.empty());
        }
    }

    final Optional<Tolerance> tolerance;

    private long compared;

    Matcher(Optional<Tolerance> tolerance) {
        this.tolerance = tolerance;
    }

    /** The bytes and events compared so far. */
    long compared() {
        return compared;
    }

    void countEvent() {
        compared++;
    }

    Leniency leniency() {
        return tolerance.map(Tolerance::leniency).orElse(Leniency.NONE);
    }

    /**
     * Finds the first byte that differs.
     *
     * @param counterpart finds what is expected in a run with error bounds
     */
    Optional<Mismatch> mismatch(Contents expected, Contents actual, Function<BoundedRuns.Run, Contents> counterpart) {
        if (isPlain(expected) && isPlain(actual) && Arrays.equals(expected.bytes(), actual.bytes())) {
            compared += expected.size();
            return Optional.empty();
        }
        for (int index = 0; index < expected.size(); index++) {
            if (Marks.isPoison(expected.marks()[index])) {
                continue;
            }
            compared++;
            if (Marks.isPoison(actual.marks()[index]) || expected.bytes()[index] != actual.bytes()[index]) {
                return tolerance.isPresent()
                        ? tolerance.get().mismatch(expected, actual, counterpart)
                        : Optional.of(Mismatch.at(index));
            }
        }
        return Optional.empty();
    }

    private static boolean isPlain(Contents contents) {
        return Arrays.equals(contents.marks(), new byte[contents.size()]);
    }
}
