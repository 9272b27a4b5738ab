package hvx.codegen.prepare;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;

/** Divides a scalar by a constant with a multiply and shifts (Granlund and Montgomery, PLDI 1994). */
final class ScalarDivision {
    private final Builder ir;
    private final Type.Int type;
    private final Value dividend;

    private ScalarDivision(Instruction division) {
        this.ir = Builder.before(division);
        this.type = (Type.Int) division.type();
        this.dividend = division.operand(0);
    }

    static void expand(Instruction division) {
        if (!(division.operand(1) instanceof Constant.Int divisor) || divisor.value() == 0) {
            return;
        }
        ScalarDivision by = new ScalarDivision(division);
        boolean isSigned = division.is(Opcode.SDIV) || division.is(Opcode.SREM);
        Value result =
                isSigned ? by.signed(divisor.value(), division.has(Flag.EXACT)) : by.unsigned(divisor.unsigned());
        if (division.is(Opcode.UREM) || division.is(Opcode.SREM)) {
            result = by.ir.binary(Opcode.SUB, by.dividend, by.ir.binary(Opcode.MUL, result, divisor));
        }
        division.replaceUsesWith(result);
        division.erase();
    }

    private Value unsigned(long divisor) {
        int log = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        if (Long.bitCount(divisor) == 1) {
            return apply(Opcode.LSHR, dividend, log);
        }
        BigInteger exact = new BigInteger(Long.toUnsignedString(divisor));
        BigInteger[] shorter = BigInteger.ONE.shiftLeft(type.bits() + log - 1).divideAndRemainder(exact);
        if (exact.subtract(shorter[1]).bitLength() < log) {
            return apply(Opcode.LSHR, highProduct(shorter[0].longValue() + 1), log - 1);
        }
        // The multiplier has one bit too many, which adding the dividend supplies.
        Value high = highProduct(multiplier(exact, type.bits() + log));
        Value halfRest = apply(Opcode.LSHR, ir.binary(Opcode.SUB, dividend, high), 1);
        return apply(Opcode.LSHR, ir.binary(Opcode.ADD, high, halfRest), log - 1);
    }

    private Value signed(long divisor, boolean isExact) {
        long magnitude = divisor < 0 ? -divisor : divisor;
        int log = Long.SIZE - Long.numberOfLeadingZeros(magnitude - 1);
        Value sign = apply(Opcode.ASHR, dividend, type.bits() - 1);
        Value quotient;
        if (Long.bitCount(magnitude) == 1) {
            Value bias = isExact || log == 0 ? new Constant.Int(type, 0) : apply(Opcode.LSHR, sign, type.bits() - log);
            quotient = apply(Opcode.ASHR, ir.binary(Opcode.ADD, dividend, bias), log);
        } else {
            // The unsigned product of a negative dividend is too high by the multiplier.
            long multiplier = multiplier(BigInteger.valueOf(magnitude), type.bits() + log - 1);
            Value high = ir.binary(Opcode.SUB, highProduct(multiplier), apply(Opcode.AND, sign, multiplier));
            quotient = ir.binary(Opcode.SUB, apply(Opcode.ASHR, high, log - 1), sign);
        }
        return divisor < 0 ? ir.binary(Opcode.SUB, new Constant.Int(type, 0), quotient) : quotient;
    }

    private static long multiplier(BigInteger divisor, int shift) {
        return BigInteger.ONE.shiftLeft(shift).divide(divisor).longValue() + 1;
    }

    /** The upper half of the unsigned product with the dividend. */
    private Value highProduct(long factor) {
        if (type.equals(Type.I32)) {
            return ir.call(HexagonOp.M2_mpyu_up, type, dividend, Constant.i32(factor));
        }
        Value low = ir.cast(Opcode.TRUNC, dividend, Type.I32);
        Value high = ir.cast(Opcode.TRUNC, upperWord(dividend), Type.I32);
        Value middle = ir.binary(Opcode.ADD, product(high, factor), upperWord(product(low, factor)));
        Value other =
                ir.binary(Opcode.ADD, product(low, factor >> Integer.SIZE), apply(Opcode.AND, middle, 0xffffffffL));
        Value carries = ir.binary(Opcode.ADD, upperWord(middle), upperWord(other));
        return ir.binary(Opcode.ADD, product(high, factor >> Integer.SIZE), carries);
    }

    private Value product(Value word, long factor) {
        return ir.call(HexagonOp.M2_dpmpyuu_s0, Type.I64, word, Constant.i32(factor));
    }

    private Value upperWord(Value pair) {
        return apply(Opcode.LSHR, pair, Integer.SIZE);
    }

    private Value apply(Opcode opcode, Value left, long right) {
        return ir.binary(opcode, left, new Constant.Int(type, right));
    }
}
