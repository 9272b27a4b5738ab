package hvx.codegen.divide;

import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;

/** One register of divisors, made ready to divide by. */
interface Divider {
    /** Divides one register. */
    Division.Results divide(LaneOps ops, Value dividend);

    /** Adds one to each quotient that is one too small. */
    static Division.Results corrected(LaneOps ops, Value quotient, Value remainder, Value divisor) {
        Value isDone = ops.isAbove(divisor, remainder);
        return new Division.Results(
                ops.addUnless(isDone, quotient, ops.splat(1)), ops.subUnless(isDone, remainder, divisor));
    }
}
