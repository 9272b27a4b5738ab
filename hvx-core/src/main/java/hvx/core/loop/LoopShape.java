package hvx.core.loop;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.transform.Edges;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/** A loop that is entered from one block, which leads nowhere else, and has one edge back to its header. */
public record LoopShape(Loop<Block> loop, Block preheader, Block latch) {
    /** Gives this shape to every loop whose edges can be moved, and returns whether there is any loop. */
    public static boolean impose(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        Loops<Block> loops = flow.loops();
        for (Loop<Block> loop : loops.all()) {
            ListIterable<Block> sources = flow.predecessors(loop.header());
            if (sources.allSatisfy(Edges::canRedirect)) {
                ListIterable<Block> entries = sources.reject(source -> loops.contains(loop, source));
                ListIterable<Block> latches = sources.select(source -> loops.contains(loop, source));
                if (entries.size() > 1 || entries.getFirst().successors().size() > 1) {
                    Edges.gather(entries, loop.header());
                }
                if (latches.sumOfInt(latch -> latch.successors().count(loop.header()::equals)) > 1) {
                    Edges.gather(latches, loop.header());
                }
            }
        }
        return loops.all().notEmpty();
    }

    static Optional<LoopShape> of(Loop<Block> loop, ControlFlow<Block> flow, Loops<Block> loops) {
        ListIterable<Block> sources = flow.predecessors(loop.header());
        return sources.detectOptional(source -> !loops.contains(loop, source))
                .filter(entry -> sources.size() == 2 && entry.successors().size() == 1 && Edges.canRedirect(entry))
                .map(entry -> new LoopShape(loop, entry, sources.detect(source -> !source.equals(entry))))
                .filter(shape -> shape.latch().successors().count(loop.header()::equals) == 1);
    }

    FirstIteration firstIteration(Loops<Block> loops) {
        return new FirstIteration(loop.header(), block -> loops.contains(loop, block), ahead());
    }

    /** Adds instructions just ahead of the loop. */
    Builder ahead() {
        return Builder.before(preheader.terminator());
    }
}
