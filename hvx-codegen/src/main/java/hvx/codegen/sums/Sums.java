package hvx.codegen.sums;

import hvx.core.analysis.Evolution;
import hvx.core.analysis.KnownBits;
import hvx.core.analysis.LowBits;
import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;
import org.jspecify.annotations.Nullable;

/** Rewrites each sum of narrow lanes with the instructions that take several of its summands at once. */
public final class Sums {
    private final PassContext context;
    private final Function function;
    private @Nullable Evolution evolution;

    private Sums(Function function, PassContext context) {
        this.function = function;
        this.context = context;
    }

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        ListIterable<Block> blocks = instructions
                .collectIf(each -> WeightedSum.isRoot(each) || StencilExtremes.isExtreme(each), Instruction::block)
                .distinct();
        if (blocks.notEmpty()) {
            Sums pass = new Sums(blocks.getFirst().function(), context);
            KnownBits known = new KnownBits();
            // Addresses are read before anything changes, and the old roots are named until everything is made.
            blocks.collect(block -> pass.plan(block, known))
                    .flatCollect(Supplier::get)
                    .each(each -> each.getOne().replaceUsesWith(each.getTwo()));
        }
    }

    private Supplier<ListIterable<Pair<Instruction, Value>>> plan(Block block, KnownBits known) {
        ListIterable<Pair<Instruction, WeightedSum>> sums = WeightedSum.allOf(block.instructions(), known)
                .select(each -> each.getTwo().summands().size() > 1);
        StencilSums stencils =
                new StencilSums(new StencilRows(block, sums.collect(Pair::getTwo), this::evolution), context);
        StencilExtremes extremes = new StencilExtremes(block, known, this::evolution, context);
        ByteSums bytes = new ByteSums(context);
        return () -> sums.flatCollect(each -> replacement(each.getOne(), each.getTwo(), stencils, bytes).stream()
                        .toList())
                .toList()
                .withAll(extremes.rewrite());
    }

    private static Optional<Pair<Instruction, Value>> replacement(
            Instruction root, WeightedSum sum, StencilSums stencils, ByteSums bytes) {
        Instruction user = root.hasOneUse() ? root.users().getOnly() : root;
        Optional<Value> shifted = user.operand(0).equals(root) ? bytes.withSplitWeights(user, sum) : Optional.empty();
        if (shifted.isPresent()) {
            return Optional.of(Tuples.pair(user, shifted.get()));
        }
        WeightedSum rest = bytes.rewrite(root, stencils.rewrite(root, sum));
        return rest.equals(sum)
                ? Optional.empty()
                : Optional.of(Tuples.pair(root, rest.emit(Shapes.bits(root), Builder.before(root))));
    }

    private Evolution evolution() {
        if (evolution == null) {
            ControlFlow<Block> flow = function.controlFlow();
            evolution = new Evolution(function, flow, new LowBits(function, flow));
        }
        return evolution;
    }
}
