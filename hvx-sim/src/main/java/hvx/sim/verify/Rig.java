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
import java.util.function.Supplier;

/** Runs a trial on the input and then on the candidate. A rig keeps decoded code, and serves one thread at a time. */
final class Rig {
    /** A candidate may take this many times the input's limit, since it may do each lane of a vector by itself. */
    private static final int CANDIDATE_ALLOWANCE = 10;

    /** It gets all of that only if the input took this many steps for each time, so that an endless one ends soon. */
    private static final int STEPS_PER_ALLOWANCE = 2000;

    /** Enough that a single bit of an address is all but sure to change. */
    private static final int OTHER_STACKS = 16;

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
    /** For the runs with another stack, which must not disturb what the first knows of its own. */
    private final Interpreter elsewhere;

    private final Subject.Runner candidate;
    private final Map<ErrorModel, Interpreter> bounding = new HashMap<>();

    private Rig(Subject subject, Settings settings) {
        this.subject = subject;
        this.settings = settings;
        this.space = new MemoryMap(subject.inputGlobals());
        this.interpreter = settings.newInterpreter(subject.inputGlobals());
        this.elsewhere = settings.newInterpreter(subject.inputGlobals());
        this.candidate = subject.newRunner();
    }

    private Attempt attempt(Function function, Trial trial, long inputSteps) {
        ReferenceRun reference = new ReferenceRun(trial, space, subject, inputSteps);
        Interpreter.Rules rules = new Interpreter.Rules(inputSteps, true, (byte) 0, 0);
        Contents result;
        interpreter.watch(trial.watcher(true));
        try {
            result = interpreter.call(function, trial.arguments(), reference, rules);
        } catch (Halt halt) {
            return discarded(function, halt, Leniency.NONE);
        } finally {
            trial.inputSteps = interpreter.steps();
        }
        Supplier<Attempt> leniently =
                () -> compare(function, reference, result, Optional.of(tolerance(function, trial, rules)));
        // What may explain a difference is slow to find, so it waits for one.
        Attempt attempt = compare(function, reference, result, Optional.empty());
        if (attempt instanceof Attempt.Differed) {
            attempt = leniently.get();
        }
        if (attempt instanceof Attempt.Differed) {
            attempt = withoutOwnAddresses(function, reference, result, rules, leniently)
                    .orElse(attempt);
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
            candidate.run(function, monitor, candidateLimit(reference.trial));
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

    /** Runs the input with its stack in other places, until that explains the difference. Empty if nothing changes. */
    private Optional<Attempt> withoutOwnAddresses(
            Function function,
            ReferenceRun reference,
            Contents result,
            Interpreter.Rules rules,
            Supplier<Attempt> again) {
        OwnAddresses addresses = new OwnAddresses(reference, result);
        Attempt attempt = addresses.forgetWords(this::isKeptElsewhere) ? again.get() : null;
        for (int noise = 1; noise <= OTHER_STACKS && reference.usesStack(); noise++) {
            if (attempt != null && !(attempt instanceof Attempt.Differed)) {
                break;
            }
            ReferenceRun other = new ReferenceRun(reference.trial.afresh(), space, subject, rules.stepLimit());
            Contents otherResult;
            try {
                otherResult = elsewhere.call(function, other.trial.arguments(), other, rules.withStackNoise(noise));
            } catch (Halt halt) {
                continue;
            }
            if (!addresses.isLike(other)) {
                Halt varies = Halt.undefined("what the input does depends on where its stack lies");
                return Optional.of(discarded(function, varies, Leniency.NONE));
            } else if (addresses.forgetChanges(other, otherResult)) {
                attempt = again.get();
            }
        }
        return Optional.ofNullable(attempt);
    }

    private boolean isKeptElsewhere(int address) {
        return MemoryMap.isUnnamedArgument(address)
                || (subject.keepsElsewhere(address) && space.variableAt(address).isPresent());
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
            itself.newRunner().run(function, monitor, candidateLimit(reference.trial));
            return true;
        } catch (Difference | Undecided varies) {
            return false;
        }
    }

    private Attempt discarded(Function function, Halt halt, Leniency leniency) {
        Place at = new Place.InIr(interpreter.current().orElse(function.entry().terminator()));
        return new Attempt.Discarded(halt.kind(), at.where() + ": " + halt.getMessage(), leniency);
    }

    private long candidateLimit(Trial trial) {
        long times = Math.min(CANDIDATE_ALLOWANCE, 1 + trial.inputSteps / STEPS_PER_ALLOWANCE);
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * times;
    }
}
