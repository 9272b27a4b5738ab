package hvx.core.graph;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A loop, known by its header. */
public final class Loop<B> {
    private final B header;
    private final ListIterable<B> latches;
    private final MutableList<B> entrances = Lists.mutable.empty();
    private final MutableList<B> ownBlocks = Lists.mutable.empty();
    private final MutableList<Loop<B>> children = Lists.mutable.empty();
    private @Nullable Loop<B> parent;

    Loop(B header, ListIterable<B> latches) {
        this.header = header;
        this.latches = latches;
    }

    public B header() {
        return header;
    }

    /** The blocks that go back to the header. */
    public ListIterable<B> latches() {
        return latches;
    }

    /** The reachable blocks outside the loop that lead into it. */
    public ListIterable<B> entrances() {
        return entrances;
    }

    /** The blocks that no inner loop holds, from the header on. */
    public MutableList<B> ownBlocks() {
        return ownBlocks;
    }

    /** Its own blocks, and those of the loops inside it. */
    public MutableList<B> blocks() {
        return children.flatCollect(Loop::blocks, ownBlocks.clone());
    }

    public ListIterable<Loop<B>> children() {
        return children;
    }

    public @Nullable Loop<B> parent() {
        return parent;
    }

    /** One for an outermost loop. */
    public int depth() {
        return parent == null ? 1 : parent.depth() + 1;
    }

    public boolean isInnermost() {
        return children.isEmpty();
    }

    /** Whether the other loop is this one or lies inside it. Null stands for code outside all loops. */
    public boolean contains(@Nullable Loop<B> other) {
        Loop<B> enclosing = other;
        while (enclosing != null && !equals(enclosing)) {
            enclosing = enclosing.parent;
        }
        return enclosing != null;
    }

    void add(B block) {
        ownBlocks.add(block);
    }

    void enterFrom(B block) {
        entrances.add(block);
    }

    void adopt(Loop<B> inner) {
        inner.parent = this;
        children.add(inner);
    }

    Loop<B> outermost() {
        Loop<B> outer = this;
        while (outer.parent != null) {
            outer = outer.parent;
        }
        return outer;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return header.hashCode();
    }

    @Override
    public String toString() {
        return header.toString();
    }
}
