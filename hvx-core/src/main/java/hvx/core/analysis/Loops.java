package hvx.core.analysis;

import hvx.core.ir.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function. A cycle with several entries is not one. */
public final class Loops {
    private final MutableMap<Block, Loop> innermost = Maps.mutable.empty();
    private final MutableList<Loop> all = Lists.mutable.empty();

    private Loops() {}

    public static Loops of(ControlFlow flow, Dominators dominators) {
        Loops loops = new Loops();
        // Later headers first, so that a loop is whole before the one around it adopts it.
        for (Block header : flow.reversePostOrder().asReversed()) {
            Deque<Block> latches = new ArrayDeque<>();
            flow.predecessors(header)
                    .select(from -> flow.isReachable(from) && dominators.dominates(header, from))
                    .each(latches::add);
            if (!latches.isEmpty()) {
                loops.gather(new Loop(header), latches, flow);
            }
        }
        loops.all.reverseThis();
        return loops;
    }

    private void gather(Loop loop, Deque<Block> pending, ControlFlow flow) {
        all.add(loop);
        innermost.put(loop.header(), loop);
        loop.addBlock();
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop known = innermost.get(block);
            if (known == null) {
                innermost.put(block, loop);
                loop.addBlock();
                flow.predecessors(block).select(flow::isReachable).each(pending::add);
            } else if (!loop.contains(known)) {
                Loop inner = known.outermost();
                loop.adopt(inner);
                flow.predecessors(inner.header()).select(flow::isReachable).each(pending::add);
            }
        }
    }

    /** In the reverse post-order of their headers. */
    public ListIterable<Loop> all() {
        return all;
    }

    /** The innermost loop that holds the block. */
    public @Nullable Loop around(Block block) {
        return innermost.get(block);
    }

    public boolean contains(Loop loop, Block block) {
        return loop.contains(around(block));
    }
}
