package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.Halt;
import hvx.sim.interpreter.Interpreter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Runs the trials of one function, and gives the verdict. The same settings give the same trials. */
final class FunctionCheck {
    /** A candidate may take this many times the input's limit, since it may do each lane of a vector by itself. */
    private static final int CANDIDATE_ALLOWANCE = 10;

    private static final int ATTEMPTS_PER_TRIAL = 10;
    private static final int SPARE_ATTEMPTS = 200;
    /** How many times the trials asked for are spent on loops that have yet to be reached. */
    private static final int OVERTIME = 3;

    private static final int SPARE_TRIALS = 100;

    private final Function function;
    private final Subject subject;
    private final Interpreter interpreter;
    private final Settings settings;
    private final MemoryMap space;
    private final Knobs knobs;
    private final Search search;
    private final Coverage coverage;
    private final Matcher matcher;
    private final Patience patience;
    private int compared;
    private int undefined;
    private int endless;
    private int unfinished;
    private @Nullable String discarded;
    private @Nullable String obstacle;

    FunctionCheck(
            Function function,
            Map<Argument, Span> bounds,
            Subject subject,
            Interpreter interpreter,
            Settings settings) {
        this.function = function;
        this.subject = subject;
        this.interpreter = interpreter;
        this.settings = settings;
        Landmarks landmarks = Landmarks.of(function).withThresholds(subject.thresholds(function));
        this.space = new MemoryMap(subject.inputGlobals());
        this.knobs =
                new Knobs(function, bounds, landmarks, hasFloatVectors(function) && subject.mayUseQfloat(function));
        this.search = new Search(settings.seed(), landmarks);
        this.coverage = new Coverage(subject.vectorLoops(function));
        this.matcher = new Matcher(settings.tolerance());
        this.patience = new Patience(settings.stepLimit(), bounds.values());
    }

    Verdict run() {
        while (wantsAnother()) {
            Plan plan = search.next();
            Trial trial = new Trial(function, knobs, plan);
            try {
                attempt(plan, trial);
            } catch (Difference difference) {
                return verdict(Outcome.DIFFERENT, withArguments(trial, difference.lines()));
            } catch (Undecided undecided) {
                return verdict(
                        Outcome.UNDECIDED, withArguments(trial, List.of(String.valueOf(undecided.getMessage()))));
            }
        }
        MutableList<String> notes = Lists.mutable.empty();
        Optional<String> doubt = doubt();
        doubt.or(coverage::summary).ifPresent(notes::add);
        notes.addAll(matcher.tolerancesUsed());
        return verdict(doubt.isPresent() ? Outcome.UNDECIDED : Outcome.SAME, notes);
    }

    private boolean wantsAnother() {
        long trials = settings.trials();
        long wanted = doubt().isPresent()
                ? OVERTIME * trials + SPARE_TRIALS
                : coverage.wantsMore() ? OVERTIME * trials : trials;
        return compared < (obstacle == null ? wanted : trials)
                && undefined + endless < ATTEMPTS_PER_TRIAL * trials + SPARE_ATTEMPTS
                && unfinished < trials
                && !patience.isExhausted();
    }

    private Optional<String> doubt() {
        if (obstacle != null) {
            return Optional.of(obstacle);
        } else if (search.hasFoothold()) {
            return coverage.shortfall();
        }
        return Optional.of(
                discarded != null && (compared == 0 || endless + undefined > compared)
                        ? "nothing was compared; a discarded trial ended at " + discarded
                        : "nothing was compared: the input neither wrote nor returned a defined byte");
    }

    private void attempt(Plan plan, Trial trial) {
        ReferenceRun reference = new ReferenceRun(trial, space, subject);
        Contents result;
        try {
            result = runInput(reference, (byte) 0);
        } catch (Halt halt) {
            discard(plan, halt);
            return;
        }
        boolean madeChoices = interpreter.frozePoison();
        long comparedBefore = matcher.compared();
        Monitor monitor = new Monitor(reference, result, vectorBytes(), matcher);
        try {
            subject.run(function, monitor, candidateLimit());
        } catch (Difference difference) {
            if (!madeChoices || isDeterminate(reference, result)) {
                throw difference;
            }
            discard(plan, Halt.undefined("what the input does depends on the value of frozen poison"));
            return;
        }
        compared++;
        boolean inputDidNew = coverage.add(reference.activity);
        boolean candidateDidNew = coverage.add(monitor.activity);
        if (matcher.compared() > comparedBefore) {
            search.worked(plan, inputDidNew || candidateDidNew);
        }
    }

    private Contents runInput(ReferenceRun reference, byte frozenNoise) {
        Interpreter.Rules rules = new Interpreter.Rules(patience.steps(), true, frozenNoise);
        return interpreter.call(function, reference.trial.arguments(), reference, rules);
    }

    /** Whether the input does the same when its frozen poison takes other values. */
    private boolean isDeterminate(ReferenceRun reference, Contents result) {
        Subject itself = new IrSubject(function.module(), function.module(), subject.inputGlobals(), settings.target());
        try {
            Matcher uncounted = new Matcher(settings.tolerance());
            itself.run(function, new Monitor(reference, result, vectorBytes(), uncounted), candidateLimit());
            return true;
        } catch (Difference | Undecided varies) {
            return false;
        }
    }

    private void discard(Plan plan, Halt halt) {
        Instruction at = interpreter.current().orElse(function.entry().terminator());
        String why = new Place.InIr(at).where() + ": " + halt.getMessage();
        // Later runs are allowed longer, so the last one that was cut tells the true limit.
        discarded = (discarded == null || halt.kind() == Halt.Kind.LIMIT) ? why : discarded;
        switch (halt.kind()) {
            case UNDEFINED -> {
                undefined++;
                search.wasUndefined(plan);
            }
            case LIMIT -> {
                endless++;
                search.wasEndless(plan);
                patience.ranOut(search.hasFoothold() && coverage.shortfall().isEmpty());
            }
            case UNSUPPORTED -> {
                // Other trials may avoid the obstacle, and still find a difference.
                unfinished++;
                obstacle = obstacle == null ? why : obstacle;
                search.wasUndefined(plan);
            }
        }
    }

    private int vectorBytes() {
        return settings.target().applyTo(function.statedTarget()).vectorBytes();
    }

    private long candidateLimit() {
        return Math.min(settings.stepLimit(), Long.MAX_VALUE / CANDIDATE_ALLOWANCE) * CANDIDATE_ALLOWANCE;
    }

    private static boolean hasFloatVectors(Function function) {
        return CallGraph.closure(function)
                .flatCollect(Function::instructions)
                .reject(each -> each.is(Opcode.BITCAST) || each.is(Opcode.LOAD) || each.is(Opcode.STORE))
                .anySatisfy(each -> each.operands()
                        .anySatisfy(operand -> operand.type() instanceof Type.Vector vector
                                && vector.element() instanceof Type.Floating));
    }

    private static List<String> withArguments(Trial trial, List<String> lines) {
        MutableList<String> all = Lists.mutable.withAll(lines);
        if (!trial.arguments().isEmpty()) {
            all.add("arguments: " + trial.describeArguments());
        }
        if (!trial.describePlanted().isEmpty()) {
            all.add("in memory: " + trial.describePlanted());
        }
        return all;
    }

    private Verdict verdict(Outcome outcome, List<String> notes) {
        return new Verdict(function.name(), outcome, compared, undefined, endless, notes);
    }
}
