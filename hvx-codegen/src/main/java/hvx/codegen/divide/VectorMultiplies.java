package hvx.codegen.divide;

import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * HVX's multiplies of bytes, halves and words.
 *
 * @param usesRegisters whether to call intrinsics, register by register, or else to stay generic
 */
record VectorMultiplies(Builder ir, LaneOps ops, boolean usesRegisters) implements Multiplies {
    @Override
    public MutableList<Multiply> options(MagicNumber magic, Interval inputs) {
        int bits = ops.bits();
        long size = magic.factor().longValue();
        boolean signed = inputs.min().signum() < 0;
        boolean fitsSigned = inputs.isWithin(Interval.signed(bits));
        int fraction = bits == Short.SIZE ? Short.SIZE - 1 : Short.SIZE;
        MutableList<Multiply> options = Lists.mutable.empty();
        if (bits > Byte.SIZE && inputs.times(Interval.of(size, size)).fits(bits, signed)) {
            options.add(new Multiply(
                    "a multiply within the lane",
                    0,
                    size <= Byte.MAX_VALUE ? 1 : size <= Short.MAX_VALUE ? 2 : 3,
                    ir::mul));
        }
        if (fitsSigned && usesRegisters && size < 1L << fraction) {
            options.add(new Multiply(
                    "a multiply by a short fraction",
                    fraction,
                    bits / Short.SIZE,
                    eachRegister(this::byShortFraction)));
        }
        if (fitsSigned && bits == Integer.SIZE && size <= Integer.MAX_VALUE) {
            options.add(new Multiply(
                    "a multiply by a fraction",
                    Integer.SIZE - 1,
                    4,
                    eachRegister((x, factor) -> ops.mulFractions(x, ops.splat(factor)))));
        }
        int fixes = (fitsSigned ? 0 : 2) + (size > Integer.MAX_VALUE ? 1 : 0);
        // Bytes have no shift, so theirs is done while they are halves.
        int dropped = bits == Byte.SIZE ? Math.max(bits, magic.shift()) : bits;
        Emission highHalf = usesRegisters
                ? eachRegister((x, factor) -> highHalf(x, factor, signed, fitsSigned))
                : (x, factor) ->
                        ir.trunc(ir.shiftRight(ir.mul(ir.resize(x, 2 * bits, signed), factor), dropped, signed), bits);
        return options.with(new Multiply(
                "a multiply-high", dropped, bits == Integer.SIZE ? 4 + fixes : dropped > bits ? 4 : 3, highHalf));
    }

    @Override
    public Value saturatedIncrement(Value input) {
        return ir.call(Intrinsic.UADD_SAT, input, Numbers.of(input.type(), 1));
    }

    /** HVX can add a product, but not subtract one. */
    @Override
    public Value remainder(Value dividend, Value quotient, long divisor) {
        return ir.add(dividend, ir.mul(quotient, -divisor));
    }

    private Emission eachRegister(Emission ofRegister) {
        return (x, factor) -> ops.map(x, register -> ofRegister.multiply(register, factor));
    }

    private Value byShortFraction(Value register, long factor) {
        return ops.bits() == Short.SIZE
                ? ops.hvx().op(HexagonOp.V6_vmpyhss, register, ops.hvx().repeated(Short.SIZE, Constant.i32(factor)))
                : ops.hvx().op(HexagonOp.V6_vmpyewuh, register, ops.splat(factor));
    }

    private Value highHalf(Value register, long number, boolean signed, boolean fitsSigned) {
        Value factor = ops.splat(number);
        if (ops.bits() == Short.SIZE) {
            return signed
                    ? ops.highHalves(ops.hvx().op(HexagonOp.V6_vmpyhus, register, factor))
                    : ops.mulHighUnsigned(register, factor);
        }
        // The multiply reads both as signed, which takes the other off the high half for each sign bit.
        Value high = ops.mulHighSigned(register, factor);
        high = number > Integer.MAX_VALUE ? ops.add(high, register) : high;
        return fitsSigned ? high : ops.addWhere(ops.isNegative(register), high, factor);
    }
}
