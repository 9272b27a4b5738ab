package hvx.core.graph;

import java.util.Iterator;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/** The edges between some blocks, as they were when it was made. Later blocks count as unreachable. */
public final class ControlFlow<B> {
    static final int UNREACHABLE = -1;

    /** A block's place in the depth-first tree, by preorder numbers. */
    private static final class Visit<B> {
        final MutableList<B> predecessors = Lists.mutable.empty();
        int number = UNREACHABLE;
        int parent = UNREACHABLE;
        int lastDescendant = UNREACHABLE;
    }

    private final Visit<B> none = new Visit<>();
    private final MutableMap<B, Visit<B>> visits = Maps.mutable.empty();
    private final MutableList<B> preorder = Lists.mutable.empty();
    private final MutableList<B> reversePostOrder = Lists.mutable.empty();
    private @Nullable Dominators<B> dominators;
    private @Nullable Loops<B> loops;

    private ControlFlow() {}

    /** The first block is the entry. Predecessors are in the order of the blocks, whether reachable or not. */
    public static <B> ControlFlow<B> of(ListIterable<B> blocks, Function<B, Iterable<B>> successors) {
        ControlFlow<B> flow = new ControlFlow<>();
        flow.search(blocks.getFirst(), successors);
        flow.invertEdges(blocks, successors);
        return flow;
    }

    /** Only the blocks that the roots lead to, with predecessors in reverse postorder. */
    public static <B> ControlFlow<B> from(Iterable<B> roots, Function<B, Iterable<B>> successors) {
        ControlFlow<B> flow = new ControlFlow<>();
        roots.forEach(root -> flow.search(root, successors));
        flow.invertEdges(flow.reversePostOrder(), successors);
        return flow;
    }

    /** Each block that branches here, once. */
    public ListIterable<B> predecessors(B block) {
        return visit(block).predecessors;
    }

    /** The reachable blocks, each before its successors except along the back edges of cycles. */
    public ListIterable<B> reversePostOrder() {
        return reversePostOrder;
    }

    public boolean isReachable(B block) {
        return preorderNumber(block) != UNREACHABLE;
    }

    /** Whether the depth-first search reached the second block through the first, or they are the same. */
    public boolean isAncestor(B ancestor, B block) {
        Visit<B> above = visit(ancestor);
        int below = preorderNumber(block);
        return below != UNREACHABLE && above.number <= below && below <= above.lastDescendant;
    }

    /** For a graph with one root. */
    public Dominators<B> dominators() {
        if (dominators == null) {
            dominators = new Dominators<>(this);
        }
        return dominators;
    }

    /** The natural loops, for a graph with one root. A cycle with several entries is not one. */
    public Loops<B> loops() {
        if (loops == null) {
            loops = new Loops<>(this, dominators()::dominates);
        }
        return loops;
    }

    /** The loops with any number of entries, each headed by the entry that the search took. */
    public Loops<B> cycles() {
        return new Loops<>(this, this::isAncestor);
    }

    int preorderNumber(B block) {
        return visit(block).number;
    }

    B inPreorder(int number) {
        return preorder.get(number);
    }

    int searchParent(int number) {
        return visit(inPreorder(number)).parent;
    }

    private Visit<B> visit(B block) {
        return visits.getIfAbsentValue(block, none);
    }

    private void invertEdges(ListIterable<B> blocks, Function<B, Iterable<B>> successors) {
        reversePostOrder.reverseThis();
        for (B block : blocks) {
            for (B successor : successors.apply(block)) {
                MutableList<B> known = visits.getIfAbsentPut(successor, Visit::new).predecessors;
                if (known.isEmpty() || !known.getLast().equals(block)) {
                    known.add(block);
                }
            }
        }
    }

    /** Numbers the blocks depth first, and lists them in postorder for now. */
    private void search(B root, Function<B, Iterable<B>> successors) {
        MutableList<Iterator<B>> path = Lists.mutable.empty();
        path.add(Lists.fixedSize.of(root).iterator());
        int current = UNREACHABLE;
        while (current != UNREACHABLE || path.getLast().hasNext()) {
            if (!path.getLast().hasNext()) {
                Visit<B> done = visit(inPreorder(current));
                done.lastDescendant = preorder.size() - 1;
                reversePostOrder.add(inPreorder(current));
                path.remove(path.size() - 1);
                current = done.parent;
                continue;
            }
            B block = path.getLast().next();
            Visit<B> found = visits.getIfAbsentPut(block, Visit::new);
            if (found.number == UNREACHABLE) {
                found.parent = current;
                found.number = preorder.size();
                current = found.number;
                preorder.add(block);
                path.add(successors.apply(block).iterator());
            }
        }
    }
}
