package hvx.core.transform;

import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.List;
import org.eclipse.collections.api.list.MutableList;

/**
 * Replaces a phi by another that it agrees with wherever it is defined. clang leaves such twins after the remainder of an
 * unrolled loop, and each would take a register and copies of its own.
 *
 * <pre>
 * b = phi [poison, x], [v, y]     becomes     a = phi [u, x], [v, y]
 * </pre>
 */
public final class TwinPhis {
    private static final int MOST_PHIS = 128;

    private TwinPhis() {}

    public static void merge(Function function) {
        for (Block block : function.blocks()) {
            MutableList<Instruction> phis = block.phis();
            if (phis.size() <= MOST_PHIS) {
                phis.select(phi -> phi.operands().anySatisfy(Value::isUndefined))
                        .each(phi -> merge(phi, phis));
            }
        }
    }

    private static void merge(Instruction partial, MutableList<Instruction> phis) {
        phis.detectOptional(other -> other.isPlaced() && !other.equals(partial) && covers(other, partial))
                .ifPresent(twin -> {
                    partial.replaceUsesWith(twin);
                    partial.erase();
                });
    }

    /** Only poison may become any value at all: {@code undef} may not become poison. */
    private static boolean covers(Instruction whole, Instruction partial) {
        return whole.type().equals(partial.type())
                && partial.blocks()
                        .allSatisfy(from -> partial.incoming(from) instanceof Constant.Poison
                                || partial.incoming(from).equals(whole.incoming(from)));
    }

    /** An optimizer may have copied a counter's step into each of the paths through a loop. This makes it once, where they join. */
    public static void joinSteps(Function function) {
        Loops<Block> loops = function.controlFlow().loops();
        for (Block block : function.blocks()) {
            Loop<Block> loop = loops.around(block);
            for (Instruction phi :
                    loop == null || loop.header().equals(block) ? List.<Instruction>of() : block.phis()) {
                if (phi.operand(0) instanceof Instruction step
                        && step.is(Opcode.ADD)
                        && step.operand(1) instanceof Constant.Int
                        && phi.operands()
                                .allSatisfy(each -> each instanceof Instruction twin
                                        && twin.is(Opcode.ADD)
                                        && twin.flags().equals(step.flags())
                                        && twin.operands().equals(step.operands()))) {
                    phi.replaceUsesWith(Builder.after(phi).copy(step, step.operands()));
                    phi.erase();
                }
            }
        }
    }
}
