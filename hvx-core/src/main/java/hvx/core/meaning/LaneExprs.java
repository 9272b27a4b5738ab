package hvx.core.meaning;

import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Constant;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes expressions. It folds what constants and ranges decide, and keeps arithmetic on the lane number affine. */
final class LaneExprs {
    static final Constant ZERO = Constant.of(0);

    private LaneExprs() {}

    static LaneExpr index(int scale, int offset, int count) {
        return scale == 0 || count == 1 ? Constant.of(offset) : new Index(scale, offset, count);
    }

    static LaneExpr read(OperandPart source, IntType type, LaneExpr index) {
        int lanes = source.bits() / type.bits();
        if (index instanceof Constant constant) {
            return new Read(
                    source, type, Constant.of(Math.floorMod(constant.value().intValue(), lanes)));
        } else if (index instanceof Index affine) {
            int scale = affine.scale() % lanes == 0 ? 0 : affine.scale();
            return new Read(source, type, index(scale, Math.floorMod(affine.offset(), lanes), affine.count()));
        }
        return new Read(source, type, index);
    }

    static LaneExpr apply(LaneOperator operator, LaneExpr... operands) {
        List<LaneExpr> list = List.of(operands);
        LaneExpr a = operands[0];
        LaneExpr last = operands[operands.length - 1];
        if (operator == LaneOperator.SELECT && a instanceof Constant condition) {
            return operands[condition.value().signum() != 0 ? 1 : 2];
        } else if (a instanceof Constant left && last instanceof Constant right) {
            return new Constant(operator.apply(left.value(), right.value(), BigInteger.ZERO));
        } else if (operands.length == 2 && a instanceof Constant && commutes(operator)) {
            return apply(operator, last, a);
        } else if (operator == LaneOperator.MIN || operator == LaneOperator.MAX) {
            boolean rises = a.range().isAtMost(last.range());
            if (rises || last.range().isAtMost(a.range())) {
                return rises == (operator == LaneOperator.MIN) ? a : last;
            }
        } else if (operands.length == 2 && last instanceof Constant constant) {
            if (isNeutral(operator, a, constant.value())) {
                return a;
            } else if (a instanceof Index index
                    && isAffine(operator, index, constant.value().intValue())) {
                return affine(operator, index, constant.value());
            }
        }
        Interval range = operator.range(list.stream().map(LaneExpr::range).toList());
        return range.isSingle() ? new Constant(range.min()) : new Apply(operator, list, range);
    }

    /** What the low bits of a value are worth as a lane of the type. */
    static LaneExpr wrap(IntType type, LaneExpr value) {
        Constant min = new Constant(type.range().min());
        LaneExpr biased = apply(LaneOperator.SUBTRACT, value, min);
        return apply(LaneOperator.ADD, apply(LaneOperator.AND, biased, new Constant(type.mask())), min);
    }

    static LaneExpr clamp(IntType type, LaneExpr value) {
        LaneExpr capped =
                apply(LaneOperator.MIN, value, new Constant(type.range().max()));
        return apply(LaneOperator.MAX, capped, new Constant(type.range().min()));
    }

    static LaneExpr not(LaneExpr condition) {
        return condition.range().fitsUnsigned(1)
                ? apply(LaneOperator.XOR, condition, Constant.of(1))
                : apply(LaneOperator.EQUAL, condition, ZERO);
    }

    /** Puts another index in the place of the lane number. */
    static LaneExpr substitute(LaneExpr expr, Index lanes, Map<LaneExpr, LaneExpr> done) {
        LaneExpr result = done.get(expr);
        if (result != null) {
            return result;
        }
        List<LaneExpr> operands = new ArrayList<>();
        for (LaneExpr operand : expr.operands()) {
            operands.add(substitute(operand, lanes, done));
        }
        if (expr instanceof Index index) {
            result = index(
                    index.scale() * lanes.scale(), index.scale() * lanes.offset() + index.offset(), lanes.count());
        } else if (expr instanceof Read read) {
            result = read(read.source(), read.type(), operands.get(0));
        } else {
            result = expr instanceof Apply apply ? apply(apply.operator(), operands.toArray(new LaneExpr[0])) : expr;
        }
        done.put(expr, result);
        return result;
    }

    private static boolean commutes(LaneOperator operator) {
        return switch (operator) {
            case ADD, MULTIPLY, AND, OR, XOR, MIN, MAX, EQUAL -> true;
            default -> false;
        };
    }

    private static boolean isNeutral(LaneOperator operator, LaneExpr value, BigInteger constant) {
        return switch (operator) {
            case ADD, SUBTRACT, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, ROUND -> constant.signum() == 0;
            case MULTIPLY -> constant.equals(BigInteger.ONE);
            case AND ->
                constant.signum() > 0
                        && constant.bitCount() == constant.bitLength()
                        && value.range().fitsUnsigned(constant.bitLength());
            default -> false;
        };
    }

    private static boolean isAffine(LaneOperator operator, Index index, int constant) {
        boolean isBelowScale = constant >= 0 && constant < Integer.lowestOneBit(index.scale());
        int ends = index.offset() ^ (index.offset() + index.scale() * (index.count() - 1));
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY -> true;
            case SHIFT_RIGHT -> constant <= Integer.numberOfTrailingZeros(index.scale());
            case OR, XOR -> isBelowScale;
            case AND -> isBelowScale || (ends >= 0 && ends < Integer.lowestOneBit(constant));
            default -> false;
        };
    }

    /** The line through the results for the first two lanes. */
    private static LaneExpr affine(LaneOperator operator, Index index, BigInteger constant) {
        int first = operator.apply(BigInteger.valueOf(index.offset()), constant, constant)
                .intValueExact();
        int second = operator.apply(BigInteger.valueOf(index.offset() + index.scale()), constant, constant)
                .intValueExact();
        return index(second - first, first, index.count());
    }
}
