package hvx.core.analysis;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * How often a loop runs that goes on while {@code counter comparison limit} holds at the end of an iteration.
 *
 * <p>The count is a lower bound. It is short only if the counter steps past the limit or wraps, and unless that is
 * {@linkplain #isExact ruled out} the loop's own test must have the last word. To emit code, it takes a function
 * that gives each value of the first iteration ahead of the loop.
 */
public record TripCount(Value counter, int step, Comparison comparison, Value limit, boolean mayMissLimit) {
    public static final Set<Comparison> RISING = Set.of(Comparison.SLT, Comparison.SLE, Comparison.ULT, Comparison.ULE);
    public static final Set<Comparison> STRICT = Set.of(Comparison.SLT, Comparison.ULT, Comparison.SGT, Comparison.UGT);
    private static final int LARGEST_STEP = 1 << 20;

    public static Optional<TripCount> of(Instruction branch, Loop<Block> loop, Evolution evolution) {
        if (!(branch.operand(0) instanceof Instruction test
                && test.is(Opcode.ICMP)
                && Layout.bits(test.operand(0).type()) == Integer.SIZE)) {
            return Optional.empty();
        }
        int side = evolution.isInvariant(test.operand(1), loop) ? 0 : 1;
        Value counter = test.operand(side);
        Value limit = test.operand(1 - side);
        Comparison stated = side == 0
                ? test.detail(Comparison.class)
                : test.detail(Comparison.class).swapped();
        Comparison comparison = branch.blocks().getFirst().equals(loop.header()) ? stated : stated.negated();
        int step = evolution.constantStep(counter, loop).orElse(0);
        boolean approaches =
                comparison == Comparison.NE || (comparison != Comparison.EQ && RISING.contains(comparison) == step > 0);
        if (step == 0 || Math.abs((long) step) > LARGEST_STEP || !approaches || !evolution.isInvariant(limit, loop)) {
            return Optional.empty();
        }
        boolean stops = cannotWrap(counter, step, comparison, loop, evolution)
                || (comparison != Comparison.NE
                        && leavesRoom(
                                limit, STRICT.contains(comparison) ? step - Integer.signum(step) : step, comparison));
        boolean seesEveryValue = Math.abs(step) == 1 && (comparison == Comparison.NE || STRICT.contains(comparison));
        return Optional.of(new TripCount(counter, step, comparison, limit, !stops && !seesEveryValue));
    }

    /**
     * Whether the count is right for a loop that has no other way to end. A counter that steps by a power of two and
     * misses the values that would stop it misses them each time round, and then the input never ends.
     */
    public boolean isExact() {
        return !mayMissLimit || Integer.bitCount(Math.abs(step)) == 1;
    }

    /** Emits whether the loop runs at least so often, which must be twice or more. */
    public Value atLeast(int trips, Builder ir, UnaryOperator<Value> first) {
        int least = (trips - surplus()) * Math.abs(step) + bias();
        int toward = Integer.signum(step) * least;
        Value start = ir.address(first.apply(counter));
        Value end = ir.address(first.apply(limit));
        // Against a constant one comparison does, unless the counter wraps on its way, as one that rises to zero does.
        boolean crossesZero = (step > 0 ? start : end) instanceof Constant.Int lowest && lowest.value() < 0;
        boolean mayWrap =
                comparison == Comparison.NE && (crossesZero || (step > 0 ? end : start) instanceof Constant.Int);
        if (!mayWrap && leavesRoom(end, -toward, comparison)) {
            return ir.compare(inclusive(), start, ir.add(end, -toward));
        } else if (!mayWrap && leavesRoom(start, toward, comparison)) {
            return ir.compare(inclusive(), ir.add(start, toward), end);
        }
        Value isFar = ir.compare(Comparison.UGE, distance(ir, first), Constant.i32(least));
        return comparison == Comparison.NE ? isFar : ir.and(ir.compare(comparison, start, end), isFar);
    }

    /** Emits the count, for a loop that is known to run at least twice. */
    public Value emit(Builder ir, UnaryOperator<Value> first) {
        int stride = Math.abs(step);
        Value span = ir.add(distance(ir, first), -bias());
        Value steps = Integer.bitCount(stride) == 1
                ? ir.lshr(span, Integer.numberOfTrailingZeros(stride))
                : ir.binary(Opcode.UDIV, span, stride);
        return ir.add(steps, surplus());
    }

    /**
     * Emits an {@linkplain #isExact exact} count, however small. Nothing is returned if it may be 2<sup>32</sup>.
     *
     * @param isShort whether the counter is known not to go all the way round
     */
    public Optional<Value> emitExact(Builder ir, UnaryOperator<Value> first, Guards guards, boolean isShort) {
        int stride = Math.abs(step);
        Optional<Value> previous = beforeStep().map(first);
        Value end = first.apply(limit);
        boolean wouldGoOn = previous.filter(start -> guards.imply(comparison, start, end, ir.block()))
                .isPresent();
        if (comparison == Comparison.NE) {
            // Only the addition of the step itself must overflow on the way round.
            wouldGoOn |= isShort
                    || (previous.isPresent()
                            && counter instanceof Instruction sum
                            && (sum.has(Flag.NUW) || sum.has(Flag.NSW)));
        } else if (leavesRoom(end, 2 * step - bias() * Integer.signum(step), comparison)) {
            wouldGoOn |= guards.imply(comparison, first.apply(counter), ir.add(end, step), ir.block());
        }
        if (wouldGoOn && Integer.bitCount(stride) == 1) {
            Value start = previous.map(ir::address).orElseGet(() -> ir.add(ir.address(first.apply(counter)), -step));
            Value distance = distance(ir, value -> value.equals(counter) ? start : end);
            Value span = comparison == Comparison.NE ? distance : ir.add(distance, stride - bias());
            return Optional.of(ir.lshr(span, Integer.numberOfTrailingZeros(stride)));
        } else if (comparison == Comparison.NE) {
            return stride == 1 ? Optional.empty() : Optional.of(emit(ir, first));
        }
        Value repeats = ir.compare(comparison, first.apply(counter), end);
        return stride == 1 && !STRICT.contains(comparison) && !isShort
                ? Optional.empty()
                : Optional.of(ir.select(repeats, emit(ir, first), Constant.i32(1)));
    }

    /** The count, given the limit less the counter's first value. Empty unless the counter heads for the limit. */
    public OptionalInt trips(int distance) {
        int span = distance * Integer.signum(step) - bias();
        return span < 0 || span == Integer.MAX_VALUE || (comparison == Comparison.NE && span % step != 0)
                ? OptionalInt.empty()
                : OptionalInt.of(span / Math.abs(step) + surplus());
    }

    /** The value to which the counter adds its step. */
    private Optional<Value> beforeStep() {
        return counter instanceof Instruction sum
                        && (sum.is(Opcode.ADD) || new Detail.Indexing(Type.I8, "").equals(sum.detail()))
                        && sum.operand(1).equals(Constant.i32(step))
                ? Optional.of(sum.operand(0))
                : Optional.empty();
    }

    private Value distance(Builder ir, UnaryOperator<Value> first) {
        Value start = ir.address(first.apply(counter));
        Value end = ir.address(first.apply(limit));
        return step > 0 ? ir.sub(end, start) : ir.sub(start, end);
    }

    private int bias() {
        return STRICT.contains(comparison) ? 1 : 0;
    }

    private int surplus() {
        return comparison == Comparison.NE ? 1 : 2;
    }

    private Comparison inclusive() {
        if (comparison == Comparison.NE) {
            return step > 0 ? Comparison.ULE : Comparison.UGE;
        }
        return STRICT.contains(comparison) ? comparison.swapped().negated() : comparison;
    }

    /** Whether the value is a constant that can move so far without wrapping. */
    private static boolean leavesRoom(Value value, int move, Comparison comparison) {
        if (!(value instanceof Constant.Int constant)) {
            return false;
        }
        return comparison.isSigned()
                ? constant.value() + move == (int) (constant.value() + move)
                : (constant.unsigned() + move) >>> Integer.SIZE == 0;
    }

    /** A counter that wrapped would be poison, whether it is the next value of a phi or lies at some distance from that. */
    private static boolean cannotWrap(
            Value counter, int step, Comparison comparison, Loop<Block> loop, Evolution evolution) {
        if (!(counter instanceof Instruction sum)) {
            return false;
        }
        if (sum.is(Opcode.PHI)) {
            return sum.block().equals(loop.header())
                    && loop.latches()
                            .allSatisfy(latch -> sum.incoming(latch) instanceof Instruction next
                                    && isExactSum(next, step, comparison)
                                    && next.operand(0).equals(sum));
        }
        return isExactSum(sum, step, comparison)
                && (evolution.of(sum).minus(evolution.of(sum.operand(0))).equals(Linear.of(step))
                        || (sum.operand(0) instanceof Instruction phi
                                && phi.is(Opcode.PHI)
                                && sum.operand(1) instanceof Constant.Int
                                && cannotWrap(phi, step, comparison, loop, evolution)));
    }

    private static boolean isExactSum(Instruction sum, int step, Comparison comparison) {
        boolean isUnsigned = sum.is(Opcode.GETELEMENTPTR) ? sum.has(Flag.INBOUNDS) : sum.has(Flag.NUW) && step > 0;
        boolean isSigned = sum.is(Opcode.ADD) && sum.has(Flag.NSW);
        return (sum.is(Opcode.ADD) || sum.is(Opcode.GETELEMENTPTR))
                && (comparison == Comparison.NE
                        ? isSigned || isUnsigned
                        : comparison.isSigned() ? isSigned : isUnsigned);
    }
}
