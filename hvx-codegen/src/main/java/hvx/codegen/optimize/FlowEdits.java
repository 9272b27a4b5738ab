package hvx.codegen.optimize;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.InlineText;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineBlock.Exit;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Changes to the graph of blocks that keep the program's meaning. */
public final class FlowEdits {
    private static final int MOST_DUPLICATED = 4;

    private FlowEdits() {}

    public static void removeUnreachable(MachineFunction function) {
        ControlFlow<MachineBlock> flow = function.controlFlow();
        function.blocks().removeIf((MachineBlock block) -> !flow.isReachable(block));
        for (MachineBlock block : function.blocks()) {
            for (Phi phi : block.phis()) {
                phi.inputs().keySet().removeIf(from -> !from.successors().contains(block) || !flow.isReachable(from));
            }
        }
    }

    /** Joins each block to its only successor, where it is that one's only predecessor. */
    public static void mergeChains(MachineFunction function) {
        ControlFlow<MachineBlock> flow = function.controlFlow();
        BitSet merged = new BitSet();
        for (MachineBlock block : flow.reversePostOrder()) {
            while (!merged.get(block.id()) && block.exit() == Exit.JUMP) {
                MachineBlock next = block.successors().getOnly();
                if (flow.predecessors(next).size() > 1 || next.phis().notEmpty()) {
                    break;
                }
                append(block, next);
                next.successors().distinct().each(successor -> renamePredecessor(successor, next, block));
                merged.set(next.id());
            }
        }
        function.blocks().removeIf((MachineBlock block) -> merged.get(block.id()));
    }

    /** Sends edges past blocks that only jump, but for those at which a hardware loop starts or ends. */
    public static void threadJumps(MachineFunction function) {
        BitSet kept = new BitSet();
        function.blocks()
                .select(MachineBlock::endsHardwareLoop)
                .flatCollect(MachineBlock::successors)
                .each(block -> kept.set(block.id()));
        for (MachineBlock block : function.controlFlow().reversePostOrder().asReversed()) {
            block.successors().replaceAll(next -> {
                boolean onlyJumps = next.exit() == Exit.JUMP
                        && next.ops().size() == 1
                        && next.phis().isEmpty();
                return onlyJumps
                                && !kept.get(next.id())
                                && next.successors().getOnly().phis().isEmpty()
                        ? next.successors().getOnly()
                        : next;
            });
            if (block.exit() == Exit.BRANCH
                    && block.successors().get(0).equals(block.successors().get(1))) {
                block.jump(block.successors().get(0));
            }
        }
        removeUnreachable(function);
    }

    /** Replaces a jump to a tiny block that returns or branches by a copy of it. For code without phis. */
    public static void duplicateTails(MachineFunction function) {
        LoopNest nest = new LoopNest(function);
        for (MachineBlock block : nest.flow().reversePostOrder().asReversed()) {
            if (block.exit() == Exit.JUMP) {
                MachineBlock tail = block.successors().getOnly();
                Loop<MachineBlock> loop = nest.around(tail);
                if ((tail.exit() == Exit.LEAVE || tail.exit() == Exit.BRANCH)
                        && tail.ops().size() <= MOST_DUPLICATED
                        && tail.ops().allSatisfy(op -> InlineText.of(op).isEmpty())
                        && (loop == null || !loop.header().equals(tail))) {
                    append(block, tail);
                }
            }
        }
        removeUnreachable(function);
    }

    /** Gives each loop one block that only enters it, and exits that nothing else reaches. */
    public static void isolateLoops(MachineFunction function) {
        LoopNest nest = new LoopNest(function);
        for (Loop<MachineBlock> loop : nest.loops()) {
            for (MachineBlock block : loop.ownBlocks()) {
                for (MachineBlock exit : block.successors().distinct()) {
                    if (!nest.contains(loop, exit)
                            && nest.flow().predecessors(exit).size() > 1) {
                        interpose(function, Lists.immutable.of(block), exit);
                    }
                }
            }
        }
        nest = new LoopNest(function);
        for (Loop<MachineBlock> loop : nest.loops()) {
            ListIterable<MachineBlock> entrances = loop.entrances();
            if (entrances.size() > 1 || entrances.getOnly().exit() != Exit.JUMP) {
                interpose(function, entrances, loop.header());
            }
        }
    }

    private static void interpose(MachineFunction function, ListIterable<MachineBlock> sources, MachineBlock target) {
        MachineBlock between = function.newBlock();
        between.jump(target);
        sources.each(source -> source.retarget(target, between));
        if (sources.size() == 1) {
            renamePredecessor(target, sources.getOnly(), between);
            return;
        }
        for (Phi phi : target.phis()) {
            Phi gathered = new Phi(function.newReg(phi.result().type()));
            sources.each(
                    source -> gathered.add(source, requireNonNull(phi.inputs().remove(source))));
            between.phis().add(gathered);
            phi.add(between, gathered.result());
        }
    }

    private static void append(MachineBlock block, MachineBlock next) {
        for (Op op : List.copyOf(next.body())) {
            block.add(op);
        }
        block.end(next.exit(), next.terminator(), next.successors());
        block.setProbability(next.probability());
        block.setTripCount(next.tripCount());
    }

    private static void renamePredecessor(MachineBlock block, MachineBlock old, MachineBlock replacement) {
        for (Phi phi : block.phis()) {
            phi.add(replacement, requireNonNull(phi.inputs().remove(old)));
        }
    }
}
