package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isInteger;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.isWord;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.codegen.vector.VectorForms;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** Extremes, saturation, three-way comparison, vector division, and what HVX cannot do on bytes. */
record IntegerExpansion(Legalization job) implements Expansion.Rules {
    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        if (!isInteger(instruction)) {
            return null;
        }
        return switch (instruction.opcode()) {
            case CALL -> intrinsic(GenericIntrinsics.family(instruction), instruction, ir);
            case UDIV, SDIV, UREM, SREM -> isVector(instruction) ? LongDivision.unrolled(instruction, job, ir) : null;
            case MUL, SHL, LSHR, ASHR ->
                isVector(instruction) && bits(instruction) == Byte.SIZE ? onBytes(instruction, ir) : null;
            default -> null;
        };
    }

    private static @Nullable Value onBytes(Instruction instruction, Builder ir) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        Optional<BigInteger> constant = Numbers.uniform(right);
        if (instruction.is(Opcode.MUL)
                && constant.filter(number -> number.bitCount() == 1).isPresent()) {
            return ir.shl(left, constant.get().getLowestSetBit());
        } else if (!instruction.is(Opcode.MUL) && constant.isPresent()) {
            return null;
        }
        Value wide = ir.resize(left, Short.SIZE, instruction.is(Opcode.ASHR));
        return ir.trunc(ir.binary(instruction.opcode(), wide, ir.zext(right, Short.SIZE)), Byte.SIZE);
    }

    private @Nullable Value intrinsic(String family, Instruction call, Builder ir) {
        if (family.isEmpty() || (isVector(call) && VectorForms.exists(call, job))) {
            return null;
        }
        Value left = call.operand(0);
        Value right = call.operand(1);
        return switch (family) {
            case "smin", "smax", "umin", "umax" -> isWord(call) ? null : extreme(family, left, right, ir);
            case "abs" -> isWord(call) ? null : ir.call(Intrinsic.SMAX, left, ir.sub(0, left));
            case "uadd.sat" -> ir.add(ir.call(Intrinsic.UMIN, left, ir.not(right)), right);
            case "usub.sat" -> ir.sub(ir.call(Intrinsic.UMAX, left, right), right);
            case "sadd.sat", "ssub.sat" -> saturated(family, left, right, ir);
            case "sshl.sat", "ushl.sat" -> {
                boolean signed = family.startsWith("s");
                Value shifted = ir.shl(left, right);
                Value isWhole =
                        ir.compare(Comparison.EQ, ir.binary(signed ? Opcode.ASHR : Opcode.LSHR, shifted, right), left);
                yield ir.select(isWhole, shifted, signed ? limitWithSignOf(left, ir) : Numbers.of(left.type(), -1));
            }
            case "scmp", "ucmp" -> {
                Comparison greater = family.startsWith("s") ? Comparison.SGT : Comparison.UGT;
                yield ir.sub(
                        ir.sext(ir.compare(greater, right, left), bits(call)),
                        ir.sext(ir.compare(greater, left, right), bits(call)));
            }
            default -> null;
        };
    }

    private static Value extreme(String family, Value left, Value right, Builder ir) {
        boolean signed = family.startsWith("s");
        if (!isVector(left) && bits(left) < Long.SIZE) {
            int wide = bits(TypeTable.container(left.type()));
            return ir.trunc(ir.call(family, ir.resize(left, wide, signed), ir.resize(right, wide, signed)), bits(left));
        }
        Value isGreater = ir.compare(signed ? Comparison.SGT : Comparison.UGT, left, right);
        return family.endsWith("max") ? ir.select(isGreater, left, right) : ir.select(isGreater, right, left);
    }

    private static Value saturated(String family, Value left, Value right, Builder ir) {
        if (left.type().equals(Type.I32)) {
            return ir.call("llvm.hexagon.A2." + family.substring(1, 4) + "sat", Type.I32, left, right);
        }
        ListIterable<Value> wrapped = OverflowExpansion.resultAndOverflow(family, left, right, ir);
        return ir.select(wrapped.getLast(), limitWithSignOf(left, ir), wrapped.getFirst());
    }

    private static Value limitWithSignOf(Value value, Builder ir) {
        return ir.xor(ir.sign(value), Numbers.of(value.type(), Numbers.ones(bits(value) - 1)));
    }
}
