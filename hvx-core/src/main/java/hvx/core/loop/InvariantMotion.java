package hvx.core.loop;

import hvx.core.analysis.Aliasing;
import hvx.core.analysis.Effect;
import hvx.core.emit.LoopHints;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import java.util.Optional;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;
import org.jspecify.annotations.Nullable;

/**
 * Moves ahead of each loop what is the same in all its iterations. A load moves only from the header, so that the input
 * is sure to make it too, and only if nothing in the loop may write its bytes.
 */
public final class InvariantMotion {
    private static final int MOST_WRITES = 64;

    /** More would be spilled, for the sake of a block that seldom runs. */
    private static final int MOST_FROM_RARE = 16;

    private final Function function;
    private final MutableBag<Block> hoisted = Bags.mutable.empty();
    private final ControlFlow<Block> flow;
    private final Loops<Block> loops;
    private final MutableMap<Loop<Block>, Optional<LoopShape>> shapes = Maps.mutable.empty();
    private final MutableListMultimap<Loop<Block>, Instruction> writes = Multimaps.mutable.list.empty();

    private @Nullable Aliasing aliasing;

    private InvariantMotion(Function function) {
        this.function = function;
        this.flow = function.controlFlow();
        this.loops = flow.loops();
    }

    public static void run(Function function) {
        InvariantMotion motion = new InvariantMotion(function);
        ListIterable<Instruction> instructions = motion.flow
                .reversePostOrder()
                .select(block -> motion.loops.around(block) != null)
                .flatCollect(Block::instructions);
        instructions.each(motion::noteWrite);
        instructions.each(motion::hoist);
    }

    private void noteWrite(Instruction instruction) {
        Effect effect = Effect.of(instruction);
        if (effect == Effect.WRITE || effect == Effect.BARRIER) {
            for (Loop<Block> loop = loops.around(instruction.block()); loop != null; loop = loop.parent()) {
                writes.put(loop, instruction);
            }
        }
    }

    private void hoist(Instruction instruction) {
        for (Loop<Block> loop = loops.around(instruction.block());
                loop != null && canLeave(instruction, loop);
                loop = loop.parent()) {
            Optional<LoopShape> shape = shapes.getIfAbsentPutWithKey(loop, key -> LoopShape.of(key, flow, loops));
            if (shape.isEmpty()
                    || (isRare(instruction.block())
                            && hoisted.addOccurrences(instruction.block(), 1) > MOST_FROM_RARE)) {
                return;
            }
            Block preheader = shape.get().preheader();
            preheader.insert(instruction, preheader.terminator());
        }
    }

    private boolean isRare(Block block) {
        ListIterable<Block> sources = flow.predecessors(block);
        return sources.size() == 1
                && block.equals(sources.getOnly().successors().getLast())
                && LoopHints.chanceOfFirst(sources.getOnly().terminator()).orElse(0) > 0.75;
    }

    private boolean canLeave(Instruction instruction, Loop<Block> loop) {
        boolean isInvariant = instruction
                .operands()
                .noneSatisfy(operand -> operand instanceof Instruction source && loops.contains(loop, source.block()));
        if (!isInvariant || instruction.is(Opcode.PHI) || instruction.type() == Type.Special.VOID) {
            return false;
        } else if ((Effect.isSpeculatable(instruction) && !Effect.raisesFloatFlags(instruction))
                || instruction.is(Opcode.FREEZE)) {
            return true;
        }
        ListIterable<Instruction> inside = writes.get(loop);
        Effect effect = Effect.of(instruction);
        boolean computes = effect == Effect.NONE || effect == Effect.STATUS;
        return instruction.block().equals(loop.header())
                && (computes || effect == Effect.READ)
                && inside.size() <= MOST_WRITES
                && inside.allSatisfy(write -> computes
                        ? Effect.of(write) != Effect.BARRIER
                        : aliasing().areApartThroughout(loop, instruction, write));
    }

    /** Few loops have a load that could move. */
    private Aliasing aliasing() {
        if (aliasing == null) {
            aliasing = new Aliasing(function, flow);
        }
        return aliasing;
    }
}
