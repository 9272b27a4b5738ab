package hvx.core.transform;

import hvx.core.analysis.Effect;
import hvx.core.analysis.Loops;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** Computes ahead of a loop the values of its first iteration, as far as they follow from its phis. */
final class LoopEntry {
    private static final int LONGEST_CHAIN = 64;

    private final LoopShape shape;
    private final Loops loops;
    private final MutableMap<Value, Boolean> computable = Maps.mutable.empty();
    private final MutableMap<Value, Value> values = Maps.mutable.empty();

    LoopEntry(LoopShape shape, Loops loops) {
        this.shape = shape;
        this.loops = loops;
    }

    boolean canCompute(Value value) {
        return canCompute(value, LONGEST_CHAIN);
    }

    private boolean canCompute(Value value, int depth) {
        if (!(value instanceof Instruction instruction) || !isInside(instruction)) {
            return true;
        } else if (instruction.is(Opcode.PHI)) {
            return instruction.block().equals(shape.loop().header());
        }
        Boolean known = computable.get(value);
        if (known == null) {
            known = depth > 0
                    && Effect.isSpeculatable(instruction)
                    && instruction.operands().allSatisfy(operand -> canCompute(operand, depth - 1));
            computable.put(value, known);
        }
        return known;
    }

    Value first(Value value) {
        if (!(value instanceof Instruction instruction) || !isInside(instruction)) {
            return value;
        } else if (instruction.is(Opcode.PHI)) {
            return instruction.incoming(shape.preheader());
        }
        Value known = values.get(value);
        if (known == null) {
            Instruction copy =
                    shape.ahead().copy(instruction, instruction.operands().collect(this::first));
            copy.setFlags(copy.flags().select(Flag::isFastMath));
            known = copy;
            values.put(value, known);
        }
        return known;
    }

    boolean isInside(Instruction instruction) {
        return loops.contains(shape.loop(), instruction.block());
    }
}
