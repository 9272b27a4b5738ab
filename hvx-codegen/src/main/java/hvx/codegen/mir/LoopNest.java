package hvx.codegen.mir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function, and a guess at how often each block runs. A cycle with two entries is no loop. */
public final class LoopNest {
    /** What a loop of unknown length is planned for. */
    public static final int USUAL_TRIPS = 32;

    private static final double TRIPS = 16;
    private static final double LEANING = 0.6;
    private static final double RAREST = 1e-6;
    private static final double COMMONEST = 1e12;

    private final FlowGraph flow;
    private final MutableList<MachineLoop> loops = Lists.mutable.empty();
    private final @Nullable MachineLoop[] innermost;
    private final double[] frequency;

    public LoopNest(MachineFunction function) {
        flow = new FlowGraph(function);
        innermost = new MachineLoop[function.blockIdLimit()];
        frequency = new double[function.blockIdLimit()];
        flow.reversePostOrder().reverseForEach(this::discover);
        frequency[function.entry().id()] = 1;
        flow.reversePostOrder().each(this::spread);
    }

    public FlowGraph flow() {
        return flow;
    }

    /** Each loop comes before the one around it. */
    public ListIterable<MachineLoop> loops() {
        return loops;
    }

    public @Nullable MachineLoop around(MachineBlock block) {
        return block.id() < innermost.length ? innermost[block.id()] : null;
    }

    public boolean contains(MachineLoop loop, MachineBlock block) {
        MachineLoop enclosing = around(block);
        while (enclosing != null && !enclosing.equals(loop)) {
            enclosing = enclosing.parent();
        }
        return enclosing != null;
    }

    /** The predecessors of the header that lie outside the loop. */
    public ListIterable<MachineBlock> entrances(MachineLoop loop) {
        return flow.predecessors(loop.header()).reject(block -> contains(loop, block));
    }

    /** Runs for each call of the function. */
    public double frequency(MachineBlock block) {
        return frequency[block.id()];
    }

    /** The chance that the block goes on to its successor with this index. */
    public double probability(MachineBlock block, int successor) {
        if (block.successors().size() != 2) {
            return 1.0 / block.successors().size();
        }
        double first = block.probability() == MachineBlock.UNKNOWN ? guess(block) : block.probability();
        return successor == 0 ? first : 1 - first;
    }

    /** Loops go on; and of a guarded block and the place where its guard skips to, the block is the likelier. */
    private double guess(MachineBlock block) {
        MachineBlock first = block.successors().get(0);
        MachineBlock second = block.successors().get(1);
        MachineLoop loop = around(block);
        if (loop != null && contains(loop, first) != contains(loop, second)) {
            return contains(loop, first) ? 1 - 1 / TRIPS : 1 / TRIPS;
        }
        boolean firstIsOwn = flow.predecessors(first).size() == 1;
        return firstIsOwn == (flow.predecessors(second).size() == 1) ? 0.5 : firstIsOwn ? LEANING : 1 - LEANING;
    }

    private void discover(MachineBlock header) {
        MutableList<MachineBlock> latches =
                flow.predecessors(header).select(from -> flow.isAncestor(header, from), Lists.mutable.empty());
        if (latches.isEmpty()) {
            return;
        }
        MutableSet<MachineBlock> seen = Sets.mutable.of(header);
        MutableList<MachineBlock> members = Lists.mutable.of(header);
        MutableList<MachineBlock> pending = latches.clone();
        while (pending.notEmpty()) {
            MachineBlock block = pending.remove(pending.size() - 1);
            MachineLoop inner = around(block);
            MachineBlock member = inner == null ? block : inner.outermost().header();
            if (!flow.isAncestor(header, member)) {
                return;
            } else if (seen.add(member)) {
                members.add(member);
                pending.addAllIterable(flow.predecessors(member));
            }
        }
        MachineLoop loop = new MachineLoop(header, latches);
        loops.add(loop);
        for (MachineBlock member : members) {
            MachineLoop inner = around(member);
            if (inner == null) {
                innermost[member.id()] = loop;
                loop.ownBlocks().add(member);
            } else {
                loop.adopt(inner);
            }
        }
    }

    private double trips(MachineLoop loop) {
        MachineBlock latch = loop.latches().getFirst();
        boolean leaves =
                latch.successors().size() == 2 && !latch.successors().allSatisfy(block -> contains(loop, block));
        return leaves
                ? 1 / Math.max(RAREST, 1 - probability(latch, latch.successors().indexOf(loop.header())))
                : TRIPS;
    }

    private void spread(MachineBlock block) {
        MachineLoop loop = around(block);
        double runs = frequency[block.id()] * ((loop != null && loop.header().equals(block)) ? trips(loop) : 1);
        frequency[block.id()] = Math.min(COMMONEST, Math.max(RAREST, runs));
        block.successors().forEachWithIndex((successor, index) -> {
            if (!flow.isAncestor(successor, block)) {
                frequency[successor.id()] += frequency[block.id()] * probability(block, index);
            }
        });
    }
}
