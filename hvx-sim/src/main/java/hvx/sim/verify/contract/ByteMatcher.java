package hvx.sim.verify.contract;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.verify.trial.Wording;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * Compares the candidate's bytes with the input's, and counts what it compared. The input's poison matches anything. All
 * else is exact, unless there is a {@link Tolerance}.
 */
public final class ByteMatcher {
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

        /** Both values of the lane that holds the byte, where the lane has this type and starts so many bytes before. */
        String bothValues(Type lane, MarkedBytes expected, MarkedBytes actual, int intoLane) {
            if (allowed.isEmpty()) {
                return bothValues(lane, expected, actual, index, intoLane);
            }
            return bothValues(lane, expected, actual, index, into)
                    + String.format(Locale.ROOT, "; rounding allows a difference of %.2g", allowed.getAsDouble());
        }

        private static String bothValues(Type lane, MarkedBytes expected, MarkedBytes actual, int index, int into) {
            int size = (int) Layout.storeSize(lane);
            int start = index - into;
            if (size > Long.BYTES || start < 0 || start + size > expected.size()) {
                return bothValues(Type.I8, expected, actual, index, 0);
            }
            return "the input has " + withBits(lane, expected.slice(start, size)) + ", the candidate "
                    + (Marks.isPoison(actual.marks()[index]) ? "poison" : withBits(lane, actual.slice(start, size)));
        }

        private static String withBits(Type lane, MarkedBytes value) {
            String bits = ("0x%0" + 2 * value.size() + "x").formatted(value.number(0, value.size()));
            return lane instanceof Type.Floating ? Wording.value(lane, value) + " (" + bits + ")" : bits;
        }
    }

    final Optional<Tolerance> tolerance;

    private long compared;

    public ByteMatcher(Optional<Tolerance> tolerance) {
        this.tolerance = tolerance;
    }

    /** The bytes and events compared so far. */
    public long compared() {
        return compared;
    }

    void countEvent() {
        compared++;
    }

    public ToleranceReport tolerated() {
        return tolerance.map(Tolerance::tolerated).orElse(ToleranceReport.NONE);
    }

    /**
     * Finds the first byte that differs.
     *
     * @param counterpart finds what is expected in a run with error bounds
     */
    Optional<Mismatch> mismatch(
            MarkedBytes expected, MarkedBytes actual, Function<BoundedRuns.Run, MarkedBytes> counterpart) {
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

    private static boolean isPlain(MarkedBytes contents) {
        return Arrays.equals(contents.marks(), new byte[contents.size()]);
    }
}
