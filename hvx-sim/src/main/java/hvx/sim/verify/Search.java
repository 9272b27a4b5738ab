package hvx.sim.verify;

import hvx.sim.verify.Knob.Option;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Plans trials for a function whose preconditions nobody has told us. It opens with aligned pointers and plain counts
 * until a call works. From then on it redraws some knobs of a call that worked: all of them while that succeeds, fewer
 * after failures, which also pins the blame more exactly. Calls that reached new code are kept to start from.
 */
final class Search {
    private static final double ENDLESS_BLAME = 4;
    private static final double REJECTED_BLAME = 0.5;
    private static final int LARGEST_OPENING = 1024;
    private static final int MOST_ENDS = 3;

    private final SplittableRandom random;
    private final List<Long> openingCounts;
    private final MutableList<Plan> discoveries = Lists.mutable.empty();
    private final MutableList<Plan> recent = Lists.mutable.empty();
    private int openings;
    private double redrawRate = 1;

    Search(long seed, Landmarks landmarks) {
        this.random = new SplittableRandom(seed);
        // A loop may end at one value only.
        Stream<Long> ends = landmarks.thresholds().stream()
                .filter(each -> each <= LARGEST_OPENING)
                .limit(MOST_ENDS);
        this.openingCounts = Stream.of(
                        Stream.of(128L), landmarks.steps().stream(), Stream.of(4L, 1L, 2L, 8L, 256L, 0L), ends)
                .flatMap(counts -> counts)
                .distinct()
                .toList();
    }

    Plan next() {
        if (discoveries.isEmpty()) {
            return opening(openings++);
        }
        Map<Knob, Plan.Setting> kept =
                pick(random.nextBoolean() ? discoveries : recent, random).settings();
        List<Knob> choices = kept.keySet().stream().filter(Knob::hasChoice).toList();
        if (!choices.isEmpty()) {
            kept.remove(pick(choices, random));
        }
        kept.keySet().removeIf(knob -> (!knob.hasChoice() && knob.role != Knob.Role.DATA) || redraws());
        return new Plan(kept, Knob::choose, pick(openingCounts, random), random.nextLong());
    }

    /** Aligned pointers apart, and every count alike. */
    Plan plain(int number) {
        long count = openingCounts.get(number % openingCounts.size());
        return new Plan(Map.of(), (knob, own) -> knob.opening(count), count, random.nextLong());
    }

    boolean hasFoothold() {
        return discoveries.notEmpty();
    }

    /** A call that worked and did something. */
    void worked(Plan plan, boolean reachedNewCode) {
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
    void wasRejected(Plan plan) {
        blame(plan, REJECTED_BLAME);
    }

    /** Drops the calls to start from, when a better one is about to come. */
    void forget() {
        discoveries.clear();
        recent.clear();
    }

    void wasUndefined(Plan plan) {
        blame(plan, 1);
    }

    /** Costs far more time than an undefined call, so it weighs more. */
    void wasEndless(Plan plan) {
        blame(plan, ENDLESS_BLAME);
    }

    private boolean redraws() {
        return random.nextDouble() < redrawRate;
    }

    private void blame(Plan plan, double weight) {
        double total = plan.novelties().stream().mapToDouble(Option::suspicion).sum();
        plan.novelties().forEach(option -> option.blame(weight * Math.min(1, option.suspicion() / total)));
        redrawRate = Math.max(0.1, redrawRate * 0.75);
    }

    /** First every count alike, then mixtures of plain counts, ever more of them drawn freely. */
    private Plan opening(int number) {
        if (number < openingCounts.size()) {
            return plain(number);
        }
        double freedom = number % 4 / 4.0;
        return new Plan(
                Map.of(),
                (knob, own) -> own.nextDouble() < freedom ? knob.choose(own) : knob.opening(pick(openingCounts, own)),
                pick(openingCounts, random),
                random.nextLong());
    }

    private static <T> T pick(List<T> list, SplittableRandom random) {
        return list.get(random.nextInt(list.size()));
    }
}
