package hvx.sim.interpreter.compute;

import hvx.core.ir.Flag;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The commonest of {@link ExactIntegers}' operations on lanes of up to 32 bits, whose exact results fit a long. */
public final class NarrowIntegers {
    /** No exact result is this. */
    private static final long POISON = Long.MIN_VALUE;

    private final int width;
    private final long mask;
    private final boolean noUnsignedWrap;
    private final boolean noSignedWrap;
    private final boolean exact;

    private NarrowIntegers(CellOperation node) {
        this.width = node.result().width();
        this.mask = WordLayout.lowBits(width);
        this.noUnsignedWrap = node.has(Flag.NUW);
        this.noSignedWrap = node.has(Flag.NSW);
        this.exact = node.has(Flag.EXACT);
    }

    public static Optional<Runnable> decode(CellOperation node) {
        if (node.result().width() > Integer.SIZE) {
            return Optional.empty();
        }
        NarrowIntegers integers = new NarrowIntegers(node);
        return Optional.ofNullable(integers.meaning(node.name())).map(meaning -> integers.lanewise(node, meaning));
    }

    private Runnable lanewise(CellOperation node, LongBinaryOperator meaning) {
        Cell result = node.result();
        Cell a = node.operand(0);
        Cell b = node.operand(1);
        return () -> {
            for (int lane = 0; lane < result.words.length; lane++) {
                long value = meaning.applyAsLong(a.words[lane], b.words[lane]);
                result.set(lane, value & mask, value == POISON || Marks.anyPoison(a.marks[lane] | b.marks[lane]));
            }
        };
    }

    private @Nullable LongBinaryOperator meaning(String name) {
        return switch (name) {
            case "add" -> (a, b) -> wrapping(a + b, signed(a) + signed(b));
            case "sub" -> (a, b) -> wrapping(a - b, signed(a) - signed(b));
            case "mul" -> (a, b) -> wrapping(a * b, signed(a) * signed(b));
            case "shl" -> (a, b) -> b < width ? wrapping(a << b, signed(a) << b) : POISON;
            case "lshr" -> this::shiftRight;
            case "ashr" -> (a, b) -> shiftRight(signed(a), b);
            case "umin" -> Math::min;
            case "umax" -> Math::max;
            case "smin" -> (a, b) -> Math.min(signed(a), signed(b));
            case "smax" -> (a, b) -> Math.max(signed(a), signed(b));
            case "uadd.sat" -> (a, b) -> Math.min(a + b, mask);
            case "usub.sat" -> (a, b) -> Math.max(a - b, 0);
            case "sadd.sat" -> (a, b) -> saturate(signed(a) + signed(b));
            case "ssub.sat" -> (a, b) -> saturate(signed(a) - signed(b));
            default -> null;
        };
    }

    private long wrapping(long unsigned, long signed) {
        boolean overflows = (noUnsignedWrap && unsigned >>> width != 0) || (noSignedWrap && signed(signed) != signed);
        return overflows ? POISON : unsigned;
    }

    private long shiftRight(long value, long count) {
        return count >= width || (exact && value >> count << count != value) ? POISON : value >> count;
    }

    private long saturate(long value) {
        return Math.max(~(mask >> 1), Math.min(value, mask >> 1));
    }

    private long signed(long value) {
        return WordLayout.signExtend(value, width);
    }
}
