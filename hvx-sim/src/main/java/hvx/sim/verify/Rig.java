package hvx.sim.verify;

import hvx.core.ir.Function;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.Halt;
import hvx.sim.interpreter.Interpreter;
import java.util.List;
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

    private Rig(Subject subject, Settings settings) {
        this.subject = subject;
        this.settings = settings;
        this.space = new MemoryMap(subject.inputGlobals());
        this.interpreter = new Interpreter(subject.inputGlobals(), settings.target());
        this.candidate = subject.newRunner();
    }

    private Attempt attempt(Function function, Trial trial, long inputSteps) {
        ReferenceRun reference = new ReferenceRun(trial, space, subject);
        Contents result;
        try {
            result = interpreter.call(
                    function, trial.arguments(), reference, new Interpreter.Rules(inputSteps, true, (byte) 0));
        } catch (Halt halt) {
            return discarded(function, halt);
        }
        Matcher matcher = new Matcher(settings.tolerance());
        Monitor monitor = new Monitor(reference, result, vectorBytes(function), matcher);
        try {
            candidate.run(function, monitor, candidateLimit());
            return new Attempt.Agreed(reference.activity.visits, monitor.activity.visits, matcher);
        } catch (Undecided undecided) {
            return new Attempt.Stuck(trial.appendedTo(List.of(String.valueOf(undecided.getMessage()))));
        } catch (Difference difference) {
            return !interpreter.frozePoison() || isDeterminate(function, reference, result)
                    ? new Attempt.Differed(trial.appendedTo(difference.lines()))
                    : discarded(function, Halt.undefined("what the input does depends on the value of frozen poison"));
        }
    }

    /** Whether the input does the same when its frozen poison takes other values. */
    private boolean isDeterminate(Function function, ReferenceRun reference, Contents result) {
        Subject itself = new IrSubject(function.module(), function.module(), subject.inputGlobals(), settings.target());
        Monitor monitor = new Monitor(reference, result, vectorBytes(function), new Matcher(settings.tolerance()));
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

    private int vectorBytes(Function function) {
        return settings.target().applyTo(function.statedTarget()).vectorBytes();
    }

    private long candidateLimit() {
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * CANDIDATE_ALLOWANCE;
    }
}
