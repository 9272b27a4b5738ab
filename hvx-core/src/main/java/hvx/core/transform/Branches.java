package hvx.core.transform;

import static java.util.Objects.requireNonNull;

import hvx.core.analysis.Guards;
import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/** Simplifies control flow: decided branches, unreachable blocks, straight lines of blocks and empty blocks. */
public final class Branches {
    private Branches() {}

    /** Returns whether a branch was decided, after which more values may fold. */
    public static boolean simplify(Function function) {
        boolean decided = decide(function);
        eraseUnreachable(function);
        bypassEmptyBlocks(function);
        mergeStraightLines(function);
        return decided;
    }

    public static void eraseUnreachable(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        for (Block block : function.blocks().reject(flow::isReachable)) {
            block.successors().distinct().flatCollect(Block::phis).each(phi -> phi.removeIncoming(block));
            if (block.isAddressTaken()) {
                Builder.atEndOf(block, block.terminator()).emit(Opcode.UNREACHABLE, Type.Special.VOID, Detail.NONE);
                block.instructions().reject(block.terminator()::equals).each(Instruction::erase);
            } else {
                function.erase(block);
            }
        }
    }

    private static boolean decide(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        Guards guards = new Guards(flow);
        Map<Block, Block> decisions = new LinkedHashMap<>();
        for (Block block : flow.reversePostOrder()) {
            soleTarget(block.terminator(), guards).ifPresent(target -> decisions.put(block, target));
        }
        decisions.forEach(Edges::keepOnly);
        return !decisions.isEmpty();
    }

    private static Optional<Block> soleTarget(Instruction branch, Guards guards) {
        if (branch.operandCount() == 0 || !Edges.canRedirect(branch.block())) {
            return Optional.empty();
        }
        ImmutableList<Block> targets = branch.blocks();
        Value tested = branch.operand(0);
        if (targets.allSatisfy(targets.getFirst()::equals)) {
            return Optional.of(targets.getFirst());
        } else if (tested instanceof Constant.Int && branch.is(Opcode.SWITCH)) {
            return Optional.of(targets.get(branch.operands().lastIndexOf(tested)));
        } else if (tested instanceof Constant.Int) {
            return Optional.of(targets.get(tested.equals(Constant.TRUE) ? 0 : 1));
        } else if (branch.is(Opcode.BR) && tested instanceof Instruction test && test.is(Opcode.ICMP)) {
            Comparison comparison = test.detail(Comparison.class);
            return Lists.fixedSize
                    .of(comparison, comparison.negated())
                    .detectOptional(each -> guards.imply(each, test.operand(0), test.operand(1), branch.block()))
                    .map(holding -> targets.get(holding == comparison ? 0 : 1));
        }
        return Optional.empty();
    }

    private static void bypassEmptyBlocks(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        MutableMap<Block, MutableList<Block>> sources = function.blocks()
                .toMap(block -> block, block -> flow.predecessors(block).toList());
        for (Block block : flow.reversePostOrder().drop(1).select(Branches::onlyJumps)) {
            Block target = block.successors().getFirst();
            MutableList<Block> entering = requireNonNull(sources.get(block));
            if (!target.equals(block) && onlyJumps(block) && entering.allSatisfy(source -> canBypass(source, block))) {
                entering.each(source -> bypass(source, block, target));
                target.phis().each(phi -> phi.removeIncoming(block));
                function.erase(block);
                requireNonNull(sources.get(target)).without(block).addAll(entering);
            }
        }
    }

    /** Whether the block holds nothing but a jump, and phis that only those of its successor read. */
    private static boolean onlyJumps(Block block) {
        Instruction jump = block.terminator();
        Instruction previous = jump.previous();
        return jump.is(Opcode.BR)
                && jump.operandCount() == 0
                && !block.isAddressTaken()
                && (previous == null || previous.is(Opcode.PHI))
                && block.phis().allSatisfy(phi -> phi.users().allSatisfy(user -> readsOnlyFrom(user, phi, block)));
    }

    private static boolean readsOnlyFrom(Instruction user, Instruction value, Block block) {
        return user.is(Opcode.PHI)
                && user.blocks().contains(block)
                && user.incoming(block).equals(value)
                && user.operands().count(value::equals) == 1;
    }

    private static boolean canBypass(Block source, Block block) {
        Block target = block.successors().getFirst();
        return source.terminator().is(Opcode.BR)
                && (!source.successors().contains(target)
                        || target.phis().allSatisfy(phi -> phi.incoming(source).equals(through(phi, source, block))));
    }

    private static void bypass(Block source, Block block, Block target) {
        for (int edges = source.successors().count(block::equals); edges > 0; edges--) {
            target.phis().each(phi -> phi.addIncoming(through(phi, source, block), source));
        }
        source.terminator().replaceBlock(block, target);
    }

    /** What a phi receives along the path from the source through the block. */
    private static Value through(Instruction phi, Block source, Block block) {
        Value value = phi.incoming(block);
        return value instanceof Instruction inner && inner.block().equals(block) ? inner.incoming(source) : value;
    }

    private static void mergeStraightLines(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        for (Block block : flow.reversePostOrder()) {
            while (block.first() != null && isSoleWayOn(block.terminator(), flow)) {
                Block next = block.successors().getFirst();
                block.terminator().erase();
                for (Instruction phi : next.phis()) {
                    phi.replaceUsesWith(phi.operand(0));
                    phi.erase();
                }
                next.instructions().each(instruction -> block.insert(instruction, null));
                function.erase(next);
                Edges.renameSource(next, block);
            }
        }
    }

    private static boolean isSoleWayOn(Instruction jump, ControlFlow<Block> flow) {
        return jump.is(Opcode.BR)
                && jump.operandCount() == 0
                && flow.predecessors(jump.blocks().getFirst()).size() == 1
                && !jump.blocks().getFirst().isAddressTaken();
    }
}
