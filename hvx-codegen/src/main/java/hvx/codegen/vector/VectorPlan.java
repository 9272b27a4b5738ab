package hvx.codegen.vector;

import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The plan for one instruction on vectors, which may take in some that feed it.
 *
 * @param inputs the vectors that it reads from registers
 * @param isLaneWise whether it works in any base width; if not, its inputs have their lanes in sequence
 * @param ways for one that is not lane-wise, among how many registers neighbouring lanes of its result are dealt
 */
record VectorPlan(
        Instruction instruction, ListIterable<Value> inputs, boolean isLaneWise, int ways, Emission emission) {
    interface Emission {
        /** Returns the registers of a vector, a scalar result alone, or nothing. */
        ListIterable<Value> emit(PlanEmitter emitter);
    }

    static VectorPlan laneWise(Instruction instruction, ListIterable<Value> inputs, Emission emission) {
        return new VectorPlan(instruction, inputs, true, 1, emission);
    }

    /** A lane-wise step on the instruction's own vector operands. */
    static VectorPlan laneWise(Instruction instruction, Emission emission) {
        return laneWise(instruction, instruction.operands().select(Shapes::isVector), emission);
    }

    static VectorPlan inSequence(Instruction instruction, ListIterable<Value> inputs, Emission emission) {
        return new VectorPlan(instruction, inputs, false, 1, emission);
    }
}
