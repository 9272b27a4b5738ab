package hvx.core.meaning;

import hvx.core.meaning.LaneExpr.Constant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the text can index: one row of lanes, or two of a length that count as one.
 *
 * @param parts the lower first
 * @param type absent if neither the syntax nor the text has given one
 * @param isDealt whether the lower part has the even lanes and the upper the odd, rather than the first and the last
 */
record LaneView(List<OperandPart> parts, @Nullable IntType type, boolean isDealt) {
    /** The view that a word after a dot makes of this one. */
    LaneView with(String suffix) {
        IntType named = IntType.named(suffix).orElse(null);
        if (named != null) {
            return new LaneView(parts, named, isDealt);
        } else if (parts.size() == 2 && (suffix.equals("lo") || suffix.equals("hi"))) {
            return new LaneView(List.of(parts.get(suffix.equals("lo") ? 0 : 1)), type, false);
        } else if (parts.size() == 2 && suffix.equals("dealt")) {
            return new LaneView(parts, type, true);
        }
        throw new IllegalArgumentException("this operand has no ." + suffix);
    }

    IntType typeOr(IntType otherwise) {
        return type != null ? type : otherwise;
    }

    LaneExpr read(IntType lane, LaneExpr index) {
        if (parts.size() == 1) {
            return LaneExprs.read(parts.get(0), lane, index);
        }
        Constant partBit = Constant.of(isDealt ? 1 : parts.get(0).bits() / lane.bits());
        LaneExpr within = isDealt ? LaneExprs.apply(LaneOperator.SHIFT_RIGHT, index, partBit) : index;
        return LaneExprs.apply(
                LaneOperator.SELECT,
                LaneExprs.apply(LaneOperator.AND, index, partBit),
                LaneExprs.read(parts.get(1), lane, within),
                LaneExprs.read(parts.get(0), lane, within));
    }

    /** The number in this view of each lane of one part. */
    LaneExpr laneNumber(int part, IntType lane) {
        int count = parts.get(part).bits() / lane.bits();
        return isDealt ? LaneExprs.index(2, part, count) : LaneExprs.index(1, part * count, count);
    }
}
