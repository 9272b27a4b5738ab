package hvx.align.version;

import hvx.align.address.AddressInfo;
import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.GraphBuilder;
import hvx.align.dataflow.LoopExpander;
import hvx.align.dataflow.NodeOperation;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.InputCost;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.loop.LoopFacts;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Versions a loop that keeps its accesses, if a vector store that may overlap later loads would hold its pipelining
 * back. The fast version is a copy whose accesses are cleared.
 */
public record OverlapVersioning(FastVersion version) {
    private static final int USUAL_TRIPS = 32;
    private static final int LEFT_OVER_TRIPS = 4;

    /** The share of its cycles that a loop must be expected to save. */
    private static final double WORTHWHILE = 1.0 / 8;

    /** The packets that the tests take besides those that they fill: their latency, and the branches. */
    private static final int DELAY = 3;

    /** Empty where no test is needed, or none would pay. */
    public static Optional<OverlapVersioning> plan(Loop<Block> loop, AddressInfo info) {
        return CountedLoop.of(loop, info.analyses())
                .accepted()
                .filter(counted -> storesVectors(counted, info))
                .flatMap(counted -> plan(counted, info));
    }

    /** A fast version has had its tests. */
    private static boolean storesVectors(CountedLoop loop, AddressInfo info) {
        return LoopFacts.of(loop.body().terminator()).equals(LoopFacts.NONE)
                && loop.instructions().anySatisfy(each -> info.access(each)
                        .filter(access -> access.isStore() && access.isVector())
                        .isPresent());
    }

    private static Optional<OverlapVersioning> plan(CountedLoop loop, AddressInfo info) {
        GraphBuilder builder = new GraphBuilder(loop, info);
        builder.keepInOrder(loop.instructions());
        ListIterable<DataflowNode> roots = loop.instructions()
                .select(NodeOperation.Copy::hasEffect)
                .collect(effect -> builder.value(effect).node());
        DataflowGraph graph =
                builder.finish(roots, loop.liveOut().withAll(loop.results()).distinct());
        return FastVersion.of(
                        loop, info, Schedule.sequential(graph), Lists.fixedSize.empty(), 1, PipelineRoom.of(graph))
                .accepted()
                .filter(version -> version.overlaps().freesVectors() && pays(version, info))
                .map(OverlapVersioning::new);
    }

    private static boolean pays(FastVersion version, AddressInfo info) {
        int free = InputCost.packets(version.loop(), info);
        int held = Math.max(free + 1, InputCost.recurrence(version.loop(), info));
        int trips = version.loop().isLeftOver() ? LEFT_OVER_TRIPS : USUAL_TRIPS;
        return trips * (held * (1 - WORTHWHILE) - free)
                > DELAY + version.overlaps().count();
    }

    public void apply() {
        new LoopVersioner(version)
                .apply(
                        version.leastTrips(),
                        (ir, first, trips) -> Constant.TRUE,
                        code -> new LoopExpander(version.schedule(), code));
    }
}
