package hvx.sim.verify;

import hvx.core.ir.Type;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.FloatBits;
import hvx.sim.interpreter.Marks;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Compares the candidate's bytes with the input's, and counts what it compared. The input's poison matches anything, and
 * its inexact floats match within the tolerance. All else is exact.
 */
final class Matcher {
    private static final double DEFAULT_TOLERANCE = 1e-3;
    private static final double DEFAULT_TOLERANCE_OF_16_BITS = 5e-2;

    private final OptionalDouble tolerance;
    private final Set<Type.Floating> inexactTypes = EnumSet.noneOf(Type.Floating.class);
    private long compared;

    Matcher(OptionalDouble tolerance) {
        this.tolerance = tolerance;
    }

    /** The bytes and events compared so far. */
    long compared() {
        return compared;
    }

    void countEvent() {
        compared++;
    }

    /** One sentence for each type that was compared loosely. */
    List<String> tolerancesUsed() {
        return inexactTypes.stream()
                .map(type -> "%s results whose rounding is not fixed were compared within %s"
                        .formatted(
                                type,
                                BigDecimal.valueOf(toleranceOf(type))
                                        .stripTrailingZeros()
                                        .toPlainString()))
                .toList();
    }

    /** The first byte that differs, or -1. */
    int mismatch(Contents expected, Contents actual) {
        if (isPlain(expected) && isPlain(actual) && Arrays.equals(expected.bytes(), actual.bytes())) {
            compared += expected.size();
            return -1;
        }
        for (int index = 0; index < expected.size(); index++) {
            byte mark = expected.marks()[index];
            if (Marks.isPoison(mark)) {
                continue;
            }
            compared++;
            boolean equal = expected.bytes()[index] == actual.bytes()[index];
            boolean close = mark != 0 && isClose(expected, actual, index, equal);
            if (Marks.isPoison(actual.marks()[index]) || !(equal || close)) {
                return index;
            }
        }
        return -1;
    }

    private static boolean isPlain(Contents contents) {
        return Arrays.equals(contents.marks(), new byte[contents.size()]);
    }

    private boolean isClose(Contents expected, Contents actual, int index, boolean equal) {
        Optional<Type.Floating> marked = Marks.inexactType(expected.marks()[index]);
        marked.ifPresent(inexactTypes::add);
        if (equal || marked.isEmpty()) {
            return equal;
        }
        Type.Floating type = marked.get();
        int size = type.bits() / 8;
        int start = index - Marks.place(expected.marks()[index]);
        if (start < 0 || start + size > expected.size()) {
            // A store has cut the float, and no tolerance can be put on a piece of one.
            return toleranceOf(type) > 0;
        }
        double wanted = FloatBits.decode(type, expected.number(start, size));
        double found = FloatBits.decode(type, actual.number(start, size));
        return (Double.isNaN(wanted) && Double.isNaN(found))
                || (Double.isFinite(wanted)
                        && Math.abs(wanted - found) <= toleranceOf(type) * Math.max(1, Math.abs(wanted)));
    }

    private double toleranceOf(Type.Floating type) {
        return tolerance.orElse(type.bits() == 16 ? DEFAULT_TOLERANCE_OF_16_BITS : DEFAULT_TOLERANCE);
    }
}
