package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.isWord;

import hvx.codegen.legal.Legalization;
import hvx.codegen.vector.VectorForms;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counting, reversing and funnelling bits, on the types that have no instruction for it. */
record BitExpansion(Legalization job) implements Expansion.Rules {
    @Override
    public @Nullable Value expand(Instruction call, Builder ir) {
        String family = GenericIntrinsics.family(call);
        if (family.isEmpty() || isWord(call) || (isVector(call) && VectorForms.exists(call, job))) {
            return null;
        }
        Value value = call.operand(0);
        return switch (family) {
            case "ctpop" -> population(value, ir);
            case "ctlz" -> leadingZeros(value, ir);
            case "cttz" -> ir.sub(bits(value), ir.leadingZeros(ir.and(ir.not(value), ir.add(value, -1))));
            case "bswap" -> reversed(family, value, Byte.SIZE, ir);
            case "bitreverse" -> reversed(family, value, 1, ir);
            case "fshl", "fshr" -> funnel(family.equals("fshl"), value, call.operand(1), call.operand(2), ir);
            default -> null;
        };
    }

    /** The next width that has an instruction, or that can be halved into ones that do. */
    private static int roundWidth(Value value) {
        return Math.max(isVector(value) ? Short.SIZE : Integer.SIZE, Shapes.ceilingPowerOfTwo(bits(value)));
    }

    private static Value population(Value value, Builder ir) {
        int bits = bits(value);
        if (bits < roundWidth(value)) {
            return ir.trunc(ir.call(Intrinsic.CTPOP, ir.zext(value, roundWidth(value))), bits);
        }
        return ir.zext(
                ir.add(ir.call(Intrinsic.CTPOP, lowHalf(value, ir)), ir.call(Intrinsic.CTPOP, highHalf(value, ir))),
                bits);
    }

    private static Value leadingZeros(Value value, Builder ir) {
        int bits = bits(value);
        int round = roundWidth(value);
        if (bits < round) {
            return ir.trunc(ir.add(ir.leadingZeros(ir.zext(value, round)), bits - round), bits);
        }
        Value high = highHalf(value, ir);
        Value inLow = ir.add(ir.leadingZeros(lowHalf(value, ir)), bits / 2);
        return ir.zext(ir.select(ir.compare(Comparison.EQ, high, 0), inLow, ir.leadingZeros(high)), bits);
    }

    /** Reverses the order of the units of this many bits. */
    private static Value reversed(String family, Value value, int unit, Builder ir) {
        int bits = bits(value);
        int round = Math.max(isVector(value) ? Byte.SIZE : Integer.SIZE, Shapes.ceilingPowerOfTwo(bits));
        if (bits < round) {
            return ir.trunc(ir.lshr(ir.call(family, ir.zext(value, round)), round - bits), bits);
        } else if (bits > Integer.SIZE) {
            Value high = ir.shl(ir.zext(ir.call(family, lowHalf(value, ir)), bits), bits / 2);
            return ir.or(high, ir.zext(ir.call(family, highHalf(value, ir)), bits));
        }
        Value current = ir.or(ir.shl(value, bits / 2), ir.lshr(value, bits / 2));
        for (int distance = bits / 4; distance >= unit; distance /= 2) {
            Value lower = Numbers.of(
                    value.type(),
                    Numbers.ones(bits).divide(Numbers.power(distance).add(BigInteger.ONE)));
            current = ir.or(ir.shl(ir.and(current, lower), distance), ir.and(ir.lshr(current, distance), lower));
        }
        return current;
    }

    private static Value funnel(boolean left, Value high, Value low, Value given, Builder ir) {
        int bits = bits(high);
        Optional<BigInteger> constant = Numbers.uniform(given);
        if (constant.isPresent() || bits == 1) {
            int amount = constant.orElse(BigInteger.ZERO)
                    .mod(BigInteger.valueOf(bits))
                    .intValue();
            int up = left ? amount : bits - amount;
            return amount == 0 ? (left ? high : low) : ir.or(ir.shl(high, up), ir.lshr(low, bits - up));
        }
        Value amount = Integer.bitCount(bits) == 1
                ? ir.and(given, bits - 1)
                : ir.binary(Opcode.UREM, given, Numbers.of(given.type(), bits));
        Value rest = ir.sub(bits - 1, amount);
        return left
                ? ir.or(ir.shl(high, amount), ir.lshr(ir.lshr(low, 1), rest))
                : ir.or(ir.shl(ir.shl(high, 1), rest), ir.lshr(low, amount));
    }

    private static Value lowHalf(Value value, Builder ir) {
        return ir.trunc(value, bits(value) / 2);
    }

    private static Value highHalf(Value value, Builder ir) {
        return lowHalf(ir.lshr(value, bits(value) / 2), ir);
    }
}
