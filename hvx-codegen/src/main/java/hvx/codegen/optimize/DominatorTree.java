package hvx.codegen.optimize;

import hvx.codegen.mir.FlowGraph;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import org.eclipse.collections.api.list.ListIterable;

/** The dominators of the reachable blocks, by Cooper, Harvey and Kennedy's iteration. */
final class DominatorTree {
    private final MachineBlock[] dominator;
    private final int[] position;

    DominatorTree(MachineFunction function, FlowGraph flow) {
        dominator = new MachineBlock[function.blockIdLimit()];
        position = new int[function.blockIdLimit()];
        ListIterable<MachineBlock> order = flow.reversePostOrder();
        order.forEachWithIndex((block, index) -> position[block.id()] = index);
        dominator[order.getFirst().id()] = order.getFirst();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : order.drop(1)) {
                MachineBlock found = flow.predecessors(block)
                        .select(from -> dominator[from.id()] != null)
                        .reduce(this::commonDominator)
                        .orElseThrow();
                changed |= !found.equals(dominator[block.id()]);
                dominator[block.id()] = found;
            }
        }
    }

    MachineBlock parent(MachineBlock block) {
        return dominator[block.id()];
    }

    MachineBlock commonDominator(MachineBlock first, MachineBlock second) {
        MachineBlock one = first;
        MachineBlock other = second;
        while (!one.equals(other)) {
            if (position[one.id()] > position[other.id()]) {
                one = dominator[one.id()];
            } else {
                other = dominator[other.id()];
            }
        }
        return one;
    }
}
