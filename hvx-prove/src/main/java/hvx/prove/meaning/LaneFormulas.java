package hvx.prove.meaning;

import hvx.core.meaning.Interval;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.OperandPart;
import hvx.core.meaning.ValueKind;
import hvx.prove.term.BitVector;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Turns the expressions of the instruction table into formulas. Each is computed in no more bits than are asked of it. */
final class LaneFormulas {
    private final BitVector lane;
    private final List<LaneRow> arguments;
    private final IdentityHashMap<LaneExpr, Map<Integer, LaneRow>> known = new IdentityHashMap<>();

    /** Takes the number of the lane to compute. A Q register is a row of bits. */
    LaneFormulas(BitVector lane, List<LaneRow> arguments) {
        this.lane = lane;
        this.arguments = arguments;
    }

    /** The low bits of an expression's exact value. */
    LaneRow low(LaneExpr expr, int bits) {
        Map<Integer, LaneRow> byWidth = known.computeIfAbsent(expr, absent -> new HashMap<>());
        LaneRow found = byWidth.get(bits);
        if (found == null) {
            int exact = Math.max(1, expr.range().bits());
            found = exact < bits && !(expr instanceof LaneExpr.Apply apply && wraps(apply.operator()))
                    ? resized(low(expr, exact), bits, expr.range().hasNegatives())
                    : compute(expr, bits);
            byWidth.put(bits, found);
        }
        return found;
    }

    /** Whether the low bits of the result follow from those of the operands. */
    private static boolean wraps(LaneOperator operator) {
        return operator == LaneOperator.ADD || operator == LaneOperator.SUBTRACT || operator == LaneOperator.MULTIPLY;
    }

    private static LaneRow resized(LaneRow scalar, int bits, boolean isSigned) {
        return scalar.with(scalar.value().resized(bits, isSigned));
    }

    private LaneRow compute(LaneExpr expr, int bits) {
        if (expr instanceof LaneExpr.Constant constant) {
            return LaneRow.of(lane.all().constant(bits, constant.value()));
        } else if (expr instanceof LaneExpr.Index index) {
            return LaneRow.of(lane.times(index.scale()).plus(index.offset()).resized(bits, true));
        } else if (expr instanceof LaneExpr.Read read) {
            return resized(read(read), bits, read.type().isSigned());
        }
        LaneExpr.Apply apply = (LaneExpr.Apply) expr;
        if (apply.operator() == LaneOperator.SELECT) {
            LaneRow condition = truth(apply.operand(0));
            return low(apply.operand(1), bits)
                    .orElse(condition.value(), low(apply.operand(2), bits))
                    .poisonedIf(condition.poison());
        }
        int width = workingBits(apply, bits);
        LaneRow first = low(apply.operand(0), width);
        LaneRow last = low(apply.operand(apply.operands().size() - 1), width);
        BitVector result = operate(apply.operator(), first.value(), last.value(), isSigned(apply));
        return first.poisonedIf(last.poison())
                .with(result.resized(bits, apply.range().hasNegatives()));
    }

    /** Whether it is not zero. A test of one bit stays that bit, in which form a carry is recognised. */
    private LaneRow truth(LaneExpr expr) {
        if (expr instanceof LaneExpr.Apply apply
                && apply.operator() == LaneOperator.AND
                && apply.operand(1) instanceof LaneExpr.Constant mask
                && mask.value().signum() > 0
                && mask.value().bitCount() == 1) {
            return low(apply.operand(0), mask.value().bitLength()).map(BitVector::sign);
        }
        LaneRow number = low(expr, Math.max(1, expr.range().bits()));
        return number.with(number.value().equalTo(0).not());
    }

    private static boolean isSigned(LaneExpr.Apply apply) {
        return apply.operands().stream().anyMatch(operand -> operand.range().hasNegatives());
    }

    /** Enough that the low bits of the result are right. */
    private static int workingBits(LaneExpr.Apply apply, int bits) {
        Interval last = apply.operand(apply.operands().size() - 1).range();
        int exact = Math.max(1, apply.operand(0).range().union(last).bits());
        return switch (apply.operator()) {
            case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR -> bits;
            case SHIFT_LEFT -> Math.max(bits, last.bits());
            case SHIFT_RIGHT, ROUND ->
                Math.max(Math.min(exact, bits + last.max().intValue()), Math.max(bits, last.bits() + 1));
            case ABS, LENGTH, POPCOUNT -> exact + 1;
            default -> exact;
        };
    }

    private static BitVector operate(LaneOperator operator, BitVector one, BitVector other, boolean isSigned) {
        return switch (operator) {
            case ADD -> one.plus(other);
            case SUBTRACT -> one.minus(other);
            case MULTIPLY -> one.times(other);
            case AND -> one.and(other);
            case OR -> one.or(other);
            case XOR -> one.xor(other);
            case SHIFT_LEFT -> one.shiftLeft(other);
            case SHIFT_RIGHT -> one.shiftRight(other, isSigned);
            case ROUND -> {
                BitVector half = one.shiftRight(other.plus(-1), isSigned)
                        .bit(0)
                        .and(other.equalTo(0).not());
                yield one.shiftRight(other, isSigned).plus(half.resized(one.width()));
            }
            case MIN -> one.less(other, isSigned).choose(one, other);
            case MAX -> one.less(other, isSigned).choose(other, one);
            case ABS -> one.sign().choose(one.negated(), one);
            case EQUAL -> one.equalTo(other);
            case LESS -> one.less(other, isSigned);
            case LENGTH -> BitCounts.length(one.sign().choose(one.not(), one));
            case POPCOUNT -> BitCounts.population(one);
            case SELECT -> throw new IllegalArgumentException("a choice has three operands");
        };
    }

    private LaneRow read(LaneExpr.Read read) {
        OperandPart source = read.source();
        LaneRow argument = arguments.get(source.position());
        int bits = read.type().bits();
        int count = read.lanes();
        LaneRow index = count == 1 ? LaneRow.of(lane.of(0)) : low(read.index(), Integer.SIZE);
        BitVector number = Integer.bitCount(count) == 1
                ? index.value().and(lane.of(count - 1))
                : index.value().plus((long) count << Short.SIZE).modulo(lane.of(count));
        if (source.kind() == ValueKind.VECTOR_PREDICATE) {
            argument = argument.with(argument.value().resized(Byte.SIZE, true));
        } else if (source.kind().isScalar()) {
            argument = resized(argument.whole(), count * bits, false);
        }
        return argument.as(bits).lane(number.plus((long) source.half() * count)).poisonedIf(index.poison());
    }
}
