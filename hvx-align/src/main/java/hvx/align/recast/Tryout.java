package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.analysis.Analyses;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import java.util.function.Consumer;

/**
 * A recast copy of a loop, which runs in its place until it is dropped.
 *
 * @param copy the header of the loop that is to be vectorized
 * @param choice the branch ahead of both, which enters the copy if its condition is true
 * @param completion what is left to do once the function has been analysed again
 */
public record Tryout(Nest original, Block copy, Instruction choice, Consumer<Analyses> completion) {
    /** Takes an entry that is closed. */
    static Tryout of(Entry entry, Block copy) {
        return new Tryout(entry.nest(), copy, entry.ir().block().terminator(), analyses -> {});
    }

    public void drop() {
        choice.setOperand(0, Constant.FALSE);
    }
}
