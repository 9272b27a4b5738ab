package hvx.sim.verify;

import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.Halt;
import hvx.sim.interpreter.Interpreter;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Runs a trial on the input and then on the candidate. A rig keeps decoded code, and serves one thread at a time. */
final class Rig {
    /** A candidate may take this many times the input's limit, since it may do each lane of a vector by itself. */
    private static final int CANDIDATE_ALLOWANCE = 10;

    private static final Pattern QFLOAT_ARITHMETIC = Pattern.compile(".*V6\\.v(add|sub|mpy)\\.(qf\\d\\d|sf|hf).*");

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
            Attempt attempt = rig.attempt(function, trial, inputSteps, false);
            idle.add(rig);
            return attempt;
        }
    }

    private final Subject subject;
    private final Settings settings;
    private final MemoryMap space;
    private final Interpreter interpreter;
    private final Subject.Runner candidate;

    private Rig(Subject subject, Settings settings) {
        this.subject = subject;
        this.settings = settings;
        this.space = new MemoryMap(subject.inputGlobals());
        this.interpreter = settings.newInterpreter(subject.inputGlobals());
        this.candidate = subject.newRunner();
    }

    private Attempt attempt(Function function, Trial trial, long inputSteps, boolean looseQfloat) {
        ReferenceRun reference = new ReferenceRun(trial, space, subject, inputSteps);
        Contents result;
        interpreter.watch(trial.watcher(true));
        try {
            result = interpreter.call(
                    function,
                    trial.arguments(),
                    reference,
                    new Interpreter.Rules(inputSteps, true, (byte) 0, looseQfloat));
        } catch (Halt halt) {
            return discarded(function, halt);
        } finally {
            trial.inputSteps = interpreter.steps();
        }
        Matcher matcher = new Matcher(settings.tolerance());
        Monitor monitor = new Monitor(reference, result, settings.vectorBytes(function), matcher);
        try {
            candidate.run(function, monitor, candidateLimit());
            return new Attempt.Agreed(reference.activity.visits, monitor.activity.visits, matcher);
        } catch (Undecided undecided) {
            return new Attempt.Stuck(trial.appendedTo(List.of(String.valueOf(undecided.getMessage()))));
        } catch (Difference difference) {
            if (interpreter.frozePoison() && !isDeterminate(function, reference, result)) {
                return discarded(function, Halt.undefined("what the input does depends on the value of frozen poison"));
            } else if (!mayDropConversions(function) || (looseQfloat && difference.kind == Difference.Kind.BREACH)) {
                return new Attempt.Differed(trial.appendedTo(difference.lines()));
            }
            return looseQfloat
                    ? judgeLoosely(function, reference, difference)
                    : attempt(function, trial.afresh(), inputSteps, true);
        }
    }

    /** Where a qfloat is converted to a float only to enter more qfloat arithmetic, llc leaves out the conversion. */
    private boolean mayDropConversions(Function function) {
        return !subject.isIr()
                && settings.tolerance().orElse(1) > 0
                && CallGraph.closure(function)
                        .flatCollect(Function::instructions)
                        .anySatisfy(each ->
                                QFLOAT_ARITHMETIC.matcher(each.calleeName()).matches()
                                        && each.operands()
                                                .selectInstancesOf(Instruction.class)
                                                .anySatisfy(from ->
                                                        from.calleeName().matches(".*V6\\.vconv\\.[sh]f\\.qf.*")));
    }

    private Attempt judgeLoosely(Function function, ReferenceRun reference, Difference difference) {
        Trial trial = reference.trial;
        if (!trial.holdsOnlyModerateFloats()) {
            return discarded(function, Halt.undefined("the qfloat results of extreme values are not fixed"));
        }
        MutableList<String> lines = Lists.mutable.withAll(trial.appendedTo(difference.lines()));
        lines.add("llc changes qfloat results by dropping conversions, unless it is given -disable-qfp-opt");
        // Results that are fed back in may drift apart by any amount.
        return difference.kind == Difference.Kind.INEXACT_VALUE && reference.activity.rereads.isEmpty()
                ? new Attempt.Differed(lines)
                : new Attempt.Stuck(lines);
    }

    /** Whether the input does the same when its frozen poison takes other values. */
    private boolean isDeterminate(Function function, ReferenceRun reference, Contents result) {
        Subject itself = new IrSubject(function.module(), function.module(), subject.inputGlobals(), settings);
        Monitor monitor =
                new Monitor(reference, result, settings.vectorBytes(function), new Matcher(settings.tolerance()));
        try {
            itself.newRunner().run(function, monitor, candidateLimit());
            return true;
        } catch (Difference | Undecided varies) {
            return false;
        }
    }

    private Attempt discarded(Function function, Halt halt) {
        Place at = new Place.InIr(interpreter.current().orElse(function.entry().terminator()));
        return new Attempt.Discarded(halt.kind(), at.where() + ": " + halt.getMessage());
    }

    private long candidateLimit() {
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * CANDIDATE_ALLOWANCE;
    }
}
