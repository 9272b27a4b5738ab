package hvx.codegen.vector;

import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The plan for one instruction on vectors, which may take in some that feed it.
 *
 * @param inputs the vectors that it reads from registers
 * @param isLaneWise whether it works in any base width; if not, its vectors have their lanes in sequence
 */
record VectorPlan(Instruction instruction, ListIterable<Value> inputs, boolean isLaneWise, Emission emission) {
    interface Emission {
        /** Returns the registers of a vector, a scalar result alone, or nothing. */
        ListIterable<Value> emit(PlanEmitter emitter);
    }

    static VectorPlan laneWise(Instruction instruction, ListIterable<Value> inputs, Emission emission) {
        return new VectorPlan(instruction, inputs, true, emission);
    }

    /** A lane-wise step on the instruction's own vector operands. */
    static VectorPlan laneWise(Instruction instruction, Emission emission) {
        return laneWise(instruction, instruction.operands().select(Shapes::isVector), emission);
    }

    static VectorPlan inSequence(Instruction instruction, ListIterable<Value> inputs, Emission emission) {
        return new VectorPlan(instruction, inputs, false, emission);
    }
}
