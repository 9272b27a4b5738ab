package hvx.codegen.mir;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function, and a guess at how often each block runs. */
public final class LoopNest {
    /** What a loop of unknown length is planned for. */
    public static final int USUAL_TRIPS = 32;

    private static final double TRIPS = 16;
    private static final double LEANING = 0.6;
    private static final double RAREST = 1e-6;
    private static final double COMMONEST = 1e12;

    private final ControlFlow<MachineBlock> flow;
    private final double[] frequency;

    public LoopNest(MachineFunction function) {
        flow = function.controlFlow();
        frequency = new double[function.blockIdLimit()];
        frequency[function.entry().id()] = 1;
        flow.reversePostOrder().each(this::spread);
    }

    public ControlFlow<MachineBlock> flow() {
        return flow;
    }

    /** Each loop comes before the one around it. */
    public ListIterable<Loop<MachineBlock>> loops() {
        return flow.loops().all().toReversed();
    }

    public @Nullable Loop<MachineBlock> around(MachineBlock block) {
        return flow.loops().around(block);
    }

    public boolean contains(Loop<MachineBlock> loop, MachineBlock block) {
        return flow.loops().contains(loop, block);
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
        Loop<MachineBlock> loop = around(block);
        if (loop != null && contains(loop, first) != contains(loop, second)) {
            return contains(loop, first) ? 1 - 1 / TRIPS : 1 / TRIPS;
        }
        boolean firstIsOwn = flow.predecessors(first).size() == 1;
        return firstIsOwn == (flow.predecessors(second).size() == 1) ? 0.5 : firstIsOwn ? LEANING : 1 - LEANING;
    }

    private double trips(Loop<MachineBlock> loop) {
        MachineBlock latch = loop.latches().getFirst();
        boolean leaves =
                latch.successors().size() == 2 && !latch.successors().allSatisfy(block -> contains(loop, block));
        return leaves
                ? 1 / Math.max(RAREST, 1 - probability(latch, latch.successors().indexOf(loop.header())))
                : TRIPS;
    }

    private void spread(MachineBlock block) {
        Loop<MachineBlock> loop = around(block);
        double runs = frequency[block.id()] * ((loop != null && loop.header().equals(block)) ? trips(loop) : 1);
        frequency[block.id()] = Math.min(COMMONEST, Math.max(RAREST, runs));
        block.successors().forEachWithIndex((successor, index) -> {
            if (!flow.isAncestor(successor, block)) {
                frequency[successor.id()] += frequency[block.id()] * probability(block, index);
            }
        });
    }
}
