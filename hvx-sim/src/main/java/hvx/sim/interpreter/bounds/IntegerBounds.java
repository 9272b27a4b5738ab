package hvx.sim.interpreter.bounds;

import hvx.core.ir.Opcode;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.ErrorBound;
import hvx.sim.interpreter.value.LaneFormat;
import hvx.sim.interpreter.value.Marks;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries error bounds through the integer operations that finish a float's work: offsets, clamps and resizing of a
 * rounded float, and masks that keep a float or change its sign.
 */
public final class IntegerBounds {
    private static final int SIGN = 0x80;

    private IntegerBounds() {}

    /** For any operation on integers. Those that have no rule here leave poison. */
    public static Runnable after(CellOperation node, Runnable step) {
        if (node.rounding() == null) {
            return step;
        }
        return switch (node.opcode()) {
            case AND, OR, XOR -> masking(node, node.opcode() == Opcode.AND, step);
            case ADD, SUB, TRUNC -> summing(node, Optional.empty(), step);
            case SEXT, ZEXT -> summing(node, Optional.of(node.opcode() == Opcode.SEXT), step);
            default ->
                switch (node.intrinsic()) {
                    case SMIN, SMAX, SADD_SAT, SSUB_SAT -> summing(node, Optional.of(true), step);
                    case UMIN, UMAX, UADD_SAT, USUB_SAT -> summing(node, Optional.of(false), step);
                    default -> step;
                };
        };
    }

    /** The bound of an integer that is read as signed or as unsigned, which holds only if it cannot wrap. */
    static @Nullable ErrorBound unwrapped(BoundedLanes lanes, int lane, boolean isSigned) {
        ErrorBound bound = lanes.bound(lane);
        if (bound == null || !Double.isFinite(bound.error())) {
            return bound;
        }
        double range = Math.scalb(1.0, Byte.SIZE * lanes.format.bytes());
        double fromLowest = isSigned ? lanes.value(lane) + range / 2 : (double) lanes.bits(lane);
        return fromLowest >= bound.error() && fromLowest + bound.error() < range ? bound : ErrorBound.OPEN;
    }

    /** For a bitwise operation of two operands. */
    static Runnable masking(CellOperation node, boolean isAnd, Runnable step) {
        Cell result = node.result();
        return () -> {
            step.run();
            for (int word = 0; word < result.words.length; word++) {
                if (Marks.anyPoison(result.marks[word])) {
                    keepUnmasked(result, node.operand(0), node.operand(1), word, isAnd);
                    keepUnmasked(result, node.operand(1), node.operand(0), word, isAnd);
                }
            }
        };
    }

    private static void keepUnmasked(Cell result, Cell from, Cell mask, int word, boolean isAnd) {
        for (int shift = 0; shift < Math.min(Long.SIZE, result.width()); shift += Byte.SIZE) {
            byte mark = (byte) (from.marks[word] >>> shift);
            LaneFormat format = Marks.format(mark).orElse(null);
            if (format == null || !Marks.isPoison(mark) || Marks.isPoison((byte) (mask.marks[word] >>> shift))) {
                continue;
            }
            int changed = (int) (mask.words[word] >>> shift ^ (isAnd ? -1 : 0)) & 0xff;
            boolean holdsSign = format.isIeee() && Marks.place(mark) == format.bytes() - 1;
            if (changed == 0 || (changed == SIGN && holdsSign)) {
                int at = word * Long.BYTES + shift / Byte.SIZE;
                result.marks[word] |= Byte.toUnsignedLong(mark) << shift;
                result.bounds()[at] = from.bounds()[at];
            } else if (isAnd && changed == 0xff) {
                result.marks[word] &= ~(0xffL << shift);
            }
        }
    }

    /** The result moves no further than its operands do together. */
    private static Runnable summing(CellOperation node, Optional<Boolean> isSigned, Runnable step) {
        BoundedLanes result = BoundedLanes.of(node.result()).orElse(null);
        List<BoundedLanes> operands = node.operands().stream()
                .flatMap(each -> BoundedLanes.of(each).stream())
                .toList();
        if (result == null || operands.size() < node.operands().size()) {
            return step;
        }
        return () -> {
            step.run();
            for (int lane = 0; lane < result.count(); lane++) {
                double error = 0;
                for (BoundedLanes operand : operands) {
                    ErrorBound bound =
                            isSigned.isPresent() ? unwrapped(operand, lane, isSigned.get()) : operand.bound(lane);
                    error += bound == null ? 0 : bound.error();
                }
                // A float that is read as an integer is open, but the bytes that a truncation keeps may be one.
                if (error > 0) {
                    result.setBound(lane, ErrorBound.around(result.value(lane), error));
                }
            }
        };
    }
}
