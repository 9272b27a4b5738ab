package hvx.align.pipeline;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.BackEnd;
import hvx.align.cost.Decision;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.cost.Work;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Phase;
import hvx.align.loop.PhaseFinder;
import hvx.align.loop.Reroller;
import hvx.align.loop.Stream;
import hvx.core.api.Target;
import java.util.Comparator;
import org.eclipse.collections.api.list.ListIterable;

/** The best way found to realign the streams of a loop, and what it would gain. */
public final class StreamPlan {
    /** What is credited for each {@code vmemu} removed, whose second access has a cost that is not published. */
    private static final double SPLIT_ACCESS_CYCLES = 0.25;

    private final CountedLoop loop;
    private final Body input;
    private final Pipeline pipeline;
    private final int inputCycles;
    private final boolean always;

    private StreamPlan(CountedLoop loop, Body input, Pipeline pipeline, int inputCycles, boolean always) {
        this.loop = loop;
        this.input = input;
        this.pipeline = pipeline;
        this.inputCycles = inputCycles;
        this.always = always;
    }

    /** Takes the phase with the shortest schedule, and of those the one with the fewest shifts. */
    static Decision<StreamPlan> of(CountedLoop loop, Body input, AddressInfo info, BackEnd backEnd, boolean always) {
        Body body = Reroller.reroll(loop, input);
        Schedule schedule = PhaseFinder.find(loop, body)
                .collect(phase -> Scheduler.schedule(GraphBuilder.build(loop, body, phase, info)))
                .min(Comparator.comparingInt(Schedule::interval)
                        .thenComparingInt(each -> each.graph().demand().permutes()));
        return Overlaps.find(loop, input, schedule, info)
                .then(tests -> Decision.accept(new StreamPlan(
                        loop,
                        input,
                        Pipeline.of(schedule, tests, body.copies(), backEnd),
                        InputCost.cycles(loop, info),
                        always)));
    }

    public ListIterable<Track> tracks() {
        return pipeline.schedule().graph().tracks();
    }

    /** The accesses of the input's loop that the streams stand for. */
    public ListIterable<Access> members() {
        return input.streams().flatCollect(Stream::members);
    }

    public Phase phase() {
        return pipeline.schedule().graph().phase();
    }

    /** How many times the input's body repeats the one that is realigned. */
    public int copies() {
        return pipeline.copies();
    }

    public int overlapTests() {
        return pipeline.tests().size();
    }

    /** Of the input's iterations, the fewest for which the realigned loop is taken. */
    public int leastTrips() {
        int needed = Math.max(2, pipeline.leastTrips());
        return always ? needed : Math.max(needed, (int) Math.ceil(pipeline.overhead() / gain()));
    }

    Rationale judge() {
        Reason reason = Reason.FASTER;
        if (pipeline.cycles() > inputCycles) {
            reason = Reason.NO_GAIN;
        } else if (loop.isLeftOver()) {
            reason = Reason.FEW_TRIPS;
        }
        return new Rationale(
                always && !reason.realigns() ? Reason.FORCED : reason,
                loop.body().terminator(),
                "modelled cycles an iteration go from " + inputCycles + " to " + pipeline.cycles());
    }

    private double gain() {
        long unaligned = members().reject(Access::isAligned).sumOfInt(member -> Work.of(member)
                .count());
        return Math.max(0, inputCycles - pipeline.cycles()) + SPLIT_ACCESS_CYCLES * unaligned;
    }

    void apply(Target target) {
        new LoopVersioner(loop, pipeline, target).apply(leastTrips());
    }
}
