package hvx.sim.verify.contract;

import hvx.core.ir.Function;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.QfloatHistory;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs the input of one trial again, with error bounds: once for each precision that a candidate's value turns out to
 * have had. Such a run does what the plain one did, or halts where rounding decides what it does.
 */
public final class BoundedRuns {
    /** What a run that ended gave. */
    record Run(ErrorModel model, ReferenceRun reference, MarkedBytes result, Snapshot outcome) {}

    private final Function function;
    private final RunRules rules;
    private final ErrorModel withoutQfloat;
    private final Supplier<ReferenceRun> worlds;
    private final java.util.function.Function<ErrorModel, Interpreter> interpreters;
    private final Map<ErrorModel, Optional<Run>> runs = new HashMap<>();

    public BoundedRuns(
            Function function,
            RunRules rules,
            ErrorModel withoutQfloat,
            Supplier<ReferenceRun> worlds,
            java.util.function.Function<ErrorModel, Interpreter> interpreters) {
        this.function = function;
        this.rules = rules;
        this.withoutQfloat = withoutQfloat;
        this.worlds = worlds;
        this.interpreters = interpreters;
    }

    /** For values that went through qfloat in this way, or not at all. Empty if the run halts. */
    Optional<Run> forValues(Optional<QfloatHistory> qfloats) {
        return runs.computeIfAbsent(qfloats.map(withoutQfloat::through).orElse(withoutQfloat), this::run);
    }

    private Optional<Run> run(ErrorModel model) {
        ReferenceRun world = worlds.get();
        try {
            MarkedBytes result = interpreters.apply(model).call(function, world.trial.arguments(), world, rules);
            return Optional.of(
                    new Run(model, world, world.comparable(function.signature().result(), result), world.outcome()));
        } catch (Halt halt) {
            return Optional.empty();
        }
    }
}
