package hvx.codegen.divide;

import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.ListIterable;

/**
 * What turns division of halves or words by one number into a multiply and a shift, after Granlund and Montgomery,
 * "Division by invariant integers using multiplication" (PLDI 1994). The multiplier has one bit more than a lane; its
 * leading one is left out. The fields are scalars for one lane, or registers.
 *
 * @param sign all ones for a negative divisor
 * @param threshold a signed quotient below this is one too small
 */
record Reciprocal(Value factor, Value shift, Value sign, Value threshold) {
    /** The tangent to 1/x - 1 at the root of 1/2 is 2 (this - x), in units of 2^-32. It is 17% short at worst. */
    private static final long TANGENT = 0xea09_e667L;

    private static final int NEWTON_ROUNDS = 4;

    /** Emits scalar code that never traps, and that folds for a constant. The divisor is an {@code i32}. */
    static Reciprocal of(Builder ir, Value divisor, int bits, boolean signed) {
        Value magnitude = signed ? ir.abs(divisor) : divisor;
        Value zeros = ir.leadingZeros(magnitude);
        Value normal = ir.shl(magnitude, zeros);
        Value reciprocal = ir.lshr(reciprocal(ir, normal), Integer.SIZE - bits);
        Value shift = ir.sub(Integer.SIZE - 1, zeros);
        Value zero = Constant.i32(0);
        if (!signed) {
            return new Reciprocal(reciprocal, shift, zero, zero);
        }
        // Signed factors round up, so a power of two takes the least factor of the shift below. One needs no factor.
        long least = -1L << (bits - 1);
        Value isPower = ir.compare(Comparison.EQ, normal, Integer.MIN_VALUE);
        Value isOne = ir.compare(Comparison.EQ, magnitude, 1);
        Value sign = ir.sign(divisor);
        return new Reciprocal(
                ir.select(isOne, 0, ir.add(ir.select(isPower, 0, ir.lshr(reciprocal, 1)), least + 1)),
                ir.select(isOne, 0, ir.select(isPower, ir.add(shift, -1), shift)),
                sign,
                ir.select(isOne, ir.xor(sign, Constant.i32(least)), zero));
    }

    /** (2^64 - 1) / d - 2^32 for a word whose top bit is set, by Newton's iteration from below. */
    private static Value reciprocal(Builder ir, Value d) {
        Value v = ir.select(ir.compare(Comparison.UGT, d, TANGENT), 0, ir.shl(ir.sub(TANGENT, d), 1));
        Value complement = ir.not(d);
        for (int round = 0; round < NEWTON_ROUNDS; round++) {
            Value error = ir.sub(complement, highHalf(ir, product(ir, v, d)));
            v = ir.add(ir.add(v, error), highHalf(ir, product(ir, v, error)));
        }
        // Three truncations leave it at most two short.
        Value wide = ir.resize(d, Long.SIZE, false);
        Value remainder = ir.sub(ir.not(ir.shl(wide, Integer.SIZE)), product(ir, v, d));
        Value exact = v;
        for (Value multiple : List.of(wide, ir.add(wide, wide))) {
            exact = ir.select(ir.compare(Comparison.ULT, remainder, multiple), exact, ir.add(exact, 1));
        }
        return exact;
    }

    private static Value product(Builder ir, Value a, Value b) {
        return ir.mul(ir.resize(a, Long.SIZE, false), ir.resize(b, Long.SIZE, false));
    }

    private static Value highHalf(Builder ir, Value wide) {
        return ir.resize(ir.lshr(wide, Integer.SIZE), Integer.SIZE, false);
    }

    /** The same numbers in every lane. */
    Reciprocal splat(LaneOps ops) {
        UnaryOperator<Value> all = scalar -> ops.hvx().splat(ops.bits(), scalar);
        return new Reciprocal(all.apply(factor), all.apply(shift), all.apply(sign), all.apply(threshold));
    }

    /** Registers from the constants of their first lanes. The last one fills the rest. */
    static Reciprocal gather(LaneOps ops, ListIterable<Reciprocal> lanes) {
        return new Reciprocal(
                register(ops, lanes.collect(Reciprocal::factor)),
                register(ops, lanes.collect(Reciprocal::shift)),
                register(ops, lanes.collect(Reciprocal::sign)),
                register(ops, lanes.collect(Reciprocal::threshold)));
    }

    private static Value register(LaneOps ops, ListIterable<Value> lanes) {
        return ops.hvx()
                .constant(ops.bits(), lane -> ((Constant.Int) lanes.get(Math.min(lane, lanes.size() - 1))).value());
    }

    Value signedQuotient(LaneOps ops, Value dividend) {
        Value floored = ops.ashr(ops.add(ops.mulHighSigned(dividend, factor), dividend), shift);
        Value turned = sign instanceof Constant.Zero ? floored : ops.xor(floored, sign);
        return ops.addWhere(ops.isGreater(threshold, turned), turned, ops.splat(1));
    }

    /** The factor is rounded down, and the mean that adds its leading one rounds up, which suits every divisor. */
    Value unsignedQuotient(LaneOps ops, Value dividend, boolean usesSignBit) {
        Value high;
        if (ops.bits() == Short.SIZE) {
            high = ops.mulHighUnsigned(dividend, factor);
        } else {
            high = ops.mulHighSigned(dividend, factor);
            high = ops.addWhere(ops.isGreater(ops.splat(0), factor), high, dividend);
            high = usesSignBit ? ops.addWhere(ops.isGreater(ops.splat(0), dividend), high, factor) : high;
        }
        return ops.lshr(ops.meanRoundedUp(dividend, high), shift);
    }
}
