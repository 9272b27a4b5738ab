package hvx.align.dataflow;

import hvx.align.dataflow.Iteration.Part;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;

/**
 * The three blocks of a loop that is being written. A prologue runs the first steps and an epilogue the last, so that
 * the kernel between them meets no edge.
 *
 * @param first gives the input's values on entry, in the prologue
 * @param iterations how many the three run in all
 * @param before the steps of the prologue
 * @param unroll the steps in one trip of the kernel
 * @param after how many steps before the loop's end the kernel stops
 */
public record PeeledLoop(
        Builder prologue,
        Builder kernel,
        Builder epilogue,
        FirstIteration first,
        Value iterations,
        int before,
        int unroll,
        int after) {

    public Builder builder(Part part) {
        return switch (part) {
            case PROLOGUE -> prologue;
            case KERNEL -> kernel;
            case EPILOGUE -> epilogue;
        };
    }

    /** Ends the kernel with a count of its trips, and returns its branch. */
    public Instruction closeKernel() {
        Instruction left = kernel.phi(Type.I32);
        Value fewer = kernel.add(left, -1);
        left.addIncoming(
                prologue.binary(Opcode.UDIV, prologue.add(iterations, -before - after), unroll), prologue.block());
        left.addIncoming(fewer, kernel.block());
        return kernel.branch(kernel.compare(Comparison.EQ, fewer, Constant.i32(0)), epilogue.block(), kernel.block());
    }
}
