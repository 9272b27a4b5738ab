package hvx.sim.verify;

import static java.util.Objects.requireNonNull;

import hvx.core.api.TargetOverride;
import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.sim.verify.candidate.CandidateCode;
import hvx.sim.verify.candidate.Settings;
import hvx.sim.verify.search.Conclusion;
import hvx.sim.verify.search.FunctionCheck;
import hvx.sim.verify.trial.Example;
import hvx.sim.verify.trial.StridedRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One function of the input beside the candidate, before any trial. */
public final class Subject {
    /** How the prover gets at the subject of a check that the API has given it. */
    public interface Holder {
        Subject subject();
    }

    private final Function function;
    private final Map<Argument, StridedRange> bounds;
    private final Settings settings;
    private final @Nullable CandidateCode code;
    private final @Nullable Supplier<FunctionCheck> checks;
    private final String obstacle;

    Subject(
            Function function,
            Map<Argument, StridedRange> bounds,
            Settings settings,
            CandidateCode code,
            Supplier<FunctionCheck> checks) {
        this.function = function;
        this.bounds = bounds;
        this.settings = settings;
        this.code = code;
        this.checks = checks;
        this.obstacle = "";
    }

    /** One of which nothing can be run. */
    Subject(Function function, Settings settings, String obstacle) {
        this.function = function;
        this.bounds = Map.of();
        this.settings = settings;
        this.code = null;
        this.checks = null;
        this.obstacle = obstacle;
    }

    public Function function() {
        return function;
    }

    public Map<Argument, StridedRange> bounds() {
        return bounds;
    }

    public TargetOverride target() {
        return settings.target();
    }

    public Optional<CandidateCode> code() {
        return Optional.ofNullable(code);
    }

    public Conclusion runTrials() {
        return checks == null
                ? new Conclusion(function.name(), Conclusion.Kind.UNDECIDED, 0, 0, 0, List.of(obstacle))
                : checks.get().run();
    }

    /** The difference that one call shows, if it shows one. */
    public Optional<List<String>> replay(Example example) {
        return requireNonNull(checks).get().replay(example);
    }
}
