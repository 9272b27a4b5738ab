package hvx.codegen.layout;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.LoopNest;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineBlock.Exit;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Jumps;
import hvx.codegen.schedule.ScheduleRegion;
import hvx.codegen.schedule.TraceScheduling;
import hvx.core.isa.Form;
import hvx.core.isa.Unit;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Blocks that follow one label in the layout, with the jumps that the layout needs. */
final class Superblock {
    private static final double SELDOM = 0.3;

    private final MachineBlock label;
    private final LoopNest nest;
    private final Liveness liveness;
    private final List<Op> ops = new ArrayList<>();
    private final List<ScheduleRegion.Exit> exits = new ArrayList<>();
    private IntPredicate isLiveAtEnd = unit -> false;
    private List<MachineBlock> successors = List.of();
    private int blocks;
    private boolean hasLeft;

    private Superblock(MachineBlock label, LoopNest nest, Liveness liveness) {
        this.label = label;
        this.nest = nest;
        this.liveness = liveness;
    }

    static MutableList<Superblock> of(List<MachineBlock> layout, LoopNest nest, Liveness liveness) {
        MutableList<Superblock> superblocks = Lists.mutable.empty();
        for (int i = 0; i < layout.size(); i++) {
            MachineBlock block = layout.get(i);
            if (i == 0 || !superblocks.getLast().runsOn(layout.get(i - 1), block)) {
                superblocks.add(new Superblock(block, nest, liveness));
            }
            superblocks.getLast().append(block, i + 1 < layout.size() ? layout.get(i + 1) : null);
        }
        return superblocks;
    }

    MachineBlock label() {
        return label;
    }

    /** Those of its last block. */
    List<MachineBlock> successors() {
        return successors;
    }

    ScheduleRegion region() {
        return new ScheduleRegion(ops, exits, isLiveAtEnd);
    }

    boolean isLoop() {
        return blocks == 1 && label.successors().contains(label);
    }

    /** Gives an extender to the ops that name a block. */
    void reachFar(MachineBlock target) {
        ops.replaceAll(op -> op.form()
                .relocated()
                .filter(operand -> op.arg(operand).equals(new Arg.Label(target, false)))
                .map(operand -> op.with(operand, new Arg.Label(target, true)))
                .orElse(op));
    }

    private boolean runsOn(MachineBlock last, MachineBlock next) {
        return (last.exit() == Exit.JUMP || last.exit() == Exit.BRANCH)
                && !hasLeft
                && nest.flow().predecessors(next).equals(List.of(last))
                && Objects.equals(nest.around(last), nest.around(next))
                && blocks < TraceScheduling.MOST_BLOCKS;
    }

    private void append(MachineBlock block, @Nullable MachineBlock next) {
        blocks++;
        successors = block.successors();
        block.body().each(op -> ops.add(withFrameRegisters(op)));
        isLiveAtEnd = next != null && block.successors().contains(next) ? liveAt(next) : unit -> false;
        switch (block.exit()) {
            case JUMP -> jumpUnlessNext(block.successors().getOnly(), next);
            case BRANCH -> branch(block, next);
            default -> exit(withFrameRegisters(block.terminator()), unit -> liveness.isLiveOut(block, unit), 1);
        }
    }

    private void branch(MachineBlock block, @Nullable MachineBlock next) {
        int fallen = block.successors().indexOf(next);
        int returning = block.successors().detectIndex(BranchPeepholes::onlyReturns);
        boolean returnsFirst = returning >= 0
                && (fallen < 0 || fallen == returning)
                && nest.probability(block, returning) > SELDOM
                && block.successors().get(returning).terminator().form().unit() == Unit.JR;
        int taken = returnsFirst ? returning : fallen >= 0 ? 1 - fallen : nest.probability(block, 0) >= 0.5 ? 0 : 1;
        double probability = nest.probability(block, taken);
        Form form = Forms.JUMP
                .key()
                .with(Variant.PREDICATED)
                .with(Variant.NEGATED, taken != 0)
                .with(Variant.TAKEN, probability > 0.5)
                .form();
        MachineBlock target = block.successors().get(taken);
        Op test = block.terminator();
        Op jump = test.replacedBy(form, test.arg(0), new Arg.Label(target, false));
        exit(
                returnsFirst ? Jumps.returning(jump, target.terminator()).orElseThrow() : jump,
                liveAt(target),
                probability);
        jumpUnlessNext(block.successors().get(1 - taken), next);
    }

    private void jumpUnlessNext(MachineBlock target, @Nullable MachineBlock next) {
        if (!target.equals(next)) {
            hasLeft = true;
            exit(Op.of(Forms.JUMP, new Arg.Label(target, false)), liveAt(target), 1);
        }
    }

    private void exit(Op op, IntPredicate isLive, double probability) {
        exits.add(new ScheduleRegion.Exit(ops.size(), isLive, probability));
        ops.add(op);
    }

    private IntPredicate liveAt(MachineBlock block) {
        return unit -> liveness.isLiveIn(block, unit);
    }

    /** The instructions that make and drop a frame use registers that they do not name. */
    private static Op withFrameRegisters(Op op) {
        return switch (op.form().op()) {
            case allocframe -> op.withImplicit(List.of(Reg.FP, Reg.LR), List.of(Reg.FP));
            case deallocframe, dealloc_return -> op.withImplicit(op.implicitUses(), List.of(Reg.SP));
            default -> op;
        };
    }
}
