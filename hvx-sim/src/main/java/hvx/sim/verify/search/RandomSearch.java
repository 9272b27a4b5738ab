package hvx.sim.verify.search;

import hvx.sim.verify.trial.CodeConstants;
import hvx.sim.verify.trial.Factor;
import hvx.sim.verify.trial.Factor.Option;
import hvx.sim.verify.trial.TrialPlan;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Plans trials for a function whose preconditions nobody has told us. It opens with aligned pointers and plain counts
 * until a call works. From then on it redraws some factors of a call that worked: all of them while that succeeds, fewer
 * after failures, which also pins the blame more exactly. Calls that reached new code are kept to start from.
 */
final class RandomSearch {
    private static final double ENDLESS_BLAME = 4;
    private static final double REJECTED_BLAME = 0.5;
    private static final int LARGEST_OPENING = 1024;
    private static final int MOST_ENDS = 3;

    private final SplittableRandom random;
    private final List<Long> openingCounts;
    private final MutableList<TrialPlan> discoveries = Lists.mutable.empty();
    private final MutableList<TrialPlan> recent = Lists.mutable.empty();
    private int openings;
    private double redrawRate = 1;

    RandomSearch(long seed, CodeConstants constants) {
        this.random = new SplittableRandom(seed);
        // A loop may end at one value only.
        Stream<Long> ends = constants.thresholds().stream()
                .filter(each -> each <= LARGEST_OPENING)
                .limit(MOST_ENDS);
        this.openingCounts = Stream.of(
                        Stream.of(128L), constants.steps().stream(), Stream.of(4L, 1L, 2L, 8L, 256L, 0L), ends)
                .flatMap(counts -> counts)
                .distinct()
                .toList();
    }

    TrialPlan next() {
        if (discoveries.isEmpty()) {
            return opening(openings++);
        }
        Map<Factor, TrialPlan.Setting> kept =
                pick(random.nextBoolean() ? discoveries : recent, random).settings();
        List<Factor> choices = kept.keySet().stream().filter(Factor::hasChoice).toList();
        if (!choices.isEmpty()) {
            kept.remove(pick(choices, random));
        }
        kept.keySet().removeIf(factor -> (!factor.hasChoice() && factor.role != Factor.Role.DATA) || redraws());
        return new TrialPlan(kept, Factor::choose, pick(openingCounts, random), random.nextLong());
    }

    /** Aligned pointers apart, and every count alike. */
    TrialPlan plain(int number) {
        long count = openingCounts.get(number % openingCounts.size());
        return new TrialPlan(Map.of(), (factor, own) -> factor.opening(count), count, random.nextLong());
    }

    boolean hasWorkingCall() {
        return discoveries.notEmpty();
    }

    /** A call that worked and did something. */
    void worked(TrialPlan plan, boolean reachedNewCode) {
        plan.novelties().forEach(Option::accept);
        redrawRate = Math.min(1, redrawRate * 1.15);
        if (reachedNewCode || discoveries.isEmpty()) {
            discoveries.add(plan);
        }
        recent.add(plan);
        if (recent.size() > 8) {
            recent.remove(0);
        }
    }

    /** A call that the function's own checks turned away. */
    void wasRejected(TrialPlan plan) {
        blame(plan, REJECTED_BLAME);
    }

    /** Drops the calls to start from, when a better one is about to come. */
    void forget() {
        discoveries.clear();
        recent.clear();
    }

    void wasUndefined(TrialPlan plan) {
        blame(plan, 1);
    }

    /** Costs far more time than an undefined call, so it weighs more. */
    void wasEndless(TrialPlan plan) {
        blame(plan, ENDLESS_BLAME);
    }

    private boolean redraws() {
        return random.nextDouble() < redrawRate;
    }

    private void blame(TrialPlan plan, double weight) {
        double total = plan.novelties().stream().mapToDouble(Option::suspicion).sum();
        plan.novelties().forEach(option -> option.blame(weight * Math.min(1, option.suspicion() / total)));
        redrawRate = Math.max(0.1, redrawRate * 0.75);
    }

    /** First every count alike, then mixtures of plain counts, ever more of them drawn freely. */
    private TrialPlan opening(int number) {
        if (number < openingCounts.size()) {
            return plain(number);
        }
        double freedom = number % 4 / 4.0;
        return new TrialPlan(
                Map.of(),
                (factor, own) ->
                        own.nextDouble() < freedom ? factor.choose(own) : factor.opening(pick(openingCounts, own)),
                pick(openingCounts, random),
                random.nextLong());
    }

    private static <T> T pick(List<T> list, SplittableRandom random) {
        return list.get(random.nextInt(list.size()));
    }
}
