package hvx.align.pipeline;

import hvx.align.cost.BackEnd;
import java.math.BigInteger;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * The shape of a realigned loop. A prologue runs the first steps and an epilogue the last, so that the kernel between
 * them meets no edge.
 *
 * @param copies how many of its iterations make one of the input's
 * @param unroll the steps in one trip of the kernel
 * @param before the steps of the prologue
 * @param after how many steps before the loop's end the kernel stops
 */
public record Pipeline(
        Schedule schedule,
        ImmutableList<OverlapTest> tests,
        BackEnd backEnd,
        int copies,
        int unroll,
        int before,
        int after) {
    private static final int VECTOR_REGISTERS = 32;

    /** A step this long hides the copies that unrolling would save. */
    private static final int LONG_STEP = 24;

    static Pipeline of(Schedule schedule, ImmutableList<OverlapTest> tests, int copies, BackEnd backEnd) {
        int life = isPredictable(schedule) ? schedule.longestLife() : schedule.interval() < LONG_STEP ? 2 : 1;
        int wanted = life <= 2 ? Math.max(1, life) : 4;
        // Our back end can unroll by itself, but needs a second loop for what is left over.
        int unroll = backEnd == BackEnd.LLC ? wanted : copies % 2 == 0 ? Math.min(2, wanted) : 1;
        int before = schedule.stepsBefore();
        int after = schedule.stepsAfter();
        // Then any multiple of the unroll factor is a trip count that leaves nothing over.
        after += Math.floorMod(-(before + after), unroll);
        return new Pipeline(schedule, tests, backEnd, copies, unroll, before, after);
    }

    /**
     * Whether the kernel has a fence after each packet, which makes {@code llc} keep the schedule. Where the code is not
     * known, {@code llc} is better left to order it.
     */
    boolean isFenced() {
        return backEnd == BackEnd.LLC && isPredictable(schedule);
    }

    /** The modelled cycles for one iteration of the input. */
    int cycles() {
        int spills = Math.max(0, schedule.pressure() - VECTOR_REGISTERS);
        // Left to itself, llc loses about a packet on a short step.
        int slack = backEnd == BackEnd.OWN || isFenced() || schedule.interval() > 4 ? 0 : 1;
        return (schedule.interval() + slack + 2 * spills) * copies;
    }

    /** The modelled cycles that tests, addresses and edges add, whatever the trip count. */
    int overhead() {
        return 4 + 3 * schedule.graph().tracks().size() + 2 * tests.size();
    }

    private static boolean isPredictable(Schedule schedule) {
        return schedule.sequence().allSatisfy(node -> node.work().isCertain())
                && schedule.pressure() <= VECTOR_REGISTERS - 4;
    }

    /** It runs the input's iterations so many at a time. Any left over go to the input's loop. */
    int batch() {
        return unroll
                / BigInteger.valueOf(unroll).gcd(BigInteger.valueOf(copies)).intValue();
    }

    /** The fewest iterations of the input with which the kernel runs once. */
    int leastTrips() {
        int batches = (before + after + unroll + batch() * copies - 1) / (batch() * copies);
        return batches * batch();
    }
}
