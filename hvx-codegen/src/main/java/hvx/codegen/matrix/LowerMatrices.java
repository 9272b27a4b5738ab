package hvx.codegen.matrix;

import hvx.codegen.matrix.MatrixCall.Product;
import hvx.codegen.pass.FunctionPass;
import hvx.codegen.pass.PassContext;
import hvx.codegen.shuffle.MemoryOrder;
import hvx.codegen.shuffle.Splats;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.transform.DeadCode;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Replaces the matrix intrinsics by loads, stores, shuffles and multiply-accumulates on columns. */
public record LowerMatrices(MatrixLayout layout) implements FunctionPass {
    @Override
    public void run(Function function, PassContext context) {
        if (function.blocks().anySatisfy(block -> calls(block).notEmpty())) {
            planFusions(function, context).each(fusion -> fusion.apply(context));
            DeadCode.eraseFrom(function);
            ControlFlow flow = ControlFlow.of(function);
            new Expander(layout, context)
                    .expand(flow.reversePostOrder()
                            .newWithAll(
                                    function.blocks().reject(flow::isReachable).select(block -> calls(block)
                                            .notEmpty())));
            DeadCode.eraseFrom(function);
        }
        ListIterable<Block> blocks = ControlFlow.of(function).reversePostOrder().select(ScaledSums::mayHold);
        boolean simplified = Splats.simplify(function, blocks, context);
        if (blocks.count(block -> ScaledSums.lower(block, context)) > 0 || simplified) {
            DeadCode.eraseFrom(function);
        }
    }

    private ListIterable<Fusion> planFusions(Function function, PassContext context) {
        Analyses analyses = Analyses.of(function);
        MutableList<Fusion> fusions = Lists.mutable.empty();
        for (Block block : analyses.flow().reversePostOrder()) {
            MemoryOrder order = new MemoryOrder(block, analyses);
            for (Product product : calls(block).selectInstancesOf(Product.class)) {
                Fusion.plan(product, layout, order, context.target().vectorBytes())
                        .ifPresent(fusions::add);
            }
        }
        return fusions;
    }

    private ListIterable<MatrixCall> calls(Block block) {
        return block.instructions()
                .flatCollect(each -> MatrixCall.of(each, layout).stream().toList());
    }
}
