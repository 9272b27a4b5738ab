package hvx.codegen.arithmetic;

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
record Multiplier(Value factor, Value shift, Value sign, Value threshold) {
    /** The tangent to 1/x - 1 at the root of 1/2 is 2 (this - x), in units of 2^-32. It is 17% short at worst. */
    private static final long TANGENT = 0xea09_e667L;

    private static final int NEWTON_ROUNDS = 4;

    /** Emits scalar code that never traps, and that folds for a constant. The divisor is an {@code i32}. */
    static Multiplier of(Builder g, Value divisor, int bits, boolean signed) {
        Value magnitude = signed ? g.abs(divisor) : divisor;
        Value zeros = g.leadingZeros(magnitude);
        Value normal = g.shl(magnitude, zeros);
        Value reciprocal = g.lshr(reciprocal(g, normal), Integer.SIZE - bits);
        Value shift = g.sub(Integer.SIZE - 1, zeros);
        Value zero = Constant.i32(0);
        if (!signed) {
            return new Multiplier(reciprocal, shift, zero, zero);
        }
        // Signed factors round up, so a power of two takes the least factor of the shift below. One needs no factor.
        long least = -1L << (bits - 1);
        Value isPower = g.compare(Comparison.EQ, normal, Integer.MIN_VALUE);
        Value isOne = g.compare(Comparison.EQ, magnitude, 1);
        Value sign = g.sign(divisor);
        return new Multiplier(
                g.select(isOne, 0, g.add(g.select(isPower, 0, g.lshr(reciprocal, 1)), least + 1)),
                g.select(isOne, 0, g.select(isPower, g.add(shift, -1), shift)),
                sign,
                g.select(isOne, g.xor(sign, Constant.i32(least)), zero));
    }

    /** (2^64 - 1) / d - 2^32 for a word whose top bit is set, by Newton's iteration from below. */
    private static Value reciprocal(Builder g, Value d) {
        Value v = g.select(g.compare(Comparison.UGT, d, TANGENT), 0, g.shl(g.sub(TANGENT, d), 1));
        Value complement = g.not(d);
        for (int round = 0; round < NEWTON_ROUNDS; round++) {
            Value error = g.sub(complement, highHalf(g, product(g, v, d)));
            v = g.add(g.add(v, error), highHalf(g, product(g, v, error)));
        }
        // Three truncations leave it at most two short.
        Value wide = g.resize(d, Long.SIZE, false);
        Value remainder = g.sub(g.not(g.shl(wide, Integer.SIZE)), product(g, v, d));
        Value exact = v;
        for (Value multiple : List.of(wide, g.add(wide, wide))) {
            exact = g.select(g.compare(Comparison.ULT, remainder, multiple), exact, g.add(exact, 1));
        }
        return exact;
    }

    private static Value product(Builder g, Value a, Value b) {
        return g.mul(g.resize(a, Long.SIZE, false), g.resize(b, Long.SIZE, false));
    }

    private static Value highHalf(Builder g, Value wide) {
        return g.resize(g.lshr(wide, Integer.SIZE), Integer.SIZE, false);
    }

    /** The same numbers in every lane. */
    Multiplier splat(LaneOps ops) {
        UnaryOperator<Value> all = scalar -> ops.hvx().splat(ops.bits(), scalar);
        return new Multiplier(all.apply(factor), all.apply(shift), all.apply(sign), all.apply(threshold));
    }

    /** Registers from the constants of their first lanes. The last one fills the rest. */
    static Multiplier gather(LaneOps ops, ListIterable<Multiplier> lanes) {
        return new Multiplier(
                register(ops, lanes.collect(Multiplier::factor)),
                register(ops, lanes.collect(Multiplier::shift)),
                register(ops, lanes.collect(Multiplier::sign)),
                register(ops, lanes.collect(Multiplier::threshold)));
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
