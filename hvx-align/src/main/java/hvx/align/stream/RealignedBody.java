package hvx.align.stream;

import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.Phase;
import hvx.align.loop.Stream;
import hvx.align.version.Overlaps;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.impl.tuple.Tuples;

/** One iteration of a realigned loop, in one phase. */
record RealignedBody(Phase phase, ImmutableList<Track> layouts, Schedule schedule) {
    /** Of the 32, some go to the values that pipelining keeps under way. */
    private static final int VECTOR_REGISTERS = 28;

    private static final int AMOUNT_REGISTERS = 8;

    /** None for a stream of loads that nothing reads. */
    ListIterable<DataflowNode> accesses(Track layout) {
        return schedule.sequence()
                .select(node -> node.operation() instanceof BlockOperation.BlockAccess access
                        && access.layout().equals(layout));
    }

    /** An amount that finds none of the few registers that a {@code valign} can name is copied to one first. */
    Demand demand() {
        return schedule.graph().demand().plus(Demand.SCALAR.times(Math.max(0, amounts() - AMOUNT_REGISTERS)));
    }

    /** Whether all its values have registers. */
    boolean isRoomy() {
        return spills() == 0 && amounts() <= AMOUNT_REGISTERS;
    }

    private int amounts() {
        return layouts.count(layout -> !layout.isAligned());
    }

    private int spills() {
        return Math.max(0, schedule.pressure(layouts.getFirst().vectorBytes()) - VECTOR_REGISTERS);
    }

    /** The modelled cycles of an iteration, once the loop is pipelined. */
    int cycles() {
        return Math.max(1, demand().packets()) + 2 * spills();
    }

    /** For the tests for overlap. The input's streams stand in the order of the layouts. */
    ListIterable<Overlaps.Party> parties(ListIterable<Stream> input) {
        return layouts.collectWithIndex((layout, index) -> {
            long moved =
                    layout.stream().span().start() - input.get(index).span().start();
            return new Overlaps.Party(
                    input.get(index),
                    layout.stream().step(),
                    accesses(layout)
                            .collect(node -> Tuples.pair(
                                    node,
                                    layout.inOnePhase(((BlockOperation.BlockAccess) node.operation()).block())
                                            .plus(moved))));
        });
    }
}
