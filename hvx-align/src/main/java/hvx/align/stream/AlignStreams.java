package hvx.align.stream;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.BackEnd;
import hvx.align.cost.Decision;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Stream;
import hvx.align.loop.StreamFinder;
import hvx.align.version.AlignedCopy;
import hvx.core.analysis.Analyses;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Realigns the streams of inner loops: each block is loaded once and carried to the next iteration, and stored whole
 * but for a masked first and last (Wu, Eichenberger and Wang, CGO 2005).
 */
public final class AlignStreams {
    /**
     * A loop with unaligned accesses, and what is to become of it.
     *
     * @param edit what realigns it, if the rationale says so
     * @param leftOut why some of them are in no stream
     */
    public record Plan(
            Loop<Block> loop,
            Optional<StreamPlan> streams,
            Rationale rationale,
            ListIterable<Rationale> leftOut,
            Runnable edit) {}

    /** A loop that has no streams for one of these may still get an aligned copy. */
    private static final Set<Reason> SHAPES =
            EnumSet.of(Reason.OUTER_LOOP, Reason.SEVERAL_BLOCKS, Reason.RUN_TIME_STEP);

    private final AddressInfo info;
    private final Analyses analyses;

    private final BackEnd backEnd;
    private final boolean always;

    public AlignStreams(AddressInfo info, BackEnd backEnd, boolean always) {
        this.backEnd = backEnd;
        this.info = info;
        this.analyses = info.analyses();

        this.always = always;
    }

    public MutableList<Plan> plan() {
        SetIterable<Loop<Block>> withWork = info.accesses()
                .select(access -> access.isVector() && !access.isAligned())
                .collect(access -> analyses.loops().around(access.instruction().block()))
                .toSet();
        return analyses.loops()
                .all()
                .select(withWork::contains)
                .collect(this::plan)
                .toList();
    }

    private Plan plan(Loop<Block> loop) {
        return CountedLoop.of(loop, analyses)
                .fold(this::plan, refusal -> withoutStreams(loop, refusal, Lists.fixedSize.empty()));
    }

    private Plan plan(CountedLoop loop) {
        Body body = StreamFinder.find(loop, info);
        if (body.streams().flatCollect(Stream::members).allSatisfy(Access::isAligned)) {
            return withoutStreams(
                    loop.loop(), body.leftOut().getFirst(), body.leftOut().drop(1));
        }
        return StreamPlan.of(loop, body, info, backEnd, always)
                .fold(
                        plan -> new Plan(
                                loop.loop(), Optional.of(plan), plan.judge(backEnd), body.leftOut(), plan::apply),
                        refusal -> withoutStreams(loop.loop(), refusal, body.leftOut()));
    }

    private Plan withoutStreams(Loop<Block> loop, Rationale why, ListIterable<Rationale> leftOut) {
        Decision<AlignedCopy> copy =
                SHAPES.contains(why.reason()) ? AlignedCopy.plan(loop, info, why) : Decision.refuse(why);
        return new Plan(
                loop,
                Optional.empty(),
                copy.fold(taken -> taken.rationale(info), refusal -> refusal),
                leftOut,
                () -> copy.accepted().orElseThrow().apply());
    }
}
