package hvx.core.transform;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;

/** Edits of the control-flow graph that keep the phis in step. */
public final class Edges {
    private Edges() {}

    /** Leads the edges from some blocks to a target through a new block, which is returned. */
    public static Block gather(ListIterable<Block> sources, Block target) {
        Block joint = new Block(target.function(), "");
        target.function().insertBefore(target, joint);
        Builder ir = Builder.atEndOf(joint, sources.getFirst().terminator());
        for (Instruction phi : target.phis()) {
            Value merged = phi.incoming(sources.getFirst());
            if (sources.collect(phi::incoming).distinct().size() > 1) {
                Instruction part = ir.phi(phi.type());
                phi.blocks().select(sources::contains).each(source -> part.addIncoming(phi.incoming(source), source));
                merged = part;
            }
            sources.each(phi::removeIncoming);
            phi.addIncoming(merged, joint);
        }
        ir.jump(target);
        sources.each(source -> source.terminator().replaceBlock(target, joint));
        return joint;
    }

    /** Makes a block end in a jump to one of its successors. */
    static void keepOnly(Block block, Block target) {
        Instruction old = block.terminator();
        for (Block successor : old.blocks().distinct()) {
            for (Instruction phi : successor.phis()) {
                Value value = phi.incoming(block);
                phi.removeIncoming(block);
                if (successor.equals(target)) {
                    phi.addIncoming(value, block);
                }
            }
        }
        Builder.before(old).jump(target);
        old.erase();
    }

    /** Moves an instruction and all that follows it to a new block, and leaves the old one without a terminator. */
    public static Block splitBefore(Instruction first) {
        Block head = first.block();
        Block tail = new Block(head.function(), "");
        head.function().append(tail);
        for (Instruction next = first; next != null; ) {
            Instruction moved = next;
            next = next.next();
            tail.insert(moved, null);
        }
        renameSource(head, tail);
        return tail;
    }

    /** Tells the phis that a block has taken over the terminator of another. */
    static void renameSource(Block old, Block block) {
        block.successors().distinct().flatCollect(Block::phis).each(phi -> phi.replaceBlock(old, block));
    }

    /** Whether the block's edges can be led elsewhere, which those of an {@code indirectbr} cannot. */
    public static boolean canRedirect(Block source) {
        return source.terminator().is(Opcode.BR) || source.terminator().is(Opcode.SWITCH);
    }
}
