package hvx.core.analysis;

import hvx.core.ir.Block;
import hvx.core.ir.Function;
import java.util.Arrays;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** The edges between a function's blocks, as they were when it was made. Later blocks count as unreachable. */
public final class ControlFlow {
    static final int UNREACHABLE = -1;

    private final ImmutableList<ImmutableList<Block>> predecessors;
    private final ImmutableList<Block> reversePostOrder;
    private final MutableList<Block> preorder = Lists.mutable.empty();
    private final int[] preorderNumbers;
    private final int[] searchParents;

    private ControlFlow(Function function) {
        predecessors = invertEdges(function);
        preorderNumbers = new int[function.blockIdLimit()];
        searchParents = new int[function.blockIdLimit()];
        Arrays.fill(preorderNumbers, UNREACHABLE);
        reversePostOrder = search(function.entry()).reverseThis().toImmutable();
    }

    /** Takes a function that has a body. */
    public static ControlFlow of(Function function) {
        return new ControlFlow(function);
    }

    /** Each block that branches here, once, in the order of the text, whether it is reachable or not. */
    public ImmutableList<Block> predecessors(Block block) {
        return block.id() < predecessors.size() ? predecessors.get(block.id()) : Lists.immutable.empty();
    }

    /** The reachable blocks, each before its successors except along the back edges of cycles. */
    public ImmutableList<Block> reversePostOrder() {
        return reversePostOrder;
    }

    public boolean isReachable(Block block) {
        return preorderNumber(block) != UNREACHABLE;
    }

    int preorderNumber(Block block) {
        return block.id() < preorderNumbers.length ? preorderNumbers[block.id()] : UNREACHABLE;
    }

    Block inPreorder(int number) {
        return preorder.get(number);
    }

    /** The parent in the depth-first tree, by preorder numbers. */
    int searchParent(int number) {
        return searchParents[number];
    }

    private static ImmutableList<ImmutableList<Block>> invertEdges(Function function) {
        MutableList<MutableList<Block>> sources =
                Lists.mutable.withNValues(function.blockIdLimit(), Lists.mutable::empty);
        for (Block block : function.blocks()) {
            for (Block successor : block.successors()) {
                MutableList<Block> known = sources.get(successor.id());
                if (known.isEmpty() || !known.getLast().equals(block)) {
                    known.add(block);
                }
            }
        }
        return sources.collect(MutableList::toImmutable).toImmutable();
    }

    /** Numbers the blocks depth first, and returns them in postorder. */
    private MutableList<Block> search(Block entry) {
        MutableList<Block> postorder = Lists.mutable.empty();
        int[] edgesTaken = new int[preorderNumbers.length];
        int current = discover(entry, UNREACHABLE);
        while (current != UNREACHABLE) {
            Block block = preorder.get(current);
            if (edgesTaken[current] == block.successors().size()) {
                postorder.add(block);
                current = searchParents[current];
            } else {
                Block successor = block.successors().get(edgesTaken[current]++);
                if (!isReachable(successor)) {
                    current = discover(successor, current);
                }
            }
        }
        return postorder;
    }

    private int discover(Block block, int parent) {
        int number = preorder.size();
        preorder.add(block);
        preorderNumbers[block.id()] = number;
        searchParents[number] = parent;
        return number;
    }
}
