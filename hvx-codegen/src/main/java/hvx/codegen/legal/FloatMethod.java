package hvx.codegen.legal;

import hvx.core.api.Cpu;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;

/** How the sums and products of a vector of floats are computed. See docs/floats.md. */
public enum FloatMethod {
    IEEE_INSTRUCTIONS,
    QFLOAT,
    INTEGER_CODE;

    /** The IEEE instructions come first, since they are exact and also need no conversion. */
    public static FloatMethod of(Instruction operation, Legalization job) {
        if (job.hasIeeeInstructions()) {
            return IEEE_INSTRUCTIONS;
        }
        return job.isAtLeast(Cpu.V68) && FloatFreedom.allowsQfloat(operation) ? QFLOAT : INTEGER_CODE;
    }
}
