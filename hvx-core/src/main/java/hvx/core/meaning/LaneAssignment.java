package hvx.core.meaning;

import java.util.IdentityHashMap;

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
}
