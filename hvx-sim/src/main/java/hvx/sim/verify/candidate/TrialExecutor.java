package hvx.sim.verify.candidate;

import hvx.core.ir.Function;
import hvx.sim.interpreter.Interpreter;
import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.contract.BoundedRuns;
import hvx.sim.verify.contract.ByteMatcher;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.contract.Difference;
import hvx.sim.verify.contract.Monitor;
import hvx.sim.verify.contract.OwnAddresses;
import hvx.sim.verify.contract.ReferenceRun;
import hvx.sim.verify.contract.Tolerance;
import hvx.sim.verify.contract.ToleranceReport;
import hvx.sim.verify.contract.Undecided;
import hvx.sim.verify.trial.MemoryMap;
import hvx.sim.verify.trial.Trial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Runs a trial on the input and then on the candidate. It keeps decoded code, and serves one thread at a time. */
public final class TrialExecutor {
    /** A candidate may take this many times the input's limit, since it may do each lane of a vector by itself. */
    private static final int CANDIDATE_ALLOWANCE = 10;

    /** It gets all of that only if the input took this many steps for each time, so that an endless one ends soon. */
    private static final int STEPS_PER_ALLOWANCE = 2000;

    /** Enough that a single bit of an address is all but sure to change. */
    private static final int OTHER_STACKS = 16;

    /** The input's run takes zeroes. With these, a frozen number has both signs and each bit set, and is small and large. */
    private static final byte[] OTHER_FROZEN_BYTES = {(byte) 0xa5, 0x5a, 1, 0x7f, -1};

    /** As many executors as threads ask for at once. */
    public static final class Pool {
        private final Queue<TrialExecutor> idle = new ConcurrentLinkedQueue<>();
        private final CandidateCode subject;
        private final Settings settings;

        public Pool(CandidateCode subject, Settings settings) {
            this.subject = subject;
            this.settings = settings;
        }

        public Attempt attempt(Function function, Trial trial, long inputSteps) {
            TrialExecutor spare = idle.poll();
            TrialExecutor executor = spare == null ? new TrialExecutor(subject, settings) : spare;
            Attempt attempt = executor.attempt(function, trial, inputSteps);
            idle.add(executor);
            return attempt;
        }
    }

    private final CandidateCode subject;
    private final Settings settings;
    private final MemoryMap space;
    private final Interpreter interpreter;
    /** For the runs with another stack, which must not disturb what the first knows of its own. */
    private final Interpreter elsewhere;

    private final CandidateCode.Runner candidate;
    private final Map<ErrorModel, Interpreter> bounding = new HashMap<>();

    private TrialExecutor(CandidateCode subject, Settings settings) {
        this.subject = subject;
        this.settings = settings;
        this.space = new MemoryMap(subject.inputGlobals());
        this.interpreter = settings.newInterpreter(subject.inputGlobals());
        this.elsewhere = settings.newInterpreter(subject.inputGlobals());
        this.candidate = subject.newRunner();
    }

    private Attempt attempt(Function function, Trial trial, long inputSteps) {
        ReferenceRun reference = referenceRun(trial, inputSteps);
        RunRules rules = new RunRules(inputSteps, true, (byte) 0, 0);
        MarkedBytes result;
        interpreter.watch(trial.watcher(true));
        try {
            result = interpreter.call(function, trial.arguments(), reference, rules);
        } catch (Halt halt) {
            return discarded(function, halt, ToleranceReport.NONE);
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
            return discarded(function, varies, ToleranceReport.NONE);
        }
        return attempt;
    }

    private ReferenceRun referenceRun(Trial trial, long stepLimit) {
        return new ReferenceRun(
                trial,
                space,
                settings.vtcm().in(trial, subject.inputGlobals()),
                settings.spare().in(trial, subject.inputGlobals()),
                subject,
                subject.isIr(),
                stepLimit);
    }

    private Attempt compare(
            Function function, ReferenceRun reference, MarkedBytes result, Optional<Tolerance> tolerance) {
        ByteMatcher matcher = new ByteMatcher(tolerance);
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
            Function function, ReferenceRun reference, MarkedBytes result, RunRules rules, Supplier<Attempt> again) {
        OwnAddresses addresses = new OwnAddresses(reference, result);
        Attempt attempt = addresses.forgetWords(this::isKeptElsewhere) ? again.get() : null;
        for (int noise = 1; noise <= OTHER_STACKS && reference.usesStack(); noise++) {
            if (attempt != null && !(attempt instanceof Attempt.Differed)) {
                break;
            }
            ReferenceRun other = referenceRun(reference.trial.afresh(), rules.stepLimit());
            MarkedBytes otherResult;
            try {
                otherResult = elsewhere.call(function, other.trial.arguments(), other, rules.withStackNoise(noise));
            } catch (Halt halt) {
                continue;
            }
            if (!addresses.isLike(other)) {
                Halt varies = Halt.undefined("what the input does depends on where its stack lies");
                return Optional.of(discarded(function, varies, ToleranceReport.NONE));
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

    private Tolerance tolerance(Function function, Trial trial, RunRules rules) {
        boolean onlyWhereAllowed =
                settings.qfloatOnlyWhereAllowed() && settings.tolerance().isEmpty();
        BoundedRuns runs = new BoundedRuns(
                function,
                rules,
                new ErrorModel(Optional.empty(), onlyWhereAllowed, interpreter.frozePoison()),
                () -> referenceRun(trial.afresh(), rules.stepLimit()),
                model -> bounding.computeIfAbsent(model, interpreter::withErrorBounds));
        return new Tolerance(runs, settings.tolerance());
    }

    private Attempt unsettled(Function function) {
        return discarded(
                function, Halt.undefined("rounding decides a branch or an address"), ToleranceReport.UNSETTLED);
    }

    /** Whether the input does the same when its frozen poison takes other values. */
    private boolean isDeterminate(Function function, ReferenceRun reference, MarkedBytes result) {
        IrCandidate itself = new IrCandidate(function.module(), function.module(), subject.inputGlobals(), settings);
        try {
            for (byte frozen : OTHER_FROZEN_BYTES) {
                Monitor monitor = new Monitor(
                        reference, result, settings.vectorBytes(function), new ByteMatcher(Optional.empty()));
                itself.newRunner(frozen).run(function, monitor, candidateLimit(reference.trial));
            }
            return true;
        } catch (Difference | Undecided varies) {
            return false;
        }
    }

    private Attempt discarded(Function function, Halt halt, ToleranceReport tolerated) {
        CodeLocation at = new CodeLocation.InIr(
                interpreter.current().orElse(function.entry().terminator()));
        return new Attempt.Discarded(halt.kind(), at.where() + ": " + halt.getMessage(), tolerated);
    }

    private long candidateLimit(Trial trial) {
        long times = Math.min(CANDIDATE_ALLOWANCE, 1 + trial.inputSteps / STEPS_PER_ALLOWANCE);
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * times;
    }
}
