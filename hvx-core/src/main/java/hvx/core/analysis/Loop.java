package hvx.core.analysis;

import hvx.core.ir.Block;
import org.jspecify.annotations.Nullable;

/** A natural loop, known by its header. {@link Loops} says which blocks it holds. */
public final class Loop {
    /** The kind of metadata on the branch of a loop that only does what a realigned one leaves to it. */
    public static final String FALLBACK = "hvx.fallback";

    private final Block header;
    private @Nullable Loop parent;
    private int blockCount;
    private boolean isInnermost = true;

    Loop(Block header) {
        this.header = header;
    }

    public Block header() {
        return header;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    /** The blocks of this loop, with those of the loops inside it. */
    public int blockCount() {
        return blockCount;
    }

    public boolean isInnermost() {
        return isInnermost;
    }

    /** Whether the other loop is this one or lies inside it. Null stands for code outside all loops. */
    public boolean contains(@Nullable Loop other) {
        Loop enclosing = other;
        while (enclosing != null && !equals(enclosing)) {
            enclosing = enclosing.parent;
        }
        return enclosing != null;
    }

    void addBlock() {
        blockCount++;
    }

    void adopt(Loop inner) {
        inner.parent = this;
        isInnermost = false;
        blockCount += inner.blockCount;
    }

    Loop outermost() {
        Loop outer = this;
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
        return header.id();
    }

    @Override
    public String toString() {
        return header.toString();
    }
}
