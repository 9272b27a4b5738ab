package hvx.core.meaning;

import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Gives each lane of a result the low bits of a value.
 *
 * @param overflow sets the sticky overflow bit if it is not zero for some lane
 */
public record LaneAssignment(OperandPart target, IntType type, LaneExpr value, LaneExpr overflow) {
    public int lanes() {
        return target.bits() / type.bits();
    }

    /** The value of some of the lanes, in terms of a new lane number that counts only those. */
    public LaneExpr valueOf(LaneExpr.Index lanes) {
        return LaneExprs.substitute(value, lanes, new IdentityHashMap<>());
    }

    /** One lane out of every {@code period}. */
    public LaneExpr.Index every(int period, int first) {
        return new LaneExpr.Index(period, first, lanes() / period);
    }

    public boolean mayOverflow() {
        return overflow.range().bits() > 0;
    }

    /** Holds the value of every lane, given the range of each read and that of its index. */
    public Interval range(BiFunction<LaneExpr.Read, Interval, Interval> reads) {
        return IntStream.range(0, lanes())
                .mapToObj(lane -> range(value, lane, reads, new IdentityHashMap<>()))
                .reduce(Interval::union)
                .orElseThrow();
    }

    private static Interval range(
            LaneExpr expr,
            int lane,
            BiFunction<LaneExpr.Read, Interval, Interval> reads,
            IdentityHashMap<LaneExpr, Interval> known) {
        Interval range = known.get(expr);
        if (range == null) {
            List<Interval> operands = expr.operands().stream()
                    .map(each -> range(each, lane, reads, known))
                    .toList();
            if (expr instanceof LaneExpr.Apply apply) {
                range = apply.operator().range(operands);
            } else if (expr instanceof LaneExpr.Index index) {
                range = Interval.of(BigInteger.valueOf((long) index.scale() * lane + index.offset()));
            } else {
                range = expr instanceof LaneExpr.Read read ? reads.apply(read, operands.get(0)) : expr.range();
            }
            known.put(expr, range);
        }
        return range;
    }
}
