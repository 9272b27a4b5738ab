package hvx.core.check;

import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Matches phis with the edges into their blocks: an entry for each edge, and one value for each predecessor. */
final class PhiEdges {
    private final MutableList<MutableList<Block>> sources;

    // By block id, and clear again after each sound phi.
    private final int[] unmatched;
    private final @Nullable Value[] values;

    PhiEdges(Function function) {
        sources = Lists.mutable.withNValues(function.blockIdLimit(), Lists.mutable::empty);
        for (Block block : function.blocks()) {
            block.successors().forEach(successor -> sources.get(successor.id()).add(block));
        }
        unmatched = new int[function.blockIdLimit()];
        values = new Value[function.blockIdLimit()];
    }

    /** Null if the phi is sound. */
    @Nullable
    String fault(Instruction phi) {
        MutableList<Block> edges = sources.get(phi.block().id());
        edges.forEach(source -> unmatched[source.id()]++);
        for (int index = 0; index < phi.operandCount(); index++) {
            Block source = phi.blocks().get(index);
            Value earlier = values[source.id()];
            if (unmatched[source.id()]-- == 0) {
                return "this phi has an entry for " + source + " that matches no branch to " + phi.block();
            } else if (earlier != null && !earlier.equals(phi.operand(index))) {
                return "this phi has two values for " + source;
            }
            values[source.id()] = phi.operand(index);
        }
        for (Block source : edges) {
            if (unmatched[source.id()] > 0) {
                return "this phi lacks an entry for the branch from " + source;
            }
            values[source.id()] = null;
        }
        return null;
    }
}
