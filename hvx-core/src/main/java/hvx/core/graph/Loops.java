package hvx.core.graph;

import java.util.function.BiPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/** The nest of loops, found from the inside out by walking back from their latches (Havlak, TOPLAS 1997). */
public final class Loops<B> {
    private final MutableMap<B, Loop<B>> innermost = Maps.mutable.empty();
    private final MutableList<Loop<B>> all = Lists.mutable.empty();

    /** Takes the test for whether a header's loop may hold a block. */
    Loops(ControlFlow<B> flow, BiPredicate<B, B> mayHold) {
        // Later headers first, so that a loop is whole before the one around it adopts it.
        for (B header : flow.reversePostOrder().asReversed()) {
            MutableList<B> latches =
                    flow.predecessors(header).select(from -> mayHold.test(header, from), Lists.mutable.empty());
            if (latches.notEmpty()) {
                gather(new Loop<>(header, latches), flow, mayHold);
            }
        }
        all.reverseThis();
    }

    private void gather(Loop<B> loop, ControlFlow<B> flow, BiPredicate<B, B> mayHold) {
        all.add(loop);
        MutableList<B> pending = Lists.mutable.empty();
        pending.add(loop.header());
        while (pending.notEmpty()) {
            B block = pending.remove(pending.size() - 1);
            Loop<B> known = around(block);
            ListIterable<B> sources = Lists.fixedSize.empty();
            if (known == null) {
                innermost.put(block, loop);
                loop.add(block);
                sources = flow.predecessors(block);
            } else if (!loop.contains(known)) {
                sources = known.outermost().entrances();
                loop.adopt(known.outermost());
            }
            for (B source : sources) {
                if (mayHold.test(loop.header(), source)) {
                    pending.add(source);
                } else if (flow.isReachable(source)) {
                    loop.enterFrom(source);
                }
            }
        }
    }

    /** In the reverse postorder of their headers, so each comes before those inside it. */
    public ListIterable<Loop<B>> all() {
        return all;
    }

    /** The innermost loop that holds the block. */
    public @Nullable Loop<B> around(B block) {
        return innermost.get(block);
    }

    public boolean contains(Loop<B> loop, B block) {
        return loop.contains(around(block));
    }
}
