package hvx.align.stream;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.BackEnd;
import hvx.align.cost.Decision;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.cost.Work;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.InputCost;
import hvx.align.loop.Phase;
import hvx.align.loop.PhaseFinder;
import hvx.align.loop.Reroller;
import hvx.align.loop.Stream;
import hvx.align.pipeline.KernelScheduler;
import hvx.align.version.FastVersion;
import hvx.align.version.LoopVersioner;
import hvx.align.version.PipelineRoom;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.Comparator;
import org.eclipse.collections.api.list.ListIterable;

/** The best way found to realign the streams of a loop, and what it would gain. */
public final class StreamPlan {
    /** What is credited for each {@code vmemu} removed, whose second access has a cost that is not published. */
    private static final double SPLIT_ACCESS_CYCLES = 0.25;

    private final Body input;
    private final RealignedBody body;
    private final FastVersion version;
    private final AddressInfo info;
    private final int inputCycles;
    private final boolean always;

    private StreamPlan(Body input, RealignedBody body, FastVersion version, AddressInfo info, boolean always) {
        this.input = input;
        this.body = body;
        this.version = version;
        this.info = info;
        this.inputCycles = InputCost.cycles(version.loop(), info);
        this.always = always;
    }

    /** Takes the phase with the fewest cycles, and of those the one with the fewest shifts. */
    static Decision<StreamPlan> of(CountedLoop loop, Body input, AddressInfo info, BackEnd backEnd, boolean always) {
        Body rerolled = Reroller.reroll(loop, input);
        RealignedBody body = PhaseFinder.find(loop, rerolled, info)
                .collect(phase -> StreamGraph.build(loop, rerolled, phase, info))
                .min(Comparator.comparingInt(RealignedBody::cycles)
                        .thenComparingInt(each -> each.demand().permutes()));
        PipelineRoom room = PipelineRoom.of(body.schedule(), rerolled.copies(), backEnd, info);
        return FastVersion.of(loop, info, body.schedule(), body.parties(input.streams()), rerolled.copies(), room)
                .then(version -> Decision.accept(new StreamPlan(input, body, version, info, always)));
    }

    public ListIterable<Track> layouts() {
        return body.layouts();
    }

    /** The accesses of the input's loop that the streams stand for. */
    public ListIterable<Access> members() {
        return input.streams().flatCollect(Stream::members);
    }

    public Phase phase() {
        return body.phase();
    }

    /** How many times the input's body repeats the one that is realigned. */
    public int copies() {
        return version.copies();
    }

    public int overlapTests() {
        return version.overlaps().count();
    }

    /** Of the input's iterations, the fewest for which the realigned loop is taken. */
    public int leastTrips() {
        // The steps at the edges are not pipelined.
        int edges = (body.schedule().stepsBefore() + body.schedule().stepsAfter())
                * Math.max(0, body.schedule().graph().criticalPath() - body.cycles());
        int overhead = 4 + 3 * layouts().size() + 2 * overlapTests() + edges;
        return always ? version.leastTrips() : Math.max(version.leastTrips(), (int) Math.ceil(overhead / gain()));
    }

    Rationale judge(BackEnd backEnd) {
        Reason reason = cycles() < inputCycles ? Reason.FASTER : Reason.FEWER_ACCESSES;
        if (cycles() > inputCycles
                || (cycles() == inputCycles && (!body.isRoomy() || (backEnd == BackEnd.LLC && !meetsItsBound())))) {
            reason = Reason.NO_GAIN;
        } else if (version.loop().isLeftOver()) {
            reason = Reason.FEW_TRIPS;
        }
        return new Rationale(
                always && !reason.realigns() ? Reason.FORCED : reason,
                version.loop().body().terminator(),
                Rationale.change(inputCycles, cycles()));
    }

    /** The pipeliner for llc may find no schedule as short as a busy body's resources allow. A tie is then a loss. */
    private boolean meetsItsBound() {
        return KernelScheduler.schedule(
                                body.schedule().graph(),
                                Integer.MAX_VALUE,
                                info.target().vectorBytes())
                        .packets()
                        .size()
                <= body.cycles();
    }

    private double gain() {
        long unaligned = members().reject(Access::isAligned).sumOfInt(member -> Work.of(member)
                .count());
        return Math.max(0, Math.max(inputCycles, InputCost.recurrence(version.loop(), info)) - cycles())
                + SPLIT_ACCESS_CYCLES * unaligned;
    }

    /** For one iteration of the input. */
    private int cycles() {
        return body.cycles() * copies();
    }

    public void apply() {
        new LoopVersioner(version)
                .apply(
                        leastTrips(),
                        (ir, first, trips) -> keepsLanesWhole(ir, first),
                        code -> new StreamExpander(body, code, info.target()));
    }

    private Value keepsLanesWhole(Builder ir, FirstIteration first) {
        Stream anchor = phase().anchor();
        int granule = phase().granule();
        if (anchor == null
                || granule == 1
                || anchor.lowBits().alignment() >= Math.max(granule, 2 * Layout.UNTRUSTED_ALIGNMENT)) {
            return Constant.TRUE;
        }
        Value split = ir.binary(Opcode.AND, ir.address(anchor.emitStart(ir, first)), granule - 1);
        return ir.compare(Comparison.EQ, split, Constant.i32(0));
    }
}
