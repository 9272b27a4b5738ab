package hvx.align.carry;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Arrays;
import java.util.Optional;

/** An operation whose terms may be combined in any order. The model is a scalar instruction that applies it. */
record Combiner(Operator operator, Instruction model) {
    /** A subtraction adds to its left operand, and a multiply-add to its last. */
    static Optional<Combiner> of(Instruction model) {
        Operator operator = model.is(Opcode.SUB)
                ? Opcode.ADD
                : model.is(Opcode.FSUB) || model.calls(Intrinsic.FMULADD) ? Opcode.FADD : model.operator();
        return reduction(operator).map(found -> new Combiner(operator, model));
    }

    static Optional<Intrinsic> reduction(Operator operator) {
        return Arrays.stream(Intrinsic.values())
                .filter(each -> each.has(IntrinsicTrait.REDUCTION) && each.base() == operator)
                .findFirst();
    }

    /** Whether the model may take the running value as this operand. */
    boolean accumulates(int operand) {
        return model.operator() == operator || operand == (model.calls(Intrinsic.FMULADD) ? 2 : 0);
    }

    /** Floats may be regrouped only where the input says so. */
    boolean isAllowed() {
        return !Shapes.isFloat(model)
                || model.has(Flag.FAST)
                || (operator instanceof Opcode ? model.has(Flag.REASSOC) : model.has(Flag.NNAN) && model.has(Flag.NSZ));
    }

    /** Lanes that leave a result as it is, once this value is in it. */
    Value neutral(Value included, int lanes, Builder ir) {
        Type type = Shapes.withLanes(included.type(), lanes);
        if (operator == Opcode.FADD || operator == Opcode.FMUL) {
            Type.Floating number = (Type.Floating) included.type();
            return Numbers.of(
                    type,
                    operator == Opcode.FADD
                            ? Numbers.power(number.bits() - 1)
                            : Numbers.ones(number.bits() - 2 - number.fractionBits())
                                    .shiftLeft(number.fractionBits()));
        }
        return isIdempotent() ? ir.splat(included, lanes) : Numbers.of(type, operator == Opcode.MUL ? 1 : 0);
    }

    boolean isIdempotent() {
        return operator instanceof Intrinsic || operator == Opcode.AND || operator == Opcode.OR;
    }

    Value apply(Value left, Value right, Builder ir) {
        return permitted(
                operator instanceof Opcode opcode
                        ? ir.emit(opcode, left.type(), Detail.NONE, left, right)
                        : ir.call((Intrinsic) operator, left.type(), left, right));
    }

    /** Combines a start with all the lanes, which began as {@link #neutral} to it. */
    Value reduce(Value start, Value vector, Builder ir) {
        Intrinsic reduction = reduction(operator).orElseThrow();
        if (operator == Opcode.FADD || operator == Opcode.FMUL) {
            return permitted(ir.call(reduction, start.type(), start, vector));
        }
        Value lanes = permitted(ir.call(reduction, start.type(), vector));
        return isIdempotent() ? lanes : ir.binary((Opcode) operator, lanes, start);
    }

    /** In another order the parts may wrap, so only the flags of floats stay. */
    Instruction permitted(Instruction made) {
        made.setFlags(model.flags().select(Flag::isFastMath));
        return made;
    }
}
