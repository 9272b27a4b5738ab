package hvx.sim.simd;

import static hvx.sim.simd.Formula.HostOperator.ADD;
import static hvx.sim.simd.Formula.HostOperator.AND;
import static hvx.sim.simd.Formula.HostOperator.ASHR;
import static hvx.sim.simd.Formula.HostOperator.LSHL;
import static hvx.sim.simd.Formula.HostOperator.LSHR;
import static hvx.sim.simd.Formula.HostOperator.MUL;
import static hvx.sim.simd.Formula.HostOperator.OR;
import static hvx.sim.simd.Formula.HostOperator.SUB;
import static hvx.sim.simd.Formula.HostOperator.XOR;

import hvx.core.meaning.IntType;
import hvx.core.meaning.Interval;
import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Constant;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.OperandPart;
import hvx.core.meaning.ValueKind;
import hvx.sim.simd.Formula.HostOperator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Turns an expression on exact integers into a formula on the host's lanes. It tries lanes as wide as the result's, and
 * then twice and four times as wide, with one formula for each result lane within those. A width serves if every lane
 * that is read lies in the same host lane, and the operands of whatever does not simply wrap fit it.
 */
final class FormulaLowering {
    private static final int FLOAT_FRACTION = 23;

    /** The width does not serve. */
    private static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit() {
            super(null, null, false, false);
        }
    }

    private final List<ValueKind> arguments;

    /** The bits by which the lanes move on from one lane number to the next. */
    private final int stride;

    /** Where in those bits the host lane of interest starts. */
    private final int start;

    private final int bits;
    private final HostLanes lanes;
    private final IdentityHashMap<LaneExpr, Formula> applied = new IdentityHashMap<>();

    private FormulaLowering(List<ValueKind> arguments, int stride, int start, int bits) {
        this.arguments = arguments;
        this.stride = stride;
        this.start = start;
        this.bits = bits;
        this.lanes = new HostLanes(bits, true);
    }

    static Optional<Formula> lower(Meaning meaning, LaneAssignment assignment) {
        for (int bits = assignment.type().bits(); bits <= Integer.SIZE; bits *= 2) {
            Optional<Formula> formula = attempt(
                    new FormulaLowering(meaning.arguments(), bits, 0, bits), each -> each.interleaved(assignment));
            if (formula.isPresent()) {
                return formula;
            }
        }
        return Optional.empty();
    }

    /** How many vectors come before an argument. */
    static int vectorsBefore(List<ValueKind> arguments, int position) {
        return arguments.subList(0, position).stream()
                .mapToInt(kind -> kind.isScalar() ? 0 : kind == ValueKind.VECTOR_PAIR ? 2 : 1)
                .sum();
    }

    private static Optional<Formula> attempt(FormulaLowering lowering, Function<FormulaLowering, Formula> work) {
        try {
            return Optional.of(work.apply(lowering));
        } catch (Unfit unfit) {
            return Optional.empty();
        }
    }

    private Formula interleaved(LaneAssignment assignment) {
        int width = assignment.type().bits();
        int period = bits / width;
        Formula all = lanes.splat(0);
        for (int phase = 0; phase < period; phase++) {
            LaneExpr value = assignment.valueOf(assignment.every(period, phase));
            Formula lane = low(value, width);
            if (phase < period - 1 && (value instanceof Read || !value.range().fitsUnsigned(width))) {
                lane = lanes.apply(AND, lane, lanes.splat((1L << width) - 1));
            }
            all = phase == 0 ? lane : lanes.apply(OR, all, lanes.shiftLeft(lane, Constant.of((long) phase * width)));
        }
        return all;
    }

    /** Right in as many low bits as are wanted. Only a plain read leaves the others of the host lane wrong. */
    private Formula low(LaneExpr expr, int wanted) {
        if (isUniform(expr)) {
            return new Formula.Splat(bits, expr);
        } else if (expr instanceof Read read) {
            return read(read, wanted);
        } else if (expr instanceof Apply apply) {
            Formula formula = applied.get(apply);
            if (formula == null) {
                formula = apply(apply);
                applied.put(apply, formula);
            }
            return formula;
        }
        throw new Unfit();
    }

    private Formula wrapped(LaneExpr expr) {
        return low(expr, bits);
    }

    private Formula read(Read read, int wanted) {
        IntType type = read.type();
        if (!(read.index() instanceof Index index)) {
            throw new Unfit();
        } else if (index.scale() * type.bits() != stride) {
            return inTurns(read, index);
        }
        int place = index.offset() * type.bits() - start;
        require(place >= 0 && place + type.bits() <= bits);
        OperandPart source = read.source();
        Formula whole = source.kind().isScalar()
                ? scalar(source)
                : new Formula.Operand(vectorsBefore(arguments, source.position()) + source.half());
        // The lanes of a scalar repeat along the vector, and the host's repeat by words.
        require(!source.kind().isScalar() || source.bits() == Integer.SIZE);
        return wanted <= type.bits()
                ? lanes.shiftRight(whole, Constant.of(place))
                : new HostLanes(bits, type.isSigned()).field(whole, place, type.bits());
    }

    /** Lanes of a scalar that differ from one word to the next, as in {@code u.w[i] * t.b[i]}. */
    private Formula inTurns(Read read, Index index) {
        OperandPart source = read.source();
        int width = read.type().bits();
        require(bits == Integer.SIZE
                && source.kind().isScalar()
                && source.bits() == bits
                && read.lanes() <= Formula.Words.PERIOD);
        List<Integer> toTop = IntStream.range(0, Formula.Words.PERIOD)
                .mapToObj(word ->
                        bits - width - Math.floorMod(index.scale() * word + index.offset(), read.lanes()) * width)
                .toList();
        Formula atTop = lanes.apply(LSHL, scalar(source), new Formula.Words(toTop));
        return new HostLanes(bits, read.type().isSigned()).shiftRight(atTop, Constant.of((long) bits - width));
    }

    private static Formula scalar(OperandPart source) {
        return new Formula.Splat(Integer.SIZE, new Read(source, new IntType(Integer.SIZE, true), Constant.of(0)));
    }

    private Formula apply(Apply apply) {
        LaneExpr a = apply.operand(0);
        LaneExpr b = apply.operand(apply.operands().size() - 1);
        return switch (apply.operator()) {
            case ADD -> wrapping(ADD, a, b);
            case SUBTRACT -> isConstant(a, 0) && b.range().fitsUnsigned(1) ? whereNonzero(b) : wrapping(SUB, a, b);
            case MULTIPLY -> product(apply);
            case AND -> wrapping(AND, a, b);
            case OR -> wrapping(OR, a, b);
            case XOR -> wrapping(XOR, a, b);
            case SHIFT_LEFT -> isUniform(b) ? lanes.shiftLeft(wrapped(a), distance(b)) : shift(LSHL, a, b);
            case SHIFT_RIGHT -> fits(a) || !isConstant(b, 1) ? shiftRight(a, b) : average(a);
            case ROUND -> holding(a).round(wrapped(a), distance(b));
            case MIN, MAX -> extreme(apply);
            case ABS -> absolute(a);
            case EQUAL, LESS -> lanes.apply(SUB, lanes.splat(0), whereNonzero(apply));
            case SELECT -> lanes.select(whereNonzero(a), wrapped(apply.operand(1)), wrapped(b));
            case LENGTH -> length(a);
            case POPCOUNT -> throw new Unfit();
        };
    }

    private Formula wrapping(HostOperator operator, LaneExpr a, LaneExpr b) {
        return lanes.apply(operator, wrapped(a), wrapped(b));
    }

    private Formula shiftRight(LaneExpr value, LaneExpr distance) {
        HostLanes type = holding(value);
        return isUniform(distance)
                ? type.shiftRight(wrapped(value), distance(distance))
                : shift(type.isSigned() ? ASHR : LSHR, value, distance);
    }

    /** Each lane by its own distance. Hosts do that for words. */
    private Formula shift(HostOperator operator, LaneExpr value, LaneExpr distance) {
        require(bits == Integer.SIZE);
        if (distance.range().max().intValue() < bits) {
            return wrapping(operator, value, distance);
        }
        Formula shifted = lanes.apply(operator, wrapped(value), lanes.min(wrapped(distance), lanes.splat(bits - 1L)));
        Formula isShort =
                lanes.shiftRight(lanes.apply(SUB, wrapped(distance), lanes.splat(bits)), Constant.of(bits - 1L));
        return operator == ASHR ? shifted : lanes.apply(AND, shifted, isShort);
    }

    /** Read off the exponent of a {@code float}, so the value must be one that those hold exactly. */
    private Formula length(LaneExpr value) {
        Interval range = value.range();
        require(bits == Integer.SIZE
                && range.fitsUnsigned(bits - 1)
                && range.max().intValue() <= 2 << FLOAT_FRACTION);
        Formula exponent = lanes.shiftRight(new Formula.FloatBits(wrapped(value)), Constant.of(FLOAT_FRACTION));
        return lanes.max(lanes.apply(SUB, exponent, lanes.splat(Float.MAX_EXPONENT - 1)), lanes.splat(0));
    }

    /** Products of bytes are made in halves, where one multiply serves two of them. */
    private Formula product(Apply product) {
        Interval range = product.range();
        for (int half = 0; bits == Integer.SIZE && range.bits() <= Short.SIZE && half < bits; half += Short.SIZE) {
            Optional<Formula> narrow =
                    attempt(new FormulaLowering(arguments, stride, half, Short.SIZE), each -> each.product(product));
            if (narrow.isPresent()) {
                return new HostLanes(bits, range.hasNegatives()).field(narrow.get(), half, Short.SIZE);
            }
        }
        return wrapping(MUL, product.operand(0), product.operand(1));
    }

    /** Half of a sum that needs one bit more than a lane has. */
    private Formula average(LaneExpr sum) {
        boolean rounds = is(sum, LaneOperator.ADD) && isConstant(sum.operands().get(1), 1);
        LaneExpr terms = rounds ? sum.operands().get(0) : sum;
        require(is(terms, LaneOperator.ADD));
        LaneExpr a = terms.operands().get(0);
        LaneExpr b = terms.operands().get(1);
        return holding(a, b).average(rounds, wrapped(a), wrapped(b));
    }

    private Formula extreme(Apply apply) {
        LaneExpr limited = apply;
        while ((is(limited, LaneOperator.MIN) || is(limited, LaneOperator.MAX))
                && limited.operands().get(1) instanceof Constant) {
            limited = limited.operands().get(0);
        }
        boolean adds = is(limited, LaneOperator.ADD);
        if (!fits(limited) && (adds || is(limited, LaneOperator.SUBTRACT))) {
            LaneExpr a = limited.operands().get(0);
            LaneExpr b = limited.operands().get(1);
            HostLanes type = holding(a, b);
            require(apply.range().equals(new IntType(bits, type.isSigned()).range()));
            return adds ? type.addSaturating(wrapped(a), wrapped(b)) : type.subtractSaturating(wrapped(a), wrapped(b));
        }
        LaneExpr a = apply.operand(0);
        LaneExpr b = apply.operand(1);
        return apply.operator() == LaneOperator.MIN
                ? holding(a, b).min(wrapped(a), wrapped(b))
                : holding(a, b).max(wrapped(a), wrapped(b));
    }

    private Formula absolute(LaneExpr value) {
        boolean isDifference = is(value, LaneOperator.SUBTRACT);
        if (!isDifference) {
            require(holding(value).isSigned());
            return lanes.max(wrapped(value), lanes.apply(SUB, lanes.splat(0), wrapped(value)));
        }
        LaneExpr a = value.operands().get(0);
        LaneExpr b = value.operands().get(1);
        HostLanes type = holding(a, b);
        return lanes.apply(SUB, type.max(wrapped(a), wrapped(b)), type.min(wrapped(a), wrapped(b)));
    }

    /** All ones in the lanes where a condition holds. */
    private Formula whereNonzero(LaneExpr condition) {
        List<LaneExpr> operands = condition.operands();
        if (is(condition, LaneOperator.LESS)) {
            LaneExpr a = operands.get(0);
            LaneExpr b = operands.get(1);
            // Hosts have no shift for bytes.
            if (bits > Byte.SIZE && a.range().union(b.range()).bits() < bits) {
                return lanes.shiftRight(isConstant(b, 0) ? wrapped(a) : wrapping(SUB, a, b), Constant.of(bits - 1L));
            }
            return holding(a, b).whereLess(wrapped(a), wrapped(b));
        } else if (is(condition, LaneOperator.EQUAL)) {
            LaneExpr a = operands.get(0);
            LaneExpr b = operands.get(1);
            return lanes.not(holding(a, b).whereNonzero(isConstant(b, 0) ? wrapped(a) : wrapping(XOR, a, b)));
        } else if (is(condition, LaneOperator.XOR)
                && condition.range().fitsUnsigned(1)
                && isConstant(operands.get(1), 1)) {
            return lanes.not(whereNonzero(operands.get(0)));
        }
        return condition.range().fitsSigned(1)
                ? wrapped(condition)
                : holding(condition).whereNonzero(wrapped(condition));
    }

    /** The host's lanes, with a sign rule under which they hold these values whole. */
    private HostLanes holding(LaneExpr... values) {
        Interval range = values[0].range().union(values[values.length - 1].range());
        require(range.bits() <= bits);
        return new HostLanes(bits, range.fitsSigned(bits));
    }

    private boolean fits(LaneExpr value) {
        return value.range().bits() <= bits;
    }

    private LaneExpr distance(LaneExpr distance) {
        require(isUniform(distance) && distance.range().max().intValue() < bits);
        return distance;
    }

    private static boolean isUniform(LaneExpr expr) {
        return !(expr instanceof Index)
                && !(expr instanceof Read read && !read.source().kind().isScalar())
                && expr.operands().stream().allMatch(FormulaLowering::isUniform);
    }

    private static boolean is(LaneExpr expr, LaneOperator operator) {
        return expr instanceof Apply apply && apply.operator() == operator;
    }

    private static boolean isConstant(LaneExpr expr, int value) {
        return expr.equals(Constant.of(value));
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new Unfit();
        }
    }
}
