package hvx.align.version;

import hvx.align.address.AddressInfo;
import hvx.align.cost.Decision;
import hvx.align.dataflow.LoopExpander;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.CountedLoop;
import hvx.core.ir.Shapes;
import hvx.core.loop.LoopFacts;
import org.eclipse.collections.api.list.ListIterable;

/**
 * The plan of a loop that is to stand beside the input's, and to be pipelined later.
 *
 * @param copies how many of its iterations make one of the input's
 */
public record FastVersion(CountedLoop loop, Schedule schedule, Overlaps overlaps, int copies, PipelineRoom room) {
    /** Refuses if the moved streams would break a dependence, or need too many tests. */
    public static Decision<FastVersion> of(
            CountedLoop loop,
            AddressInfo info,
            Schedule schedule,
            ListIterable<Overlaps.Party> moved,
            int copies,
            PipelineRoom room) {
        // The stores of the prologue are cleared too, as if they were the kernel's first.
        int edge = moved.isEmpty() ? 0 : schedule.stepsBefore() + LoopExpander.OVERHANG;
        return Overlaps.find(loop, info, schedule, moved, (room.clearance() + 1) * room.unroll() - 1 + edge)
                .then(overlaps -> Decision.accept(new FastVersion(loop, schedule, overlaps, copies, room)));
    }

    /** It runs the input's iterations so many at a time. Any left over go to the input's loop. */
    int batch() {
        int steps = room.unroll() * room.multiple();
        return steps / Math.min(steps, Integer.lowestOneBit(copies));
    }

    /** The fewest iterations of the input that fill the edges and a pipeline between them. */
    public int leastTrips() {
        int steps = edges() + room.leastTrips() * room.unroll();
        return Shapes.ceilingQuotient(steps, batch() * copies) * batch();
    }

    /** What holds of the kernel, if it is taken from so many iterations of the input on. */
    LoopFacts facts(int leastTrips) {
        int steps = leastTrips / batch() * batch() * copies - edges();
        return new LoopFacts(steps / room.unroll(), room.multiple(), room.clearance(), overlaps.clearsStores());
    }

    /** The steps of the epilogue, which takes those that the kernel's trips would leave over. */
    int after() {
        return edges() - schedule.stepsBefore();
    }

    private int edges() {
        return Shapes.ceilingQuotient(schedule.stepsBefore() + schedule.stepsAfter(), room.unroll()) * room.unroll();
    }
}
