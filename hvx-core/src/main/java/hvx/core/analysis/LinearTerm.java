package hvx.core.analysis;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;

/** An unknown in a {@link Linear} sum. */
public sealed interface LinearTerm {
    /** A value that is not taken apart. */
    record Symbol(Value value) implements LinearTerm {}

    /** The first value of an induction variable whose loop is entered from several places. */
    record Start(Instruction phi) implements LinearTerm {}

    /** A stride, times the number of iterations that the loop has finished. */
    record Steps(Loop<Block> loop, Value stride) implements LinearTerm {
        static Steps counting(Loop<Block> loop) {
            return new Steps(loop, Constant.i32(1));
        }
    }
}
