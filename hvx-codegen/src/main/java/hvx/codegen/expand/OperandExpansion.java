package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isWord;
import static hvx.core.ir.Shapes.lanes;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Operands of odd types where an instruction takes any integer, and casts that go by way of a word or the stack. */
record OperandExpansion(Legalization job) implements Expansion.Expander {

    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        Type type = instruction.type();
        return switch (instruction.opcode()) {
            case PTRTOINT, PTRTOADDR ->
                type.equals(Type.I32) ? null : ir.zext(ir.cast(instruction.opcode(), first, Type.I32), bits(type));
            case INTTOPTR ->
                first.type().equals(Type.I32) ? null : ir.cast(Opcode.INTTOPTR, ir.zext(first, Integer.SIZE), type);
            case GETELEMENTPTR -> withWordOperands(instruction, 1, true, ir);
            case ALLOCA -> withWordOperands(instruction, 0, false, ir);
            case EXTRACTELEMENT -> withWordOperands(instruction, 1, false, ir);
            case INSERTELEMENT ->
                instruction.operand(2) instanceof Constant.Int ? null : insertAnywhere(instruction, ir);
            case SWITCH -> isWord(first) ? null : switchOnWords(instruction, ir);
            case BITCAST ->
                first.type() == Type.Floating.FP128 || type == Type.Floating.FP128
                        ? throughStack(first, type, ir)
                        : null;
            case CALL ->
                instruction.calls(Intrinsic.EXPECT) || instruction.calls(Intrinsic.ARITHMETIC_FENCE) ? first : null;
            default -> null;
        };
    }

    private static @Nullable Value withWordOperands(Instruction instruction, int first, boolean signed, Builder ir) {
        if (instruction.operands().drop(first).allSatisfy(Shapes::isWord)) {
            return null;
        }
        return ir.copy(
                instruction,
                instruction
                        .operands()
                        .collectWithIndex((operand, index) ->
                                index < first || isWord(operand) ? operand : ir.resize(operand, Integer.SIZE, signed)));
    }

    private static Value insertAnywhere(Instruction insert, Builder ir) {
        int lanes = lanes(insert);
        int compared = Math.min(Integer.SIZE, bits(TypeTable.container(insert.type())));
        Value chosen = CrossLaneExpansion.compareToLanes(Comparison.EQ, insert.operand(2), lanes, compared, ir);
        return ir.select(chosen, ir.splat(insert.operand(1), lanes), insert.operand(0));
    }

    /** A switch on more than 64 bits becomes one on the number of the case. */
    private static Value switchOnWords(Instruction original, Builder ir) {
        MutableList<Value> operands = original.operands();
        Value tested = operands.getFirst();
        if (bits(tested) <= Long.SIZE) {
            operands.replaceAll(operand -> ir.zext(operand, bits(TypeTable.container(tested.type()))));
        } else {
            Value number = Constant.i32(0);
            for (int index = 1; index < operands.size(); index++) {
                Value matches = ir.compare(Comparison.EQ, tested, operands.set(index, Constant.i32(index)));
                number = ir.select(matches, Constant.i32(index), number);
            }
            operands.set(0, number);
        }
        Instruction copy = ir.copy(original, operands);
        copy.setBlocks(original.blocks());
        return copy;
    }

    private Value throughStack(Value value, Type type, Builder ir) {
        Value slot = job.scratchSlot(Type.Floating.FP128);
        ir.store(value, slot, Long.BYTES);
        return ir.load(type, slot, Long.BYTES);
    }
}
