package hvx.codegen.divide;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** The high half of the product of two words or two pairs, in types that need no legalizing. */
record ScalarMultiplies(Builder ir, int bits) implements Multiplies {
    @Override
    public MutableList<Multiply> options(MagicNumber magic, Interval inputs) {
        boolean signed = inputs.min().signum() < 0;
        return Lists.mutable.of(new Multiply(
                "a multiply-high",
                bits,
                1,
                (x, factor) -> bits == Integer.SIZE
                        ? ir.call(
                                signed ? HexagonOp.M2_mpysu_up : HexagonOp.M2_mpyu_up,
                                Type.I32,
                                x,
                                Constant.i32(factor))
                        : highOfPairs(x, factor, signed)));
    }

    @Override
    public Value saturatedIncrement(Value input) {
        return ir.add(ir.call(Intrinsic.UMIN, input, Numbers.of(input.type(), -2)), 1);
    }

    @Override
    public Value remainder(Value dividend, Value quotient, long divisor) {
        return ir.sub(dividend, ir.mul(quotient, divisor));
    }

    private Value highOfPairs(Value x, long factor, boolean signed) {
        Value low = ir.trunc(x, Integer.SIZE);
        Value high = ir.trunc(upperWord(x), Integer.SIZE);
        Value middle = ir.add(product(high, factor), upperWord(product(low, factor)));
        Value other = ir.add(product(low, factor >> Integer.SIZE), ir.lowBits(middle, Integer.SIZE));
        Value unsigned = ir.add(product(high, factor >> Integer.SIZE), ir.add(upperWord(middle), upperWord(other)));
        // The unsigned product of a negative number is too high by the factor.
        return signed ? ir.sub(unsigned, ir.and(ir.sign(x), factor)) : unsigned;
    }

    private Value product(Value word, long factor) {
        return ir.call(HexagonOp.M2_dpmpyuu_s0, Type.I64, word, Constant.i32(factor));
    }

    private Value upperWord(Value pair) {
        return ir.lshr(pair, Integer.SIZE);
    }
}
