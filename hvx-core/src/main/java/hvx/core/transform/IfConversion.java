package hvx.core.transform;

import hvx.core.analysis.Effect;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Replaces a branch around a few harmless operations by selects. Loads and stores are never made unconditional. */
public final class IfConversion {
    /** A branch costs a packet, and splits two others. In a loop it also stands in the way of pipelining. */
    private static final int BUDGET = 5;

    private static final int BUDGET_IN_LOOP = 12;

    private final ControlFlow<Block> flow;
    private final Loops<Block> loops;
    private final Predicate<Instruction> isCheap;

    private IfConversion(Function function, Predicate<Instruction> isCheap) {
        this.flow = function.controlFlow();
        this.loops = flow.loops();
        this.isCheap = isCheap;
    }

    /** Returns whether anything changed. A phi is cheap if a select of its type is. */
    public static boolean run(Function function, Predicate<Block> isChosen, Predicate<Instruction> isCheap) {
        IfConversion conversion = new IfConversion(function, isCheap);
        return conversion.flow.reversePostOrder().select(isChosen::test).count(conversion::convert) > 0;
    }

    private boolean convert(Block head) {
        if (head.first() == null
                || !head.terminator().is(Opcode.BR)
                || head.successors().distinct().size() != 2) {
            return false;
        }
        ListIterable<Block> targets = head.successors();
        Optional<Block> found = Lists.fixedSize
                .of(targets.get(1), targets.get(0), after(targets.get(0)))
                .detectOptional(join -> targets.allSatisfy(
                        side -> side.equals(join) || after(side).equals(join)));
        if (found.isEmpty()) {
            return false;
        }
        Block join = found.get();
        ListIterable<Block> sources = targets.collect(side -> side.equals(join) ? head : side);
        ListIterable<Instruction> work =
                targets.reject(join::equals).flatCollect(Block::instructions).reject(each -> each.is(Opcode.BR));
        ListIterable<Instruction> choices =
                join.phis().reject(phi -> phi.incoming(sources.get(0)).equals(phi.incoming(sources.get(1))));
        if (work.size() + choices.size() > (loops.around(head) == null ? BUDGET : BUDGET_IN_LOOP)
                || !work.allSatisfy(each -> Effect.isSpeculatable(each) && isCheap.test(each))
                || work.anySatisfy(Effect::raisesFloatFlags)
                || !choices.allSatisfy(isCheap::test)) {
            return false;
        }
        work.each(instruction -> head.insert(instruction, head.terminator()));
        flatten(head.terminator(), sources, join);
        return true;
    }

    private static void flatten(Instruction branch, ListIterable<Block> sources, Block join) {
        Block head = branch.block();
        Builder ir = Builder.before(branch);
        for (Instruction phi : join.phis()) {
            Value ifTrue = phi.incoming(sources.get(0));
            Value ifFalse = phi.incoming(sources.get(1));
            sources.each(phi::removeIncoming);
            phi.addIncoming(ifTrue.equals(ifFalse) ? ifTrue : ir.select(branch.operand(0), ifTrue, ifFalse), head);
        }
        ir.jump(join);
        branch.erase();
        sources.reject(head::equals).each(head.function()::erase);
    }

    /** Where a block with one way in and one way out leads; otherwise the block itself. */
    private Block after(Block side) {
        boolean isSide = flow.predecessors(side).size() == 1
                && !side.isAddressTaken()
                && side.terminator().is(Opcode.BR)
                && side.successors().size() == 1;
        return isSide ? side.successors().getFirst() : side;
    }
}
