package hvx.core.meaning;

import java.math.BigInteger;
import java.util.List;

/**
 * The value of one lane of a result, as an exact integer. Each node knows its range, and so the width in which a
 * machine or a solver must compute it. Nodes may be shared.
 */
public sealed interface LaneExpr {
    Interval range();

    /** The expressions directly within this one. */
    default List<LaneExpr> operands() {
        return List.of();
    }

    record Constant(BigInteger value) implements LaneExpr {
        public static Constant of(long value) {
            return new Constant(BigInteger.valueOf(value));
        }

        @Override
        public Interval range() {
            return new Interval(value, value);
        }
    }

    /** {@code scale * i + offset}, where {@code i}, which is below {@code count}, numbers the lane being computed. */
    record Index(int scale, int offset, int count) implements LaneExpr {
        @Override
        public Interval range() {
            int last = scale * (count - 1) + offset;
            return Interval.of(Math.min(offset, last), Math.max(offset, last));
        }
    }

    /** A lane of an argument. An index past either end wraps around. */
    record Read(OperandPart source, IntType type, LaneExpr index) implements LaneExpr {
        public int lanes() {
            return source.bits() / type.bits();
        }

        @Override
        public Interval range() {
            boolean isOneBit = source.kind() == ValueKind.VECTOR_PREDICATE && type.bits() == Byte.SIZE;
            return isOneBit && type.isSigned() ? Interval.of(-1, 0) : type.range();
        }

        /** What it may give from a scalar that is known. */
        public Interval rangeIn(BigInteger scalar, Interval index) {
            return index.isSingle()
                    ? Interval.of(type.wrap(
                            scalar.shiftRight(Math.floorMod(index.min().intValue(), lanes()) * type.bits())))
                    : range();
        }

        @Override
        public List<LaneExpr> operands() {
            return List.of(index);
        }
    }

    record Apply(LaneOperator operator, List<LaneExpr> operands, Interval range) implements LaneExpr {
        public LaneExpr operand(int position) {
            return operands.get(position);
        }
    }
}
