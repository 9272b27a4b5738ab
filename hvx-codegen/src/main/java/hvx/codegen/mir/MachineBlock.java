package hvx.codegen.mir;

import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Phis, then ops, the last of which is the terminator. Where control goes is told by the successors alone. */
public final class MachineBlock {
    /** The {@link #probability} of a branch about which nothing is known. */
    public static final double UNKNOWN = -1;

    /** How a block ends. */
    public enum Exit {
        /** It has no terminator yet. */
        OPEN,
        JUMP,
        /** To the first successor if the predicate holds, else to the second. */
        BRANCH,
        /** Through a table that lists the successors in order. */
        TABLE,
        /** A return, a tail call, or a place that is never reached. */
        LEAVE,
        /** The end of a hardware loop: back to the first successor, and at last to the second. */
        LOOP0,
        LOOP1
    }

    private final int id;
    private final MutableList<Phi> phis = Lists.mutable.empty();
    private final MutableList<MachineBlock> successors = Lists.mutable.empty();
    private MutableList<Op> ops = Lists.mutable.empty();
    private Exit exit = Exit.OPEN;
    private double probability = UNKNOWN;
    private @Nullable Arg tripCount;
    private @Nullable LoopPlan plan;

    MachineBlock(int id) {
        this.id = id;
    }

    public int id() {
        return id;
    }

    public MutableList<Phi> phis() {
        return phis;
    }

    public MutableList<Op> ops() {
        return ops;
    }

    public void setOps(MutableList<Op> ops) {
        this.ops = ops;
    }

    /** Adds an op at the end, but before the terminator if there is one. */
    public void add(Op op) {
        ops.add(exit == Exit.OPEN ? ops.size() : ops.size() - 1, op);
    }

    /** The ops before the terminator, as a view. */
    public MutableList<Op> body() {
        return ops.subList(0, ops.size() - 1);
    }

    public Op terminator() {
        return ops.getLast();
    }

    public Exit exit() {
        return exit;
    }

    public boolean endsHardwareLoop() {
        return exit == Exit.LOOP0 || exit == Exit.LOOP1;
    }

    public MutableList<MachineBlock> successors() {
        return successors;
    }

    /** The chance that a branch goes to its first successor, or {@link #UNKNOWN}. */
    public double probability() {
        return probability;
    }

    public void setProbability(double probability) {
        this.probability = probability;
    }

    public @Nullable Arg tripCount() {
        return tripCount;
    }

    /**
     * Says that this block is the only latch of a loop, and that its branch leaves the loop on this visit, counted from
     * the loop's entry: 1 to 2<sup>32</sup> - 1. The count is an immediate, or a scalar defined before the loop.
     */
    public void setTripCount(@Nullable Arg tripCount) {
        this.tripCount = tripCount;
    }

    public @Nullable LoopPlan plan() {
        return plan;
    }

    public void setPlan(LoopPlan plan) {
        this.plan = plan;
    }

    public void jump(MachineBlock target) {
        end(Exit.JUMP, Op.of(Forms.JUMP, Arg.imm(0)), List.of(target));
    }

    public void branch(Reg predicate, MachineBlock ifTrue, MachineBlock ifFalse) {
        end(Exit.BRANCH, Op.of(Forms.JUMP_IF, predicate, Arg.imm(0)), List.of(ifTrue, ifFalse));
    }

    /** Ends with a return, a tail call or a trap; or with a {@code nop} where control never arrives. */
    public void leave(Op terminator) {
        end(Exit.LEAVE, terminator, List.of());
    }

    /** Sets the terminator, or replaces it. */
    public void end(Exit how, Op terminator, List<MachineBlock> targets) {
        List<MachineBlock> copy = List.copyOf(targets);
        if (exit != Exit.OPEN) {
            ops.remove(ops.size() - 1);
        }
        ops.add(terminator);
        exit = how;
        successors.clear();
        successors.addAll(copy);
    }

    /** Sends every edge to one block to another. Phis are left as they are. */
    public void retarget(MachineBlock old, MachineBlock replacement) {
        successors.replaceAll(successor -> successor.equals(old) ? replacement : successor);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return "b" + id;
    }
}
