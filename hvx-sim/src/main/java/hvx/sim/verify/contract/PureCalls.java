package hvx.sim.verify.contract;

import hvx.core.ir.Type;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.trial.Trial;
import java.util.Arrays;
import java.util.List;

/** Stands in for unknown functions that touch no memory: equal arguments give equal results. */
public final class PureCalls {
    private PureCalls() {}

    public static MarkedBytes answer(Trial trial, String callee, List<MarkedBytes> arguments, Type type) {
        long seed = trial.seed() ^ callee.hashCode();
        for (MarkedBytes argument : arguments) {
            seed = seed * 1_000_003 + Arrays.hashCode(argument.bytes());
        }
        return trial.data(type, seed);
    }
}
