package hvx.codegen.emit;

import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * Estimates by Newton's iteration on halfwords that hold fractions of 15 bits, which need only the cheapest multiply.
 * The constants were found by search, and lean so as to balance the first round's error. The tests try every input.
 */
public final class Estimates {
    /** How far below the true value a reciprocal may lie, as a share of it, after one round and after two. */
    public static final double ROUGH_ERROR = 0.007_48;

    public static final double FINE_ERROR = 0.000_223;

    private static final int RECIPROCAL_INTERCEPT = 47_750;
    private static final int ONE_LEANING_UP = 32_830;
    private static final int ONE_LEANING_DOWN = 32_766;

    private static final int ROOT_INTERCEPT = 34_950;
    private static final int ROOT_SLOPE = 20_000;
    private static final int THREE_QUARTERS = 24_576;
    private static final int THREE_QUARTERS_LEANING_UP = 24_660;

    private Estimates() {}

    /** For x from 1/2 up to 1, an estimate of 1/2x that is not too great whatever bits were cut from x. */
    public static Value reciprocal(LaneOps ops, Value x, boolean fine) {
        LaneOps halves = ops.withLanesOf(Short.SIZE);
        Value y = halves.sub(RECIPROCAL_INTERCEPT, x);
        if (fine) {
            y = improved(halves, y, ONE_LEANING_UP, halves.mulFractions(x, y));
        }
        return improved(halves, y, ONE_LEANING_DOWN, halves.mulFractions(x, y));
    }

    /** For x from 1/4 up to 1, an estimate of 1/(2 sqrt x). */
    public static Value reciprocalRoot(LaneOps ops, Value x) {
        LaneOps halves = ops.withLanesOf(Short.SIZE);
        Value y = halves.sub(ROOT_INTERCEPT, halves.mulFractions(x, halves.splat(ROOT_SLOPE)));
        for (int goal : new int[] {THREE_QUARTERS_LEANING_UP, THREE_QUARTERS}) {
            y = improved(halves, y, goal, halves.mulFractions(halves.mulFractions(x, y), y));
        }
        return y;
    }

    /** 2y(goal - product) */
    private static Value improved(LaneOps halves, Value y, int goal, Value product) {
        Value half = halves.mulFractions(y, halves.sub(goal, product));
        return halves.hvx().op(HexagonOp.V6_vaddhsat, half, half);
    }
}
