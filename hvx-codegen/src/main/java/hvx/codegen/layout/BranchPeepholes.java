package hvx.codegen.layout;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.packet.Jumps;
import hvx.codegen.packet.PacketFormer;
import hvx.codegen.schedule.ListScheduler.Issue;
import hvx.codegen.schedule.ScheduleNode;
import hvx.codegen.schedule.ScheduleRegion;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Saves packets at the jumps of a finished schedule: by returning at once, or by testing a value as it is made. */
record BranchPeepholes(PacketFormer former, ScheduleRegion region) {
    List<Issue> apply(List<Issue> issues) {
        List<Issue> shorter = new ArrayList<>();
        for (Issue issue : issues) {
            Issue returning = returnAtOnce(issue);
            Optional<Issue> joined =
                    shorter.isEmpty() ? Optional.empty() : join(shorter.get(shorter.size() - 1), returning);
            if (joined.isPresent()) {
                shorter.remove(shorter.size() - 1);
            }
            shorter.add(joined.orElse(returning));
        }
        return shorter;
    }

    /** Whether the block does nothing but return. */
    static boolean onlyReturns(MachineBlock block) {
        Op last = block.terminator();
        return block.exit() == MachineBlock.Exit.LEAVE
                && block.ops().size() == 1
                && (last.form().unit() == Unit.RETURN || last.isPlainReturn());
    }

    private Issue returnAtOnce(Issue issue) {
        Op last = issue.nodes().get(issue.nodes().size() - 1).op();
        List<Op> jumps = issue.nodes().stream()
                .map(node -> node.op())
                .filter(op -> op.form().isBranch())
                .toList();
        if (jumps.size() != 1 || last.isLoopEnd()) {
            return issue;
        }
        Op jump = jumps.get(0);
        if (!(jump.form().relocated().map(jump::arg).orElse(null) instanceof Arg.Label label)
                || !onlyReturns(label.block())) {
            return issue;
        }
        List<Op> ops = new ArrayList<>(issue.formed());
        int at = ops.indexOf(
                ops.stream().filter(op -> op.form().isBranch()).findFirst().orElseThrow());
        Optional<Op> direct = Jumps.returning(ops.get(at), label.block().terminator());
        direct.ifPresent(op -> ops.set(at, op));
        boolean leavesFrameAlone = issue.nodes().stream()
                .noneMatch(node -> Bypasses.overlaps(node.op().defs(), List.of(Reg.SP, Reg.FP, Reg.LR)));
        return direct.isPresent() && leavesFrameAlone && former.fit(ops, false)
                ? new Issue(issue.cycle(), issue.nodes(), ops)
                : issue;
    }

    /** A packet of just a compare and its jump joins the packet that makes the compared value. */
    private Optional<Issue> join(Issue before, Issue issue) {
        List<Op> pair = issue.formed();
        if (issue.nodes().size() != 2 || pair.size() != 2 || !Jumps.tests(pair.get(1), pair.get(0))) {
            return Optional.empty();
        }
        ScheduleNode compare = issue.nodes().get(0);
        return Jumps.onNewValue(pair.get(0), pair.get(1))
                .filter(jump -> isOnlyTested(compare, issue.nodes().get(1)) && makesOnly(before, compare.op()))
                .map(jump -> {
                    List<Op> ops = new ArrayList<>(before.formed());
                    ops.add(jump);
                    return new Issue(before.cycle(), before.nodes(), ops);
                })
                .filter(joined -> former.fit(joined.formed(), false));
    }

    private boolean isOnlyTested(ScheduleNode compare, ScheduleNode jump) {
        int unit = compare.op().defs().get(0).unit();
        return compare.out().stream()
                        .noneMatch(edge -> edge.carriesValue() && edge.to().index() != jump.index())
                && !region.isLiveAfter(compare.index(), unit);
    }

    /** Whether the packet makes the compare's first operand as a plain result, and leaves the second as it was. */
    private static boolean makesOnly(Issue packet, Op compare) {
        List<Op> makers = packet.nodes().stream()
                .map(node -> node.op())
                .filter(op -> op.form().isBranch() || op.isPinned() || Bypasses.overlaps(op.defs(), compare.uses()))
                .toList();
        if (makers.size() != 1 || makers.get(0).form().results().size() != 1) {
            return false;
        }
        Op maker = makers.get(0);
        Operand result = maker.form().results().get(0);
        return compare.arg(1).equals(maker.output(result))
                && !(compare.arg(2) instanceof Reg other && Bypasses.overlaps(maker.defs(), other))
                && maker.form().guard().isEmpty()
                && !maker.form().has(Property.FLOAT_UNIT)
                && !maker.isPinned();
    }
}
