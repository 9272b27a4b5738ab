package hvx.sim.verify;

import hvx.core.ir.Type;
import hvx.sim.interpreter.Contents;
import java.util.Arrays;
import java.util.List;

/** Stands in for unknown functions that touch no memory: equal arguments give equal results. */
final class PureCalls {
    private PureCalls() {}

    static Contents answer(Trial trial, String callee, List<Contents> arguments, Type type) {
        long seed = trial.seed() ^ callee.hashCode();
        for (Contents argument : arguments) {
            seed = seed * 1_000_003 + Arrays.hashCode(argument.bytes());
        }
        return trial.data(type, seed);
    }
}
