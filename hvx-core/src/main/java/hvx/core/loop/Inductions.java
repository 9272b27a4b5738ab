package hvx.core.loop;

import hvx.core.analysis.ControlFlow;
import hvx.core.analysis.Dominators;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.Loops;
import hvx.core.analysis.LowBits;
import hvx.core.ir.Function;

/** The {@link Analyses} that follow values through loops, without the cost of the alias analysis. */
record Inductions(ControlFlow flow, Dominators dominators, Loops loops, LowBits lowBits, Evolution evolution) {
    static Inductions of(Function function) {
        ControlFlow flow = ControlFlow.of(function);
        Dominators dominators = Dominators.of(flow);
        Loops loops = Loops.of(flow, dominators);
        LowBits lowBits = new LowBits(function, flow, dominators);
        return new Inductions(flow, dominators, loops, lowBits, new Evolution(function, flow, loops, lowBits));
    }
}
