package hvx.codegen.mir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** The reachable blocks of a function and their predecessors, true until an edge is next edited. */
public final class FlowGraph {
    private final MutableList<MachineBlock> order = Lists.mutable.empty();
    private final MutableList<MutableList<MachineBlock>> predecessors;
    private final int[] entered;
    private final int[] left;

    public FlowGraph(MachineFunction function) {
        predecessors = Lists.mutable.withNValues(function.blockIdLimit(), Lists.mutable::empty);
        entered = new int[function.blockIdLimit()];
        left = new int[function.blockIdLimit()];
        search(function.entry());
        order.reverseThis();
        for (MachineBlock block : order) {
            for (MachineBlock successor : block.successors()) {
                MutableList<MachineBlock> known = predecessors.get(successor.id());
                if (known.isEmpty() || !known.getLast().equals(block)) {
                    known.add(block);
                }
            }
        }
    }

    private void search(MachineBlock entry) {
        int[] visited = new int[entered.length];
        int clock = 1;
        MutableList<MachineBlock> path = Lists.mutable.of(entry);
        entered[entry.id()] = clock++;
        while (path.notEmpty()) {
            MachineBlock block = path.getLast();
            int remaining = block.successors().size() - visited[block.id()]++;
            if (remaining == 0) {
                left[block.id()] = clock++;
                order.add(path.remove(path.size() - 1));
            } else if (entered[block.successors().get(remaining - 1).id()] == 0) {
                path.add(block.successors().get(remaining - 1));
                entered[path.getLast().id()] = clock++;
            }
        }
    }

    public ListIterable<MachineBlock> reversePostOrder() {
        return order;
    }

    /** Each predecessor once, however many edges it has to the block. */
    public ListIterable<MachineBlock> predecessors(MachineBlock block) {
        return predecessors.get(block.id());
    }

    public boolean isReachable(MachineBlock block) {
        return entered[block.id()] != 0;
    }

    /** Whether the depth-first search reached the second block through the first, or they are the same. */
    public boolean isAncestor(MachineBlock first, MachineBlock second) {
        return entered[first.id()] <= entered[second.id()] && left[second.id()] <= left[first.id()];
    }
}
