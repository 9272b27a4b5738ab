package hvx.core.graph;

import static hvx.core.graph.ControlFlow.UNREACHABLE;

import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * The dominator tree of the reachable blocks, by the simple form of Lengauer and Tarjan's algorithm (TOPLAS 1979).
 * Within this class a block is its depth-first preorder number.
 */
public final class Dominators<B> {
    private static final int NONE = -1;

    private final ControlFlow<B> flow;
    private final int[] immediate;
    private final ImmutableList<ImmutableList<B>> children;

    // A block's subtree holds the positions from position[block] to just under position[block] + size[block].
    private final int[] position;
    private final int[] size;

    Dominators(ControlFlow<B> flow) {
        this.flow = flow;
        immediate = immediateDominators(flow);
        position = new int[immediate.length];
        size = new int[immediate.length];
        layOutSubtrees();
        MutableList<MutableList<B>> lists = Lists.mutable.withNValues(immediate.length, Lists.mutable::empty);
        for (B block : flow.reversePostOrder().drop(1)) {
            lists.get(immediate[flow.preorderNumber(block)]).add(block);
        }
        children = lists.collect(MutableList::toImmutable).toImmutable();
    }

    /** Whether both blocks are reachable and every path to the second passes the first. A block dominates itself. */
    public boolean dominates(B dominator, B block) {
        int above = flow.preorderNumber(dominator);
        int below = flow.preorderNumber(block);
        return above != UNREACHABLE
                && below != UNREACHABLE
                && position[above] <= position[below]
                && position[below] < position[above] + size[above];
    }

    /** Empty for the entry and for unreachable blocks. */
    public Optional<B> immediate(B block) {
        int number = flow.preorderNumber(block);
        return number > 0 ? Optional.of(flow.inPreorder(immediate[number])) : Optional.empty();
    }

    /** The lowest block that dominates two reachable ones. */
    public B common(B first, B second) {
        B above = first;
        while (!dominates(above, second)) {
            above = immediate(above).orElseThrow();
        }
        return above;
    }

    /** The blocks that this one immediately dominates, in reverse postorder. */
    public ImmutableList<B> children(B block) {
        return flow.isReachable(block) ? children.get(flow.preorderNumber(block)) : Lists.immutable.empty();
    }

    /** A dominator precedes its blocks in preorder, so one sweep up gives sizes and one sweep down gives positions. */
    private void layOutSubtrees() {
        Arrays.fill(size, 1);
        for (int block = immediate.length - 1; block > 0; block--) {
            position[block] = size[immediate[block]];
            size[immediate[block]] += size[block];
        }
        for (int block = 1; block < immediate.length; block++) {
            position[block] += position[immediate[block]];
        }
    }

    private int[] immediateDominators(ControlFlow<B> flow) {
        int count = flow.reversePostOrder().size();
        Forest forest = new Forest(count);
        int[] semi = forest.semidominator;
        int[] immediate = new int[count];
        int[] firstWaiting = new int[count];
        int[] nextWaiting = new int[count];
        Arrays.fill(firstWaiting, NONE);
        for (int block = count - 1; block > 0; block--) {
            for (B predecessor : flow.predecessors(flow.inPreorder(block))) {
                if (flow.isReachable(predecessor)) {
                    semi[block] = Math.min(semi[block], semi[forest.leastOnPath(flow.preorderNumber(predecessor))]);
                }
            }
            nextWaiting[block] = firstWaiting[semi[block]];
            firstWaiting[semi[block]] = block;
            int parent = flow.searchParent(block);
            forest.ancestor[block] = parent;
            for (int waiting = firstWaiting[parent]; waiting != NONE; waiting = nextWaiting[waiting]) {
                int least = forest.leastOnPath(waiting);
                immediate[waiting] = semi[least] < semi[waiting] ? least : parent;
            }
            firstWaiting[parent] = NONE;
        }
        for (int block = 1; block < count; block++) {
            if (immediate[block] != semi[block]) {
                immediate[block] = immediate[immediate[block]];
            }
        }
        return immediate;
    }

    /** The part of the depth-first tree that is done, with its paths compressed. */
    private static final class Forest {
        final int[] semidominator;
        final int[] ancestor;
        private final int[] least;
        private final int[] path;

        Forest(int count) {
            semidominator = new int[count];
            Arrays.setAll(semidominator, block -> block);
            least = semidominator.clone();
            ancestor = new int[count];
            Arrays.fill(ancestor, NONE);
            path = new int[count];
        }

        /** The block with the least semidominator on the way up to the root, which is itself left out. */
        int leastOnPath(int block) {
            int length = 0;
            for (int at = block; ancestor[at] != NONE && ancestor[ancestor[at]] != NONE; at = ancestor[at]) {
                path[length++] = at;
            }
            while (length > 0) {
                int at = path[--length];
                int above = ancestor[at];
                if (semidominator[least[above]] < semidominator[least[at]]) {
                    least[at] = least[above];
                }
                ancestor[at] = ancestor[above];
            }
            return least[block];
        }
    }
}
