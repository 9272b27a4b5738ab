package hvx.sim.verify.search;

import hvx.sim.verify.feedback.ComparisonLog.CompareId;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/** Trials that each stand at the edge of one comparison. A condition of several parts needs several of them at once. */
final class BoundaryTrials {
    /** The parts of one condition are compared close together. */
    private static final int NEIGHBOURS = 3;

    private static final int MIXTURES_PER_SOLUTION = 2;

    /** With the inputs that put it there. */
    private record Solution(TrialPlan plan, List<TrialInput> inputs) {}

    private final MutableListMultimap<CompareId, Solution> bySite = Multimaps.mutable.list.empty();
    private final SplittableRandom random;

    BoundaryTrials(SplittableRandom random) {
        this.random = random;
    }

    void add(CompareId site, TrialPlan plan, List<TrialInput> inputs) {
        bySite.put(site, new Solution(plan, inputs));
    }

    /** First those of comparisons that run one after another, then any. */
    Stream<TrialPlan> combinations(Collection<CompareId> inOrder) {
        List<Solution> all =
                inOrder.stream().flatMap(site -> bySite.get(site).stream()).toList();
        Stream<TrialPlan> mixtures = IntStream.range(0, MIXTURES_PER_SOLUTION * all.size())
                .mapToObj(number -> together(all.get(number % all.size()), someOf(all)));
        return Stream.concat(IntStream.range(0, all.size()).boxed().flatMap(first -> withNext(all, first)), mixtures);
    }

    private Stream<TrialPlan> withNext(List<Solution> all, int first) {
        return IntStream.rangeClosed(first + 1, Math.min(first + NEIGHBOURS, all.size() - 1))
                .mapToObj(last -> together(all.get(first), all.subList(first + 1, last + 1)));
    }

    private List<Solution> someOf(List<Solution> all) {
        List<Solution> some = new ArrayList<>(all);
        Collections.shuffle(some, new Random(random.nextLong()));
        return some.subList(0, random.nextInt(some.size()));
    }

    /** One solution with new data, and with those of the others that leave its inputs alone. The last go first. */
    private TrialPlan together(Solution first, List<Solution> others) {
        List<TrialInput> taken = new ArrayList<>(first.inputs());
        for (Solution other : Lists.mutable.withAll(others).reverseThis()) {
            if (other.inputs().stream().noneMatch(input -> taken.stream().anyMatch(input::isSameAs))) {
                taken.addAll(other.inputs());
            }
        }
        TrialPlan plan = first.plan().withPlainData(random.nextBoolean(), random);
        for (TrialInput input : taken) {
            plan = plan.pinning(input);
        }
        return plan;
    }
}
