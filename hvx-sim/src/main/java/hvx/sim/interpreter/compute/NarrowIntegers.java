package hvx.sim.interpreter.compute;

import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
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
        return Optional.ofNullable(integers.meaning(node)).map(meaning -> integers.lanewise(node, meaning));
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

    private @Nullable LongBinaryOperator meaning(CellOperation node) {
        return switch (node.opcode()) {
            case ADD -> (a, b) -> wrapping(a + b, signed(a) + signed(b));
            case SUB -> (a, b) -> wrapping(a - b, signed(a) - signed(b));
            case MUL -> (a, b) -> wrapping(a * b, signed(a) * signed(b));
            case SHL -> (a, b) -> b < width ? wrapping(a << b, signed(a) << b) : POISON;
            case LSHR -> this::shiftRight;
            case ASHR -> (a, b) -> shiftRight(signed(a), b);
            default -> meaning(node.intrinsic());
        };
    }

    private @Nullable LongBinaryOperator meaning(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case UMIN -> Math::min;
            case UMAX -> Math::max;
            case SMIN -> (a, b) -> Math.min(signed(a), signed(b));
            case SMAX -> (a, b) -> Math.max(signed(a), signed(b));
            case UADD_SAT -> (a, b) -> Math.min(a + b, mask);
            case USUB_SAT -> (a, b) -> Math.max(a - b, 0);
            case SADD_SAT -> (a, b) -> saturate(signed(a) + signed(b));
            case SSUB_SAT -> (a, b) -> saturate(signed(a) - signed(b));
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
