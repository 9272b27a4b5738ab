package hvx.codegen.schedule;

import hvx.codegen.mir.Op;
import java.util.List;
import java.util.function.IntPredicate;

/** Ops that are entered only at the top, and are scheduled together. */
public record ScheduleRegion(List<Op> ops, List<Exit> exits, IntPredicate isLiveAtEnd) {
    /**
     * A terminator among the ops.
     *
     * @param isLive tells the units that are needed where it leaves the region
     * @param probability the chance that it does leave, once reached
     */
    public record Exit(int op, IntPredicate isLive, double probability) {}

    /** The ops of one block, with its terminator. */
    static ScheduleRegion of(List<Op> ops, IntPredicate isLiveOut) {
        return new ScheduleRegion(ops, List.of(new Exit(ops.size() - 1, isLiveOut, 1)), isLiveOut);
    }

    /** Whether a unit is needed where control leaves the region, anywhere after an op. */
    public boolean isLiveAfter(int op, int unit) {
        for (Exit exit : exits) {
            if (exit.op() > op && exit.isLive().test(unit)) {
                return true;
            }
        }
        return isLiveAtEnd.test(unit);
    }
}
