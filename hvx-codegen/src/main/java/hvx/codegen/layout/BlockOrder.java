package hvx.codegen.layout;

import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineBlock.Exit;
import hvx.codegen.mir.MachineFunction;
import java.util.BitSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Orders the blocks so that the edges which matter most fall through (Pettis and Hansen, PLDI 1990). */
final class BlockOrder {
    private record Edge(MachineBlock from, MachineBlock to, double worth) {}

    private BlockOrder() {}

    static MutableList<MachineBlock> of(MachineFunction function, LoopNest nest) {
        @Nullable MachineBlock[] next = new MachineBlock[function.blockIdLimit()];
        BitSet follows = new BitSet();
        for (Edge edge : forwardEdges(nest).sortThisByDouble(edge -> -edge.worth())) {
            if (next[edge.from().id()] == null && !follows.get(edge.to().id())) {
                next[edge.from().id()] = edge.to();
                follows.set(edge.to().id());
            }
        }
        MutableList<MachineBlock> order = Lists.mutable.empty();
        for (MachineBlock head : nest.flow().reversePostOrder().reject(block -> follows.get(block.id()))) {
            for (MachineBlock block = head; block != null; block = next[block.id()]) {
                order.add(block);
            }
        }
        return order;
    }

    /** A hardware loop can only fall into its exit. A jump costs most where it has a packet to itself. */
    private static MutableList<Edge> forwardEdges(LoopNest nest) {
        MutableList<Edge> edges = Lists.mutable.empty();
        for (MachineBlock from : nest.flow().reversePostOrder().reject(block -> block.exit() == Exit.TABLE)) {
            from.successors().forEachWithIndex((to, index) -> {
                double runs = nest.frequency(from) * nest.probability(from, index);
                boolean matters = from.exit() == Exit.JUMP
                        ? from.ops().size() == 1
                        : nest.flow().predecessors(to).size() == 1;
                if (from.exit() == Exit.BRANCH && BranchPeepholes.onlyReturns(to)) {
                    // A guarded return costs nothing.
                    edges.add(new Edge(from, to, 0));
                } else if (!nest.flow().isAncestor(to, from)) {
                    edges.add(
                            new Edge(from, to, from.endsHardwareLoop() ? Double.MAX_VALUE : matters ? 2 * runs : runs));
                }
            });
        }
        return edges;
    }
}
