package hvx.codegen.sums;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** The instruction that adds four products of bytes in each word. Of mixed signs, it takes the unsigned bytes first. */
record ByteDot(HexagonOp op, boolean swaps) {
    /** Empty unless each side is all signed bytes, or all unsigned. */
    static Optional<ByteDot> of(ListIterable<Multiplicand> lefts, ListIterable<Multiplicand> rights) {
        return isSigned(lefts).flatMap(left -> isSigned(rights)
                .map(right -> new ByteDot(
                        left && right
                                ? HexagonOp.V6_vrmpybv
                                : left || right ? HexagonOp.V6_vrmpybusv : HexagonOp.V6_vrmpyubv,
                        left && !right)));
    }

    Value emit(@Nullable Value sum, Value left, Value right, HvxOps hvx) {
        Value first = swaps ? right : left;
        Value second = swaps ? left : right;
        return sum == null
                ? hvx.op(op, first, second)
                : hvx.op(op.accumulating().orElseThrow(), sum, first, second);
    }

    private static Optional<Boolean> isSigned(ListIterable<Multiplicand> side) {
        return Stream.of(false, true)
                .filter(signed -> side.allSatisfy(each -> each.is(Byte.SIZE, signed)))
                .findFirst();
    }
}
