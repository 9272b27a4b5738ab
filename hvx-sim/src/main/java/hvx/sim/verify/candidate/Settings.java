package hvx.sim.verify.candidate;

import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.verify.contract.StatedTolerance;
import hvx.sim.verify.trial.SpareMemory;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.VtcmPlaces;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the caller asks of a check.
 *
 * @param functions those to check; empty for all
 * @param bounds by the argument's name or position
 */
public record Settings(
        TargetOverride target,
        boolean rowMajor,
        int trials,
        long seed,
        long stepLimit,
        Optional<StatedTolerance> tolerance,
        boolean qfloatOnlyWhereAllowed,
        List<String> functions,
        Map<String, StridedRange> bounds,
        VtcmPlaces vtcm,
        SpareMemory spare) {
    Interpreter newInterpreter(Globals globals) {
        return new Interpreter(globals, target, rowMajor);
    }

    int vectorBytes(Function function) {
        return target.applyTo(function.statedTarget()).vectorBytes();
    }
}
