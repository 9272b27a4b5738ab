package hvx.core.analysis;

import hvx.core.ir.Function;

/** The analyses of one function, true until it is next edited. */
public record Analyses(
        Function function,
        ControlFlow flow,
        Dominators dominators,
        Loops loops,
        LowBits lowBits,
        Evolution evolution,
        Aliasing aliasing) {
    public static Analyses of(Function function) {
        ControlFlow flow = ControlFlow.of(function);
        Dominators dominators = Dominators.of(flow);
        Loops loops = Loops.of(flow, dominators);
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
