package hvx.codegen.abi;

import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Chooses the blocks that run with a frame: those that need it, and those on a path between two that do. A block that
 * only paths with a frame reach keeps it too, as dropping it costs less at the return.
 */
final class FramedBlocks {
    /** More prologues or early epilogues than this are not worth their size. */
    private static final int MOST_CROSSINGS = 3;

    private FramedBlocks() {}

    static MutableSet<MachineBlock> of(MachineFunction function, FrameNeeds frame) {
        MutableList<MachineBlock> all = function.blocks();
        MutableList<MachineBlock> needing =
                all.select(block -> frame.isRequired() || block.ops().anySatisfy(op -> needsFrame(op, frame)));
        MutableSet<MachineBlock> after = reach(needing, MachineBlock::successors);
        if (!all.flatCollect(MachineBlock::ops).anySatisfy(op -> takesAddress(op, frame))) {
            MutableSet<MachineBlock> before = reach(needing, function.controlFlow()::predecessors);
            MutableSet<MachineBlock> between = after.intersect(before);
            MutableSet<MachineBlock> framed = after.difference(reach(
                    all.reject(after::contains), block -> block.successors().reject(between::contains)));
            if (crossings(all, framed) <= MOST_CROSSINGS) {
                return framed;
            }
        }
        return crossings(all, after) <= MOST_CROSSINGS ? after : all.toSet();
    }

    static boolean onlyLeaves(MachineBlock block) {
        return block.exit() == MachineBlock.Exit.LEAVE && block.ops().size() == 1;
    }

    private static int crossings(ListIterable<MachineBlock> all, MutableSet<MachineBlock> framed) {
        return all.flatCollect(
                        block -> block.successors().select(next -> framed.contains(next) != framed.contains(block)))
                .distinct()
                .count(block -> !onlyLeaves(block));
    }

    private static boolean needsFrame(Op op, FrameNeeds frame) {
        return op.isCall()
                || Stream.concat(op.defs().stream(), op.uses().stream()).anyMatch(reg -> Reg.isCalleeSaved(reg.unit()))
                || usesOwnSlot(op, frame);
    }

    /** Once a pointer leads into the frame, any later block may follow it. */
    private static boolean takesAddress(Op op, FrameNeeds frame) {
        return op.form().memory().isEmpty() && usesOwnSlot(op, frame);
    }

    private static boolean usesOwnSlot(Op op, FrameNeeds frame) {
        return SlotAddresses.slotOf(op)
                .filter(slot -> !slot.slot().equals(frame.incoming()))
                .isPresent();
    }

    private static MutableSet<MachineBlock> reach(
            ListIterable<MachineBlock> starts, Function<MachineBlock, ListIterable<MachineBlock>> next) {
        MutableSet<MachineBlock> reached = starts.toSet();
        for (Deque<MachineBlock> pending = new ArrayDeque<>(reached); !pending.isEmpty(); ) {
            next.apply(pending.pop()).select(reached::add).each(pending::push);
        }
        return reached;
    }
}
