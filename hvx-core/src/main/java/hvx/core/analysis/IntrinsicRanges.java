package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.IntType;
import hvx.core.meaning.Interval;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.OperandPart;
import hvx.core.timing.Demand;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The bounds of the lanes that HVX's multipliers make, from their meanings and their constant arguments. */
final class IntrinsicRanges {
    /** So many accumulating instructions are followed back. */
    private static final int DEEPEST = 12;

    private IntrinsicRanges() {}

    /** Each lane of this width is the low bits of some number of the interval. */
    static Optional<Interval> of(Value register, int laneBits) {
        return of(register, 0, laneBits, DEEPEST);
    }

    private static Optional<Interval> of(Value vector, int half, int laneBits, int depth) {
        if (!(vector instanceof Instruction call) || !call.callsHvx() || depth == 0) {
            return Optional.empty();
        } else if (call.calls(HexagonOp.V6_lo) || call.calls(HexagonOp.V6_hi)) {
            return of(call.operand(0), call.calls(HexagonOp.V6_hi) ? 1 : 0, laneBits, depth - 1);
        }
        return call.hexagonOp()
                .filter(op -> Demand.of(op.unit()).multiplies() > 0)
                .flatMap(op -> op.meaning(call.callee().orElseThrow().intrinsicVectorBytes()))
                .filter(meaning ->
                        meaning.arguments().size() == call.arguments().size()
                                && half < meaning.assignments().size())
                .map(meaning -> meaning.assignments().get(half))
                .filter(lanes -> lanes.type().bits() == laneBits)
                .map(lanes -> {
                    Map<Map.Entry<OperandPart, IntType>, Interval> vectors = new HashMap<>();
                    Interval range = lanes.range((read, index) -> {
                        Value argument = call.operand(read.source().position());
                        return argument instanceof Constant.Int word
                                ? read.rangeIn(BigInteger.valueOf(word.value()), index)
                                : vectors.computeIfAbsent(
                                        Map.entry(read.source(), read.type()), absent -> of(argument, read, depth - 1));
                    });
                    return new Interval(range.min(), range.max());
                });
    }

    private static Interval of(Value argument, LaneExpr.Read read, int depth) {
        Interval all = new Interval(read.range().min(), read.range().max());
        Interval found = of(argument, read.source().half(), read.type().bits(), depth)
                .map(exact -> exact.wrapped(all))
                .orElse(all);
        return new Interval(found.min(), found.max());
    }
}
