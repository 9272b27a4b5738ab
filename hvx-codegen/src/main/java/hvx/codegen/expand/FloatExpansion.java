package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isFloat;
import static hvx.core.ir.Shapes.isVector;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.legal.Legalization;
import hvx.codegen.vector.ExactFloatPlans;
import hvx.codegen.vector.VectorSelection;
import hvx.core.api.Cpu;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** What {@code float.rules} leaves: work on 16 bits is done on {@code float} and rounded back, and the like. */
record FloatExpansion(Legalization job) implements Expansion.Expander {

    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        boolean computes =
                instruction.opcode().kind() == Opcode.Kind.BINARY || instruction.has(IntrinsicTrait.LANE_WISE);
        if (!computes || !isFloat(first) || (!isVector(first) && bits(first) > Short.SIZE)) {
            return null;
        } else if (isTruncatedQfloatSum(instruction)) {
            return sumOfMagnitudes(instruction, ir);
        } else if (VectorSelection.takes(instruction, job)) {
            return null;
        } else if (instruction.calls(Intrinsic.IS_FPCLASS)) {
            return FloatFields.of(first.type())
                    .isOfClass(first, Numbers.lane(instruction.operand(1), 0).longValue(), ir);
        } else if (instruction.calls(Intrinsic.FMULADD)) {
            Value product = like(instruction, Opcode.FMUL, first, instruction.operand(1), ir);
            return like(instruction, Opcode.FADD, product, instruction.operand(2), ir);
        }
        return widened(instruction, ir);
    }

    /** Terms that are qfloat results themselves are already off, so that nothing would be gained. */
    private boolean isTruncatedQfloatSum(Instruction sum) {
        return (sum.is(Opcode.FADD) || sum.is(Opcode.FSUB))
                && isVector(sum)
                && Type.scalarOf(sum.type()) != Type.Floating.BFLOAT
                && FloatFreedom.usesQfloat(sum, job.target())
                && !job.target().cpu().isAtLeast(Cpu.V79)
                && sum.users().anySatisfy(user -> user.is(Opcode.FPTOSI))
                && sum.operands()
                        .noneSatisfy(term -> term instanceof Instruction made && ExactFloatPlans.isSumOrProduct(made));
    }

    /**
     * Before v79, a qfloat difference that should be exact comes out one unit too high, so 1 - 2 would be truncated to 0.
     * Taking the lesser term from the greater, and then the sign, errs away from zero.
     */
    private Value sumOfMagnitudes(Instruction sum, Builder ir) {
        Value from = sum.operand(0);
        Value taken =
                sum.is(Opcode.FSUB) ? sum.operand(1) : ir.emit(Opcode.FNEG, sum.type(), Detail.NONE, sum.operand(1));
        Value size = like(
                sum,
                Opcode.FSUB,
                ranked(Intrinsic.MAXIMUM, from, taken, ir),
                ranked(Intrinsic.MINIMUM, from, taken, ir),
                ir);
        Value isNegative = ir.compare(Comparison.SGT, rank(taken, ir), rank(from, ir));
        return ir.select(isNegative, ir.emit(Opcode.FNEG, sum.type(), Detail.NONE, size), size);
    }

    /** An extreme by the instruction, which ranks NaNs by their sign. */
    private static Value ranked(Intrinsic extreme, Value left, Value right, Builder ir) {
        Instruction plain = ir.call(extreme, left.type(), left, right);
        plain.setFlags(Sets.immutable.of(Flag.NNAN));
        return plain;
    }

    private static Value like(Instruction model, Opcode opcode, Value left, Value right, Builder ir) {
        Instruction made = ir.emit(opcode, left.type(), Detail.NONE, left, right);
        made.setFlags(model.flags());
        return made;
    }

    private static @Nullable Value widened(Instruction instruction, Builder ir) {
        if (bits(instruction.operand(0)) > Short.SIZE) {
            return null;
        }
        Type wide = Shapes.withElement(instruction.type(), Type.Floating.FLOAT);
        ListIterable<Value> operands = instruction
                .arguments()
                .collect(operand -> isFloat(operand) ? ir.cast(Opcode.FPEXT, operand, wide) : operand);
        Value result = ir.retyped(instruction, isFloat(instruction) ? wide : instruction.type(), operands);

        return ir.cast(Opcode.FPTRUNC, result, instruction.type());
    }

    private static Value rank(Value value, Builder ir) {
        Value integers = ir.integers(value);
        return ir.xor(integers, ir.lshr(ir.sign(integers), 1));
    }
}
