package hvx.codegen.types;

import static hvx.codegen.emit.Shapes.bits;
import static hvx.codegen.emit.Shapes.isFloat;
import static hvx.codegen.emit.Shapes.isVector;
import static hvx.codegen.emit.Shapes.withBits;

import hvx.codegen.emit.FloatFormat;
import hvx.codegen.emit.Generic;
import hvx.codegen.emit.Numbers;
import hvx.codegen.emit.Shapes;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * Operations on vectors of floats and on 16-bit floats. Signs, comparisons and extremes work on the bits, and are exact
 * on every version of HVX. Other work on 16 bits that has no instruction is done on {@code float} and rounded back.
 */
record FloatRules(Legalization job) implements Expansion.Rules {

    @Override
    public @Nullable Value expand(Instruction instruction, Generic ir) {
        Value first = instruction.operand(0);
        if (!isFloat(first)
                || (!isVector(first) && bits(first) > Short.SIZE)
                || (isVector(first) && VectorForms.intrinsic(instruction, job).isPresent())) {
            return null;
        }
        FloatFormat format = FloatFormat.of(first.type());
        return switch (instruction.opcode()) {
            case FNEG ->
                ir.bitcast(
                        ir.xor(ir.integers(first), Numbers.of(withBits(first.type(), format.bits()), format.signBit())),
                        first.type());
            case FCMP -> compare(instruction, format, ir);
            case FADD, FSUB, FMUL, FDIV, FREM -> widened(instruction, ir);
            case CALL -> Families.isLaneWise(instruction) ? intrinsic(instruction, format, ir) : null;
            default -> null;
        };
    }

    private @Nullable Value intrinsic(Instruction call, FloatFormat format, Generic ir) {
        Value first = call.operand(0);
        String family = GenericIntrinsics.family(call);
        return switch (family) {
            case "fabs" -> ir.bitcast(format.magnitude(first, ir), call.type());
            case "copysign" ->
                ir.bitcast(
                        ir.or(format.magnitude(first, ir), ir.and(ir.integers(call.operand(1)), format.signBit())),
                        call.type());
            case "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum" ->
                extreme(family, call, format, ir);
            case "is.fpclass" ->
                format.isOfClass(first, Numbers.lane(call.operand(1), 0).longValue(), ir);
            case "fma", "fmuladd" ->
                isVector(call) && job.hasQfloat()
                        ? ir.binary(Opcode.FADD, ir.binary(Opcode.FMUL, first, call.operand(1)), call.operand(2))
                        : widened(call, ir);
            default -> widened(call, ir);
        };
    }

    private static @Nullable Value widened(Instruction instruction, Generic ir) {
        if (bits(instruction.operand(0)) > Short.SIZE) {
            return null;
        }
        // A fused sum of halves may need more bits than a float has, to be rounded only once.
        Type element = GenericIntrinsics.family(instruction).equals("fma") ? Type.Floating.DOUBLE : Type.Floating.FLOAT;
        Type wide = Shapes.withElement(instruction.type(), element);
        ListIterable<Value> operands = Families.arguments(instruction)
                .collect(operand -> isFloat(operand) ? ir.cast(Opcode.FPEXT, operand, wide) : operand);
        Value result = Families.retyped(
                instruction,
                isFloat(instruction) ? wide : instruction.type(),
                operands,
                "b?f16",
                Type.mangled(element),
                ir);
        return ir.cast(Opcode.FPTRUNC, result, instruction.type());
    }

    private Value compare(Instruction instruction, FloatFormat format, Generic ir) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        String name = instruction.detail(Comparison.class).name();
        Value never = Numbers.of(instruction.type(), 0);
        Value larger = ir.call("smax", format.magnitude(left, ir), format.magnitude(right, ir));
        Value zeros = ir.compare(Comparison.EQ, larger, 0);
        Value unordered = allows(instruction, Flag.NNAN) ? never : format.isNan(larger, ir);
        Value holds =
                switch (name.substring(1)) {
                    case "EQ" -> ir.or(ir.compare(Comparison.EQ, ir.integers(left), ir.integers(right)), zeros);
                    case "NE" -> ir.not(ir.or(ir.compare(Comparison.EQ, ir.integers(left), ir.integers(right)), zeros));
                    case "GT" -> ir.and(isAbove(left, right, ir), ir.not(zeros));
                    case "LT" -> ir.and(isAbove(right, left, ir), ir.not(zeros));
                    case "GE" -> ir.or(ir.not(isAbove(right, left, ir)), zeros);
                    case "LE" -> ir.or(ir.not(isAbove(left, right, ir)), zeros);
                    default -> name.equals("ORD") || name.equals("TRUE") ? ir.not(never) : never;
                };
        return name.startsWith("U") || name.equals("TRUE") ? ir.or(holds, unordered) : ir.and(holds, ir.not(unordered));
    }

    /** In the order in which NaNs lie beyond the infinities, and one zero lies below the other. */
    private Value isAbove(Value left, Value right, Generic ir) {
        if (hasInstructions(left)) {
            Instruction test = ir.builder().emit(Opcode.FCMP, withBits(left.type(), 1), Comparison.OGT, left, right);
            test.setFlags(Sets.immutable.of(VectorForms.TOTAL_ORDER));
            return test;
        }
        return ir.compare(Comparison.SGT, rank(left, ir), rank(right, ir));
    }

    private static Value rank(Value value, Generic ir) {
        Value integers = ir.integers(value);
        return ir.xor(integers, ir.lshr(ir.sign(integers), 1));
    }

    private Value extreme(String family, Instruction call, FloatFormat format, Generic ir) {
        Value left = call.operand(0);
        Value right = call.operand(1);
        boolean isMax = family.startsWith("max");
        Value ordered;
        if (hasInstructions(left)) {
            Instruction plain = ir.call(isMax ? "maximum" : "minimum", left, right);
            plain.setFlags(Sets.immutable.of(Flag.NNAN));
            ordered = plain;
        } else {
            ordered = ir.select(isAbove(left, right, ir), isMax ? left : right, isMax ? right : left);
        }
        if (allows(call, Flag.NNAN)) {
            return ordered;
        }
        boolean skipsNan = family.endsWith("num");
        Value checked = ir.select(format.isNan(format.magnitude(right, ir), ir), skipsNan ? left : right, ordered);
        return ir.select(format.isNan(format.magnitude(left, ir), ir), skipsNan ? right : left, checked);
    }

    private boolean hasInstructions(Value value) {
        return isVector(value) && job.hasQfloat() && Type.scalarOf(value.type()) != Type.Floating.BFLOAT;
    }

    private static boolean allows(Instruction instruction, Flag flag) {
        return instruction.has(flag) || instruction.has(Flag.FAST);
    }
}
