package hvx.codegen.shuffle;

import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Replaces shuffles by HVX permutes on whole registers. What remains is splats of a scalar, shuffles that only name
 * registers, and those of masks, of pointers or with a result of eight bytes or less.
 */
public final class LowerShuffles implements Pass<Function> {
    @Override
    public void run(Function function, PassContext context) {
        ListIterable<Block> blocks = function.controlFlow().reversePostOrder();
        // Each stage counts the users of a value, so none may be dead.
        sweep(function, blocks.flatCollect(Block::instructions).count(ShuffleCalls::expand) > 0);
        sweep(function, Splats.simplify(function, blocks, context));
        sweep(function, AdjacentAccesses.join(function, blocks, context));
        if (blocks.count(block -> ShuffleMotion.move(block, context)) > 0) {
            Splats.simplify(function, blocks, context);
            DeadCode.eraseFrom(function);
        }
        sweep(function, blocks.count(block -> lower(block, context)) > 0);
    }

    private static boolean lower(Block block, PassContext context) {
        BlockPlan plan = BlockPlan.of(block, context.target().vectorBytes());
        plan.apply(context);
        return plan.roots().notEmpty();
    }

    private static void sweep(Function function, boolean changed) {
        if (changed) {
            DeadCode.eraseFrom(function);
        }
    }
}
