package hvx.codegen.matrix;

import hvx.codegen.matrix.MatrixCall.Product;
import hvx.codegen.shuffle.Splats;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Replaces the matrix intrinsics by loads, stores, shuffles and multiply-accumulates on columns. */
public record LowerMatrices(MatrixLayout layout) implements Pass<Function> {
    @Override
    public void run(Function function, PassContext context) {
        expandCalls(function, context);
        ListIterable<Block> blocks = function.controlFlow().reversePostOrder().select(ScaledSums::mayHold);
        boolean simplified = Splats.simplify(function, blocks, context);
        if (blocks.count(block -> ScaledSums.lower(block, context)) > 0 || simplified) {
            DeadCode.eraseFrom(function);
        }
    }

    /** The part that gives generic IR alone, and so suits a function without HVX too. */
    public void expandCalls(Function function, PassContext context) {
        if (function.blocks().noneSatisfy(this::hasCalls)) {
            return;
        }
        planTiles(function, context).each(product -> product.apply(context));
        DeadCode.eraseFrom(function);
        ControlFlow<Block> flow = function.controlFlow();
        ListIterable<Block> unreachable =
                function.blocks().reject(flow::isReachable).select(this::hasCalls);
        new Expander(layout, context)
                .expand(flow.reversePostOrder().toImmutable().newWithAll(unreachable));
        DeadCode.eraseFrom(function);
    }

    private ListIterable<TiledProduct> planTiles(Function function, PassContext context) {
        Analyses analyses = Analyses.of(function);
        MutableList<TiledProduct> plans = Lists.mutable.empty();
        for (Block block : analyses.flow().reversePostOrder()) {
            AccessOrder order = new AccessOrder(block, analyses);
            for (Product product : calls(block).selectInstancesOf(Product.class)) {
                TiledProduct.plan(product, layout, order, context.target().vectorBytes())
                        .ifPresent(plans::add);
            }
        }
        return plans;
    }

    private boolean hasCalls(Block block) {
        return calls(block).notEmpty();
    }

    private ListIterable<MatrixCall> calls(Block block) {
        return block.instructions()
                .flatCollect(each -> MatrixCall.of(each, layout).stream().toList());
    }
}
