package hvx.core.transform;

import hvx.core.analysis.Guards;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Shortens the chains of word arithmetic that lead into loops, where the branches so far or the known bits rule out
 * wrapping. Each step that goes is a packet less in every call.
 *
 * <pre>
 * ((n - 128) &gt;&gt; 7) + 1     becomes     n &gt;&gt; 7       after a test that n &gt; 127
 * (n &gt;&gt; 7) &gt; 7              becomes     n &gt; 1023
 * </pre>
 */
record RangeAlgebra(Instruction root, Guards guards) {
    private static final long ALL = 0xffffffffL;
    private static final int SHORT_MASK = -512;

    /** An operation on a value and a constant, which is taken as unsigned. */
    private record Step(Value input, long constant) {}

    @Nullable
    Value rewrite() {
        if (root.operandCount() != 2
                || !root.operand(0).type().equals(Type.I32)
                || !(root.operand(1) instanceof Constant.Int constant)) {
            return null;
        }
        Value left = root.operand(0);
        return switch (root.opcode()) {
            case ADD -> addToQuotient(left, constant.unsigned());
            case LSHR -> constant.unsigned() < Integer.SIZE ? shiftSum(left, (int) constant.value()) : null;
            case AND -> shortenMask(left, constant.unsigned());
            case SHL -> constant.unsigned() < Integer.SIZE ? shiftBack(left, (int) constant.value()) : null;
            case ICMP -> compare(root.detail(Comparison.class), left, constant.unsigned());
            default -> null;
        };
    }

    private @Nullable Value addToQuotient(Value left, long addend) {
        Step shift = step(left, Opcode.LSHR);
        Step sum = shift == null ? null : step(shift.input(), Opcode.ADD);
        if (shift == null
                || sum == null
                || shift.constant() >= Integer.SIZE
                || addend << shift.constant() != ALL + 1 - sum.constant()) {
            return null;
        }
        return isAtLeast(sum.input(), ALL + 1 - sum.constant())
                ? ir().binary(Opcode.LSHR, sum.input(), shift.constant())
                : null;
    }

    /** {@code ((x << 1) - 4) >> 1} is {@code x - 2}, if x is small enough to keep its top bit and is at least 2. */
    private @Nullable Value shiftSum(Value left, int amount) {
        Step sum = step(left, Opcode.ADD);
        Step shift = sum == null ? null : step(sum.input(), Opcode.SHL);
        if (sum == null
                || shift == null
                || shift.constant() < amount
                || shift.constant() >= Integer.SIZE
                || Long.numberOfTrailingZeros(sum.constant()) < amount) {
            return null;
        }
        long least = ((ALL - sum.constant()) >> shift.constant()) + 1;
        return SetBits.of(shift.input()) << shift.constant() <= ALL && isAtLeast(shift.input(), least)
                ? ir().add(
                                ir().binary(Opcode.SHL, shift.input(), shift.constant() - amount),
                                (int) sum.constant() >> amount)
                : null;
    }

    /** A mask that also clears bits which are clear anyway may need a constant extender for them. */
    private @Nullable Value shortenMask(Value left, long mask) {
        int wider = (int) -Long.lowestOneBit(mask);
        if (mask <= -SHORT_MASK || wider < SHORT_MASK || wider == (int) mask) {
            return null;
        }
        return onlyRoundsDown(left, mask) ? ir().binary(Opcode.AND, left, wider) : null;
    }

    private @Nullable Value shiftBack(Value left, int amount) {
        Step sum = step(left, Opcode.ADD);
        Step shift = step(sum == null ? left : sum.input(), Opcode.LSHR);
        if (shift == null
                || shift.constant() >= Integer.SIZE
                || Long.numberOfTrailingZeros(SetBits.of(shift.input())) < shift.constant()) {
            return null;
        }
        int net = amount - (int) shift.constant();
        Value moved = ir().binary(net < 0 ? Opcode.LSHR : Opcode.SHL, shift.input(), Math.abs(net));
        return sum == null ? moved : ir().add(moved, sum.constant() << amount);
    }

    /** Each of these comparisons asks whether the value is at least some bound, or the opposite. */
    private @Nullable Value compare(Comparison comparison, Value left, long constant) {
        boolean isTestOfZero = constant == 0 && (comparison == Comparison.EQ || comparison == Comparison.NE);
        if ((comparison == Comparison.UGE || comparison == Comparison.ULE) && constant != 0 && constant != ALL) {
            boolean rises = comparison == Comparison.UGE;
            return ir().compare(
                            rises ? Comparison.UGT : Comparison.ULT, left, Constant.i32(constant + (rises ? -1 : 1)));
        } else if (!isTestOfZero && comparison != Comparison.UGT && comparison != Comparison.ULT) {
            return null;
        }
        Step simpler = atLeast(left, comparison == Comparison.ULT ? constant : constant + 1, isTestOfZero);
        if (simpler == null || simpler.constant() == 0 || simpler.constant() > ALL) {
            return null;
        }
        return comparison == Comparison.UGT || comparison == Comparison.NE
                ? ir().compare(Comparison.UGT, simpler.input(), Constant.i32(simpler.constant() - 1))
                : ir().compare(Comparison.ULT, simpler.input(), Constant.i32(simpler.constant()));
    }

    /** An earlier value and its bound, which decide whether this one reaches its own. */
    private @Nullable Step atLeast(Value value, long bound, boolean isTestOfZero) {
        Step shift = step(value, Opcode.LSHR);
        Step mask = step(value, Opcode.AND);
        Step sum = step(value, Opcode.ADD);
        if (bound > ALL) {
            return null;
        } else if (shift != null && shift.constant() < Integer.SIZE) {
            return new Step(shift.input(), bound << shift.constant());
        } else if (mask != null && onlyRoundsDown(mask.input(), mask.constant())) {
            long unit = Long.lowestOneBit(mask.constant());
            return new Step(mask.input(), (bound + unit - 1) & -unit);
        }
        return sum != null && !isTestOfZero && isAtLeast(sum.input(), ALL + 1 - sum.constant())
                ? new Step(sum.input(), bound + ALL + 1 - sum.constant())
                : null;
    }

    private boolean onlyRoundsDown(Value value, long mask) {
        long end = mask + Long.lowestOneBit(mask);
        return Long.bitCount(end) == 1
                && (SetBits.of(value) < end || guards.imply(Comparison.ULT, value, Constant.i32(end), root.block()));
    }

    private boolean isAtLeast(Value value, long bound) {
        return bound <= Integer.MAX_VALUE && guards.imply(Comparison.UGE, value, Constant.i32(bound), root.block());
    }

    private static @Nullable Step step(Value value, Opcode opcode) {
        return value instanceof Instruction inner
                        && inner.is(opcode)
                        && inner.operand(1) instanceof Constant.Int constant
                        && !Algebra.isIncrement(inner)
                ? new Step(inner.operand(0), constant.unsigned())
                : null;
    }

    private Builder ir() {
        return Builder.before(root);
    }
}
