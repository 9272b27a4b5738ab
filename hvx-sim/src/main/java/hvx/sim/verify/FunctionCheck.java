package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.interpreter.Halt;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Runs the trials of one function, and gives the verdict. Trials are planned in rounds, run side by side, and judged in
 * order, so the same settings give the same verdict on any number of cores.
 */
final class FunctionCheck {
    private static final int ATTEMPTS_PER_TRIAL = 10;
    private static final int SPARE_ATTEMPTS = 200;
    /** How many times the trials asked for are spent on loops that have yet to be reached. */
    private static final int OVERTIME = 3;

    private static final int SPARE_TRIALS = 100;
    /** The search learns only between rounds, so they start small and grow by one for this many agreements. */
    private static final int AGREEMENTS_PER_SEAT = 5;

    private static final int LARGEST_ROUND = 64;

    private final Function function;
    private final Rig.Pool rigs;
    private final long trials;
    private final Knobs knobs;
    private final Search search;
    private final Coverage coverage;
    private final Patience patience;
    private final SortedSet<String> tolerances = new TreeSet<>();
    private int compared;
    private int undefined;
    private int endless;
    private int unfinished;
    private @Nullable String discarded;
    private @Nullable String obstacle;

    FunctionCheck(Function function, Map<Argument, Span> bounds, Subject subject, Rig.Pool rigs, Settings settings) {
        this.function = function;
        this.rigs = rigs;
        this.trials = settings.trials();
        Landmarks landmarks = Landmarks.of(function).withThresholds(subject.thresholds(function));
        this.knobs =
                new Knobs(function, bounds, landmarks, hasFloatVectors(function) && subject.mayUseQfloat(function));
        this.search = new Search(settings.seed(), landmarks);
        this.coverage = new Coverage(subject.vectorLoops(function));
        this.patience = new Patience(settings.stepLimit(), bounds.values());
    }

    Verdict run() {
        for (long size = nextRoundSize(); size > 0; size = nextRoundSize()) {
            List<Plan> plans = Stream.generate(search::next).limit(size).toList();
            long steps = patience.steps();
            List<Attempt> attempts = plans.parallelStream()
                    .map(plan -> rigs.attempt(function, new Trial(function, knobs, plan), steps))
                    .toList();
            for (int index = 0; index < plans.size(); index++) {
                Attempt attempt = attempts.get(index);
                if (attempt instanceof Attempt.Differed differed) {
                    return verdict(Outcome.DIFFERENT, differed.lines());
                } else if (attempt instanceof Attempt.Stuck stuck) {
                    return verdict(Outcome.UNDECIDED, stuck.lines());
                } else if (attempt instanceof Attempt.Agreed agreed) {
                    count(plans.get(index), agreed);
                } else {
                    discard(plans.get(index), (Attempt.Discarded) attempt);
                }
            }
        }
        MutableList<String> notes = Lists.mutable.empty();
        Optional<String> doubt = doubt();
        doubt.or(coverage::summary).ifPresent(notes::add);
        notes.addAll(tolerances);
        return verdict(doubt.isPresent() ? Outcome.UNDECIDED : Outcome.SAME, notes);
    }

    private long nextRoundSize() {
        if (undefined + endless >= ATTEMPTS_PER_TRIAL * trials + SPARE_ATTEMPTS
                || unfinished >= trials
                || patience.isExhausted()) {
            return 0;
        }
        long wanted = obstacle != null
                ? trials
                : doubt().isPresent()
                        ? OVERTIME * trials + SPARE_TRIALS
                        : coverage.wantsMore() ? OVERTIME * trials : trials;
        long due = compared < trials ? trials : wanted;
        return Math.min(due - compared, Math.min(LARGEST_ROUND, 1 + compared / AGREEMENTS_PER_SEAT));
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

    private void count(Plan plan, Attempt.Agreed agreed) {
        compared++;
        tolerances.addAll(agreed.matcher().tolerancesUsed());
        boolean inputDidNew = coverage.add(agreed.inputVisits());
        boolean candidateDidNew = coverage.add(agreed.candidateVisits());
        if (agreed.matcher().compared() > 0) {
            search.worked(plan, inputDidNew || candidateDidNew);
        }
    }

    private void discard(Plan plan, Attempt.Discarded attempt) {
        // Later runs are allowed longer, so the last one that was cut tells the true limit.
        discarded = (discarded == null || attempt.kind() == Halt.Kind.LIMIT) ? attempt.why() : discarded;
        switch (attempt.kind()) {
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
                obstacle = obstacle == null ? attempt.why() : obstacle;
                search.wasUndefined(plan);
            }
        }
    }

    private static boolean hasFloatVectors(Function function) {
        return CallGraph.closure(function)
                .flatCollect(Function::instructions)
                .reject(each -> each.is(Opcode.BITCAST) || each.is(Opcode.LOAD) || each.is(Opcode.STORE))
                .anySatisfy(each -> each.operands()
                        .anySatisfy(operand -> operand.type() instanceof Type.Vector vector
                                && vector.element() instanceof Type.Floating));
    }

    private Verdict verdict(Outcome outcome, List<String> notes) {
        return new Verdict(function.name(), outcome, compared, undefined, endless, notes);
    }
}
