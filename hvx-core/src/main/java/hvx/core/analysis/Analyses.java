package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;

/** The analyses of one function, true until it is next edited. */
public record Analyses(
        Function function,
        ControlFlow<Block> flow,
        Dominators<Block> dominators,
        Loops<Block> loops,
        LowBits lowBits,
        Evolution evolution,
        Aliasing aliasing) {
    public static Analyses of(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        Dominators<Block> dominators = flow.dominators();
        Loops<Block> loops = flow.loops();
        LowBits lowBits = new LowBits(function, flow, dominators);
        return new Analyses(
                function,
                flow,
                dominators,
                loops,
                lowBits,
                new Evolution(function, flow, loops, lowBits),
                new Aliasing(function, flow, loops));
    }
}
