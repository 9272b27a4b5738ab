package hvx.sim.verify;

import hvx.core.ir.Function;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.ErrorModel;
import hvx.sim.interpreter.Halt;
import hvx.sim.interpreter.Interpreter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs a trial on the input and then on the candidate. A rig keeps decoded code, and serves one thread at a time. */
final class Rig {
    /** A candidate may take this many times the input's limit, since it may do each lane of a vector by itself. */
    private static final int CANDIDATE_ALLOWANCE = 10;

    /** As many rigs as threads ask for at once. */
    static final class Pool {
        private final Queue<Rig> idle = new ConcurrentLinkedQueue<>();
        private final Subject subject;
        private final Settings settings;

        Pool(Subject subject, Settings settings) {
            this.subject = subject;
            this.settings = settings;
        }

        Attempt attempt(Function function, Trial trial, long inputSteps) {
            Rig spare = idle.poll();
            Rig rig = spare == null ? new Rig(subject, settings) : spare;
            Attempt attempt = rig.attempt(function, trial, inputSteps);
            idle.add(rig);
            return attempt;
        }
    }

    private final Subject subject;
    private final Settings settings;
    private final MemoryMap space;
    private final Interpreter interpreter;
    private final Subject.Runner candidate;
    private final Map<ErrorModel, Interpreter> bounding = new HashMap<>();

    private Rig(Subject subject, Settings settings) {
        this.subject = subject;
        this.settings = settings;
        this.space = new MemoryMap(subject.inputGlobals());
        this.interpreter = settings.newInterpreter(subject.inputGlobals());
        this.candidate = subject.newRunner();
    }

    private Attempt attempt(Function function, Trial trial, long inputSteps) {
        ReferenceRun reference = new ReferenceRun(trial, space, subject, inputSteps);
        Interpreter.Rules rules = new Interpreter.Rules(inputSteps, true, (byte) 0);
        Contents result;
        interpreter.watch(trial.watcher(true));
        try {
            result = interpreter.call(function, trial.arguments(), reference, rules);
        } catch (Halt halt) {
            return discarded(function, halt, Leniency.NONE);
        } finally {
            trial.inputSteps = interpreter.steps();
        }
        // Following qfloat and bounding errors are slow, so they wait for a difference.
        Attempt attempt = compare(function, reference, result, Optional.empty());
        if (attempt instanceof Attempt.Differed) {
            attempt = compare(function, reference, result, Optional.of(tolerance(function, trial, rules)));
        }
        if (attempt instanceof Attempt.Differed
                && interpreter.frozePoison()
                && !isDeterminate(function, reference, result)) {
            Halt varies = Halt.undefined("what the input does depends on the value of frozen poison");
            return discarded(function, varies, Leniency.NONE);
        }
        return attempt;
    }

    private Attempt compare(Function function, ReferenceRun reference, Contents result, Optional<Tolerance> tolerance) {
        Matcher matcher = new Matcher(tolerance);
        Monitor monitor = new Monitor(reference, result, settings.vectorBytes(function), matcher);
        try {
            candidate.run(function, monitor, candidateLimit());
            return new Attempt.Agreed(reference.activity.visits, monitor.activity.visits, matcher);
        } catch (Undecided undecided) {
            return new Attempt.Stuck(reference.trial.appendedTo(List.of(String.valueOf(undecided.getMessage()))));
        } catch (Difference difference) {
            return tolerance.filter(Tolerance::isUnsettled).isPresent()
                    ? unsettled(function)
                    : new Attempt.Differed(reference.trial.appendedTo(difference.lines()));
        } catch (Tolerance.Unsettled unsettled) {
            return unsettled(function);
        }
    }

    private Tolerance tolerance(Function function, Trial trial, Interpreter.Rules rules) {
        boolean onlyWhereAllowed =
                settings.qfloatOnlyWhereAllowed() && settings.tolerance().isEmpty();
        BoundedRuns runs = new BoundedRuns(
                function,
                rules,
                new ErrorModel(Optional.empty(), onlyWhereAllowed, interpreter.frozePoison()),
                () -> new ReferenceRun(trial.afresh(), space, subject, rules.stepLimit()),
                model -> bounding.computeIfAbsent(model, interpreter::withErrorBounds));
        return new Tolerance(runs, settings.tolerance());
    }

    private Attempt unsettled(Function function) {
        return discarded(function, Halt.undefined("rounding decides a branch or an address"), Leniency.UNSETTLED);
    }

    /** Whether the input does the same when its frozen poison takes other values. */
    private boolean isDeterminate(Function function, ReferenceRun reference, Contents result) {
        Subject itself = new IrSubject(function.module(), function.module(), subject.inputGlobals(), settings);
        Monitor monitor = new Monitor(reference, result, settings.vectorBytes(function), new Matcher(Optional.empty()));
        try {
            itself.newRunner().run(function, monitor, candidateLimit());
            return true;
        } catch (Difference | Undecided varies) {
            return false;
        }
    }

    private Attempt discarded(Function function, Halt halt, Leniency leniency) {
        Place at = new Place.InIr(interpreter.current().orElse(function.entry().terminator()));
        return new Attempt.Discarded(halt.kind(), at.where() + ": " + halt.getMessage(), leniency);
    }

    private long candidateLimit() {
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * CANDIDATE_ALLOWANCE;
    }
}
