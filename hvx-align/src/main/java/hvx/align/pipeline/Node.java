package hvx.align.pipeline;

import hvx.align.cost.Work;
import hvx.core.ir.Type;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** One operation of a loop's dataflow graph. Its edges are set once, by {@link GraphBuilder}. */
final class Node {
    /** A node's result, from so many iterations earlier. */
    record Ref(Node node, int lag) {
        Ref earlier(int more) {
            return new Ref(node, lag + more);
        }

        /** The result that this one only renames, if it does. */
        Ref source() {
            boolean renames = node.work.count() == 0 && node.inputs.size() == 1;
            Ref input = renames ? node.inputs.getOnly() : this;
            return renames && !input.node.isInvariant() ? input.earlier(lag) : this;
        }
    }

    private final int id;
    private final Operation operation;
    private final Type type;
    private final Work work;

    final MutableList<Ref> inputs = Lists.mutable.empty();

    /** Memory operations that must come first, although nothing flows from them. */
    final MutableList<Ref> follows = Lists.mutable.empty();

    Node(int id, Operation operation, Type type, Work work) {
        this.type = type;
        this.id = id;
        this.operation = operation;
        this.work = work;
    }

    /** Dense within the graph. */
    int id() {
        return id;
    }

    Operation operation() {
        return operation;
    }

    Type type() {
        return type;
    }

    Work work() {
        return work;
    }

    boolean isInvariant() {
        return operation instanceof Operation.Invariant;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
