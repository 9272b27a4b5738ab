package hvx.codegen.modulo;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.packet.Pointers;
import hvx.codegen.schedule.ScheduleNode;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * The code of a modulo schedule. The prologue starts the first iterations and the epilogue finishes the last, so no op
 * runs for an iteration that the loop does not have.
 */
record ExpandedLoop(MutableList<Op> prologue, MutableList<Op> kernel, MutableList<Op> epilogue, int lastIteration) {
    /** The prologue may go on for some extra steps, which the copies of the kernel would leave over. */
    static ExpandedLoop of(ModuloSchedule schedule, int extra, Pointers pointers) {
        int before = schedule.stages() - 1 + extra;
        Writer writer = new Writer(schedule, pointers, before + schedule.copies() - 1);
        return new ExpandedLoop(
                writer.write(0, before, false),
                writer.write(before, schedule.copies(), true),
                writer.write(before + schedule.copies(), schedule.stages() - 1, false),
                writer.lastIteration);
    }

    private static final class Writer {
        final ModuloSchedule schedule;
        final Pointers pointers;
        final int lastIteration;
        final MutableList<ScheduleNode> order;
        final int[] issued;

        Writer(ModuloSchedule schedule, Pointers pointers, int lastIteration) {
            this.schedule = schedule;
            this.pointers = pointers;
            this.lastIteration = lastIteration;
            this.order = schedule.kernelOrder();
            this.issued = new int[order.size()];
        }

        /** Some intervals, each named by the iteration that starts in it. */
        MutableList<Op> write(int first, int count, boolean keepsPackets) {
            MutableList<Op> ops = Lists.mutable.empty();
            for (int interval = 0; interval < count; interval++) {
                for (ScheduleNode node : order) {
                    int iteration = first + interval - schedule.stage(node);
                    if (iteration >= 0 && iteration <= lastIteration) {
                        int packet = interval * schedule.interval() + schedule.cycle(node) % schedule.interval();
                        ops.add(instance(node, iteration).inPacket(keepsPackets ? packet : Op.UNSCHEDULED));
                        issued[node.index()]++;
                    }
                }
            }
            return ops;
        }

        Op instance(ScheduleNode node, int iteration) {
            Op op = schedule.graph().rotation().body(iteration).get(node.index());
            LoopGraph.Advance advance = schedule.graph().advanceOf(node);
            if (advance != null) {
                int ahead =
                        issued[advance.by().index()] - iteration - (advance.by().index() < node.index() ? 1 : 0);
                op = ahead == 0 ? op : requireNonNull(pointers.rebased(op, ahead * advance.step()));
            }
            if (op.access() instanceof OpAccess.Program access && lastIteration > 0) {
                op = op.accessing(access.copyFor(iteration));
            }
            return op;
        }
    }
}
