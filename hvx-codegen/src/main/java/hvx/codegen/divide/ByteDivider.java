package hvx.codegen.divide;

import hvx.codegen.emit.ByteTable;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/** Divides unsigned bytes: looks up 256/d, multiplies, and corrects a quotient that is at most one too small. */
record ByteDivider(Value divisor, Value reciprocal) implements Divider {
    /** The entries of the divisors from 64 to 127, one for each two. From 128 on, an estimate of zero will do. */
    private static final int PAIRS_SEGMENT = 3;

    static ByteDivider prepare(LaneOps ops, Value divisor, Division.Magnitudes bounds) {
        ByteTable table = new ByteTable(ops.hvx(), ByteDivider::entry);
        Value reciprocal = table.lookUp(divisor, 0);
        if (bounds.greatestDivisor() >= ByteTable.SEGMENT) {
            reciprocal = table.lookUpInto(reciprocal, divisor, 1);
        }
        if (bounds.greatestDivisor() >= 2 * ByteTable.SEGMENT) {
            reciprocal = table.lookUpInto(
                    reciprocal, ops.hvx().op(HexagonOp.V6_vavgub, divisor, ops.splat(128)), PAIRS_SEGMENT);
        }
        return new ByteDivider(divisor, reciprocal);
    }

    private static int entry(int index) {
        int divisor = index / ByteTable.SEGMENT == PAIRS_SEGMENT ? 2 * index - 128 + 1 : index;
        return divisor <= 1 ? 255 : 256 / divisor;
    }

    @Override
    public Division.Results divide(LaneOps ops, Value dividend) {
        Value quotient = ops.mulHighUnsigned(dividend, reciprocal);
        return Divider.corrected(ops, quotient, ops.sub(dividend, ops.mulLow(quotient, divisor)), divisor);
    }
}
