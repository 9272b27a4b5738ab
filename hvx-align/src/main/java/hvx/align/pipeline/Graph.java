package hvx.align.pipeline;

import hvx.align.loop.Phase;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;

/**
 * One iteration of a realigned loop, as dataflow between operations on whole blocks.
 *
 * @param roots the nodes with an effect, in the order in which the input has them
 * @param results the values that code after the loop reads
 */
record Graph(
        Phase phase,
        ImmutableList<Track> tracks,
        ImmutableList<Node> nodes,
        ImmutableList<Node> roots,
        ImmutableMap<Value, Node.Ref> results) {
    /** False for a stream of loads that nothing reads. */
    boolean accesses(Track track) {
        return nodes.anySatisfy(node -> node.operation() instanceof Operation.BlockAccess access
                && access.track().equals(track));
    }

    Demand demand() {
        return nodes.injectInto(Demand.NONE, (sum, node) -> sum.plus(node.work().total()));
    }
}
