package hvx.align.dataflow;

import hvx.align.dataflow.DataflowNode.Ref;
import hvx.core.ir.Instruction;
import hvx.core.timing.Demand;
import java.util.Arrays;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.tuple.Pair;

/**
 * One iteration of a loop, as operations that read the results of this iteration and of earlier ones.
 *
 * @param roots the nodes with an effect, in the order in which the input has them
 * @param order the nodes that run in the loop, each after those of its own iteration that it waits for
 * @param results the values that code after the loop reads
 */
public record DataflowGraph(
        ImmutableList<DataflowNode> nodes,
        ImmutableList<DataflowNode> roots,
        ImmutableList<DataflowNode> order,
        ImmutableList<Pair<Instruction, Ref>> results) {

    public Demand demand() {
        return nodes.injectInto(Demand.NONE, (sum, node) -> sum.plus(node.work().total()));
    }

    /** Whether the code of every node is known. */
    public boolean isCertain() {
        return order.allSatisfy(node -> node.work().isCertain());
    }

    /** The packets from the first operation of an iteration to its last, if resources were no object. */
    public int criticalPath() {
        int[] times = new int[nodes.size()];
        for (DataflowNode node : order) {
            times[node.id()] = node.sources()
                    .collectInt(source -> times[source.node().id()]
                            + (node.inputs().contains(source) ? node.work().latency() : 1))
                    .maxIfEmpty(0);
        }
        return Arrays.stream(times).max().orElse(0);
    }
}
