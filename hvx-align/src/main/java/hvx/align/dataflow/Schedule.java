package hvx.align.dataflow;

import hvx.align.cost.Work;
import hvx.align.dataflow.DataflowNode.Ref;
import hvx.align.dataflow.Iteration.Part;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.list.ListIterable;

/**
 * When each node runs. The loop advances in <i>steps</i>: in step {@code t}, a node of stage {@code s} works on
 * iteration {@code t - s}. Within a step the nodes run in one fixed sequence, in prologue, kernel and epilogue alike.
 */
public final class Schedule {
    private final DataflowGraph graph;
    private final ListIterable<DataflowNode> sequence;
    private final ToIntFunction<DataflowNode> stages;
    private final int[] places;

    public Schedule(DataflowGraph graph, ListIterable<DataflowNode> sequence, ToIntFunction<DataflowNode> stages) {
        this.graph = graph;
        this.sequence = sequence;
        this.stages = stages;
        this.places = new int[graph.nodes().size()];
        sequence.forEachWithIndex((node, place) -> places[node.id()] = place);
    }

    /** One iteration after another. */
    public static Schedule sequential(DataflowGraph graph) {
        return new Schedule(graph, graph.order(), node -> 0);
    }

    public DataflowGraph graph() {
        return graph;
    }

    public ListIterable<DataflowNode> sequence() {
        return sequence;
    }

    public int stage(DataflowNode node) {
        return stages.applyAsInt(node);
    }

    /** Orders all instances of all nodes. */
    public long moment(DataflowNode node, int iteration) {
        return (long) (iteration + stage(node)) * sequence.size() + places[node.id()];
    }

    /** The most steps that a value lives. The kernel needs that many to carry each in one register, with no copy. */
    public int longestLife() {
        return (int) Math.ceil(Arrays.stream(lives()).max().orElse(0));
    }

    /** How many vector registers are in use on average. */
    public int pressure(int vectorBytes) {
        double[] lives = lives();
        return (int) Math.ceil(graph.nodes()
                .sumOfDouble(node ->
                        (node.isInvariant() ? 1 : lives[node.id()]) * Work.registers(node.type(), vectorBytes)));
    }

    /** For each value, the steps from its making to its last reader. */
    private double[] lives() {
        double[] lives = new double[places.length];
        for (DataflowNode reader : sequence) {
            for (Ref source : reader.inputs().collect(Ref::source).reject(input -> input.node()
                    .isInvariant())) {
                double steps = (double) (moment(reader, 0) - moment(source.node(), -source.lag())) / sequence.size();
                lives[source.node().id()] = Math.max(steps, lives[source.node().id()]);
            }
        }
        return lives;
    }

    /** How many steps come before the first in which every node is plain. */
    public int stepsBefore() {
        int steps = 0;
        while (!isPlain(Part.PROLOGUE, steps)) {
            steps++;
        }
        return steps;
    }

    /** How many steps before the loop's end the last plain one ends. */
    public int stepsAfter() {
        int steps = 0;
        while (!isPlain(Part.EPILOGUE, -1 - steps)) {
            steps++;
        }
        return steps;
    }

    private boolean isPlain(Part part, int step) {
        return sequence.allSatisfy(node -> node.operation().isPlain(new Iteration(part, step - stage(node))));
    }
}
