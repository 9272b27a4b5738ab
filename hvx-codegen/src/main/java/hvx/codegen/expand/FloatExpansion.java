package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isFloat;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.emit.FloatFormat;
import hvx.codegen.legal.Families;
import hvx.codegen.legal.FloatMethod;
import hvx.codegen.legal.Legalization;
import hvx.codegen.vector.FloatSteps;
import hvx.codegen.vector.VectorForms;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.api.Cpu;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * Operations on vectors of floats and on 16-bit floats. Signs, comparisons and extremes work on the bits, and are exact
 * on every version of HVX. Other work on 16 bits that has no instruction is done on {@code float} and rounded back.
 */
record FloatExpansion(Legalization job) implements Expansion.Rules {

    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        if (isTruncatedQfloatSum(instruction)) {
            return sumOfMagnitudes(instruction, ir);
        } else if (!isFloat(first)
                || (!isVector(first) && bits(first) > Short.SIZE)
                || (isVector(first) && VectorForms.hasStep(instruction, job))) {
            return null;
        }
        FloatFormat format = FloatFormat.of(first.type());
        return switch (instruction.opcode()) {
            case FNEG -> negated(first, ir);
            case FCMP -> compare(instruction, format, ir);
            case FADD, FSUB, FMUL, FDIV, FREM -> widened(instruction, ir);
            case CALL -> Families.isLaneWise(instruction) ? intrinsic(instruction, format, ir) : null;
            default -> null;
        };
    }

    private @Nullable Value intrinsic(Instruction call, FloatFormat format, Builder ir) {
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
            case "canonicalize" ->
                ir.select(format.isNan(format.magnitude(first, ir), ir), Numbers.of(call.type(), format.nan()), first);
            case "is.fpclass" ->
                format.isOfClass(first, Numbers.lane(call.operand(1), 0).longValue(), ir);
            case "fma", "fmuladd" -> isVector(call) ? unfused(call, ir) : fused(call, ir);
            default -> widened(call, ir);
        };
    }

    /** Terms that are qfloat results themselves are already off, so that nothing would be gained. */
    private boolean isTruncatedQfloatSum(Instruction sum) {
        return (sum.is(Opcode.FADD) || sum.is(Opcode.FSUB))
                && hasInstructions(sum)
                && FloatMethod.of(sum, job) == FloatMethod.QFLOAT
                && !job.target().cpu().isAtLeast(Cpu.V79)
                && sum.users().anySatisfy(user -> user.is(Opcode.FPTOSI))
                && sum.operands()
                        .noneSatisfy(term -> term instanceof Instruction made && FloatSteps.isSumOrProduct(made));
    }

    /**
     * Before v79, a qfloat difference that should be exact comes out one unit too high, so 1 - 2 would be truncated to 0.
     * Taking the lesser term from the greater, and then the sign, errs away from zero.
     */
    private Value sumOfMagnitudes(Instruction sum, Builder ir) {
        Value from = sum.operand(0);
        Value taken = sum.is(Opcode.FSUB) ? sum.operand(1) : negated(sum.operand(1), ir);
        Value size = like(sum, Opcode.FSUB, ranked("maximum", from, taken, ir), ranked("minimum", from, taken, ir), ir);
        return ir.select(isAbove(taken, from, ir), negated(size, ir), size);
    }

    private static Value negated(Value value, Builder ir) {
        FloatFormat format = FloatFormat.of(value.type());
        return ir.bitcast(
                ir.xor(ir.integers(value), Numbers.of(withBits(value.type(), format.bits()), format.signBit())),
                value.type());
    }

    /** An extreme by the instruction, which ranks NaNs by their sign. */
    private static Value ranked(String extreme, Value left, Value right, Builder ir) {
        Instruction plain = ir.call(extreme, left, right);
        plain.setFlags(Sets.immutable.of(Flag.NNAN));
        return plain;
    }

    /** For an {@code fmuladd}, where a product and a sum each take one instruction. */
    private static Value unfused(Instruction call, Builder ir) {
        Value product = like(call, Opcode.FMUL, call.operand(0), call.operand(1), ir);
        return like(call, Opcode.FADD, product, call.operand(2), ir);
    }

    private static Value like(Instruction model, Opcode opcode, Value left, Value right, Builder ir) {
        Instruction made = ir.emit(opcode, left.type(), Detail.NONE, left, right);
        made.setFlags(model.flags());
        return made;
    }

    /**
     * In a type that holds the product of two 16-bit floats exactly. Knuth's TwoSum gives what the sum loses, and
     * rounding it to odd leaves the second rounding as good as the only one.
     */
    private static Value fused(Instruction call, Builder ir) {
        Type wide = call.type() == Type.Floating.HALF ? Type.Floating.FLOAT : Type.Floating.DOUBLE;
        ListIterable<Value> terms = Families.arguments(call).collect(each -> ir.cast(Opcode.FPEXT, each, wide));
        Value product = ir.binary(Opcode.FMUL, terms.get(0), terms.get(1));
        Value sum = ir.binary(Opcode.FADD, product, terms.get(2));
        Value added = ir.binary(Opcode.FSUB, sum, product);
        Value lost = ir.binary(
                Opcode.FADD,
                ir.binary(Opcode.FSUB, product, ir.binary(Opcode.FSUB, sum, added)),
                ir.binary(Opcode.FSUB, terms.get(2), added));
        Value bits = ir.integers(sum);
        Value odd = ir.or(ir.add(bits, ir.sign(ir.xor(bits, ir.integers(lost)))), 1);
        Value isInexact = ir.emit(Opcode.FCMP, Type.I1, Comparison.ONE, lost, Numbers.of(wide, 0));
        return ir.cast(Opcode.FPTRUNC, ir.bitcast(ir.select(isInexact, odd, bits), wide), call.type());
    }

    private static @Nullable Value widened(Instruction instruction, Builder ir) {
        if (bits(instruction.operand(0)) > Short.SIZE) {
            return null;
        }
        Type wide = Shapes.withElement(instruction.type(), Type.Floating.FLOAT);
        ListIterable<Value> operands = Families.arguments(instruction)
                .collect(operand -> isFloat(operand) ? ir.cast(Opcode.FPEXT, operand, wide) : operand);
        Value result = Families.retyped(instruction, isFloat(instruction) ? wide : instruction.type(), operands, ir);

        return ir.cast(Opcode.FPTRUNC, result, instruction.type());
    }

    private Value compare(Instruction instruction, FloatFormat format, Builder ir) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        String name = instruction.detail(Comparison.class).name();
        Value never = Numbers.of(instruction.type(), 0);
        Value larger = ir.call(Intrinsic.SMAX, format.magnitude(left, ir), format.magnitude(right, ir));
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
    private Value isAbove(Value left, Value right, Builder ir) {
        if (hasInstructions(left)) {
            Instruction test = ir.emit(Opcode.FCMP, withBits(left.type(), 1), Comparison.OGT, left, right);
            test.setFlags(Sets.immutable.of(Flag.TOTAL_ORDER));
            return test;
        }
        return ir.compare(Comparison.SGT, rank(left, ir), rank(right, ir));
    }

    private static Value rank(Value value, Builder ir) {
        Value integers = ir.integers(value);
        return ir.xor(integers, ir.lshr(ir.sign(integers), 1));
    }

    private Value extreme(String family, Instruction call, FloatFormat format, Builder ir) {
        Value left = call.operand(0);
        Value right = call.operand(1);
        boolean isMax = family.startsWith("max");
        Value ordered = hasInstructions(left)
                ? ranked(isMax ? "maximum" : "minimum", left, right, ir)
                : ir.select(isAbove(left, right, ir), isMax ? left : right, isMax ? right : left);
        if (allows(call, Flag.NNAN)) {
            return ordered;
        }
        boolean skipsNan = family.endsWith("num");
        Value checked = ir.select(format.isNan(format.magnitude(right, ir), ir), skipsNan ? left : right, ordered);
        return ir.select(format.isNan(format.magnitude(left, ir), ir), skipsNan ? right : left, checked);
    }

    private boolean hasInstructions(Value value) {
        return isVector(value) && job.ranksFloats() && Type.scalarOf(value.type()) != Type.Floating.BFLOAT;
    }

    private static boolean allows(Instruction instruction, Flag flag) {
        return instruction.has(flag) || instruction.has(Flag.FAST);
    }
}
