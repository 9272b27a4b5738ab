package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;

/** The analyses of one function, true until it is next edited. */
public record Analyses(
        Function function, ControlFlow<Block> flow, LowBits lowBits, Evolution evolution, Aliasing aliasing) {
    public static Analyses of(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        LowBits lowBits = new LowBits(function, flow);
        return new Analyses(
                function, flow, lowBits, new Evolution(function, flow, lowBits), new Aliasing(function, flow));
    }

    public Dominators<Block> dominators() {
        return flow.dominators();
    }

    public Loops<Block> loops() {
        return flow.loops();
    }
}
