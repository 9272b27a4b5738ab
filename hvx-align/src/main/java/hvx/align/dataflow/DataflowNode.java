package hvx.align.dataflow;

import hvx.align.cost.Work;
import hvx.core.ir.Type;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** One operation of a {@link DataflowGraph}. Its edges are set while the graph is built. */
public final class DataflowNode {
    /** Phis may feed each other in a ring. */
    private static final int LONGEST_CHAIN = 4;

    /** A node's result, from so many iterations earlier. */
    public record Ref(DataflowNode node, int lag) {
        public Ref earlier(int more) {
            return new Ref(node, lag + more);
        }

        /** The result that this one only renames, if it does. */
        Ref source() {
            Ref source = this;
            for (int links = 0;
                    links < LONGEST_CHAIN && source.node.isAlias() && source.node.inputs.size() == 1;
                    links++) {
                source = source.node.inputs.getOnly().earlier(source.lag);
            }
            return source;
        }
    }

    private final int id;
    private final NodeOperation operation;
    private final Type type;
    private final Work work;
    private final MutableList<Ref> inputs = Lists.mutable.empty();
    private final MutableList<Ref> follows = Lists.mutable.empty();

    DataflowNode(int id, NodeOperation operation, Type type, Work work) {
        this.id = id;
        this.operation = operation;
        this.type = type;
        this.work = work;
    }

    /** Dense within the graph. */
    public int id() {
        return id;
    }

    public NodeOperation operation() {
        return operation;
    }

    Type type() {
        return type;
    }

    public Work work() {
        return work;
    }

    public MutableList<Ref> inputs() {
        return inputs;
    }

    /** Makes it wait for a memory operation, although nothing flows from that. */
    public void follow(Ref earlier) {
        follows.add(earlier);
    }

    /** All within the loop that it waits for. */
    public MutableList<Ref> sources() {
        return inputs.toList().withAll(follows).reject(source -> source.node().isInvariant());
    }

    boolean isInvariant() {
        return operation.isInvariant();
    }

    /** Whether it makes no code, and only names a value of the loop or a part of one. */
    public boolean isAlias() {
        return work.count() == 0
                && inputs.notEmpty()
                && !inputs.getFirst().node().isInvariant()
                && inputs.asLazy().drop(1).allSatisfy(input -> input.node().isInvariant());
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
