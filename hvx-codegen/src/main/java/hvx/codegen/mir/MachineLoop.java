package hvx.codegen.mir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A natural loop. */
public final class MachineLoop {
    private final MachineBlock header;
    private final MutableList<MachineBlock> latches;
    private final MutableList<MachineBlock> ownBlocks = Lists.mutable.empty();
    private final MutableList<MachineLoop> children = Lists.mutable.empty();
    private @Nullable MachineLoop parent;

    MachineLoop(MachineBlock header, MutableList<MachineBlock> latches) {
        this.header = header;
        this.latches = latches;
    }

    public MachineBlock header() {
        return header;
    }

    public MutableList<MachineBlock> latches() {
        return latches;
    }

    /** The blocks that no inner loop holds. */
    public MutableList<MachineBlock> ownBlocks() {
        return ownBlocks;
    }

    public MutableList<MachineLoop> children() {
        return children;
    }

    @Nullable
    MachineLoop parent() {
        return parent;
    }

    void adopt(MachineLoop inner) {
        inner.parent = this;
        children.add(inner);
    }

    MachineLoop outermost() {
        MachineLoop outer = this;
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
}
