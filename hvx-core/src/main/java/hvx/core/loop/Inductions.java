package hvx.core.loop;

import hvx.core.analysis.Evolution;
import hvx.core.analysis.LowBits;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;

/** The {@link Analyses} that follow values through loops, without the cost of the alias analysis. */
record Inductions(
        ControlFlow<Block> flow,
        Dominators<Block> dominators,
        Loops<Block> loops,
        LowBits lowBits,
        Evolution evolution) {
    static Inductions of(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        Dominators<Block> dominators = flow.dominators();
        Loops<Block> loops = flow.loops();
        LowBits lowBits = new LowBits(function, flow);
        return new Inductions(flow, dominators, loops, lowBits, new Evolution(function, flow, lowBits));
    }
}
