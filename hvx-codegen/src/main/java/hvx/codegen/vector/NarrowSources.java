package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** Shows two kinds of wide value to be extensions of narrow ones, which later stages know how to use. */
public final class NarrowSources {
    private NarrowSources() {}

    public static void expose(Legalization job) {
        for (Instruction instruction :
                job.function().instructions().select(each -> job.table().isNative(each.type()))) {
            Builder ir = Builder.before(instruction);
            Value extension = instruction.calls(Intrinsic.ABS)
                    ? absoluteDifference(instruction, ir)
                    : spreadMask(instruction, ir);
            if (extension != null) {
                instruction.replaceUsesWith(extension);
                instruction.erase();
            }
        }
    }

    /** Predicates cannot be widened, so a mask is spread over the lanes that it was made from, and those extended. */
    private static @Nullable Value spreadMask(Instruction cast, Builder ir) {
        boolean signed = cast.is(Opcode.SEXT);
        if (!(signed || cast.is(Opcode.ZEXT))
                || !(cast.operand(0) instanceof Instruction mask)
                || !mask.is(Opcode.ICMP)
                || TypeTable.naturalBits(mask) >= bits(cast)) {
            return null;
        }
        return ir.resize(ir.resize(mask, TypeTable.naturalBits(mask), signed), bits(cast), signed);
    }

    /** The distance between two numbers fits their own width. */
    private static @Nullable Value absoluteDifference(Instruction call, Builder ir) {
        if (!(call.operand(0) instanceof Instruction difference)
                || !difference.is(Opcode.SUB)
                || !difference.operands().allSatisfy(Sum::isExtension)) {
            return null;
        }
        Instruction left = (Instruction) difference.operand(0);
        Instruction right = (Instruction) difference.operand(1);
        if (left.opcode() != right.opcode() || bits(left.operand(0)) != bits(right.operand(0))) {
            return null;
        }
        String sign = left.is(Opcode.SEXT) ? "s" : "u";
        Value larger = ir.call(sign + "max", left.operand(0), right.operand(0));
        return ir.zext(ir.sub(larger, ir.call(sign + "min", left.operand(0), right.operand(0))), bits(call));
    }
}
