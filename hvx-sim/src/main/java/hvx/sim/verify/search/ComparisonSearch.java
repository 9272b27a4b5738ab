package hvx.sim.verify.search;

import hvx.core.ir.Instruction;
import hvx.sim.verify.feedback.ComparedPair;
import hvx.sim.verify.feedback.ComparisonLog.CompareId;
import hvx.sim.verify.feedback.ComparisonLog.Slot;
import hvx.sim.verify.feedback.NumberType;
import hvx.sim.verify.trial.Factor;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;

/**
 * Aims trials at the point where each comparison, on either side, changes its answer. From a trial that works, it
 * nudges each input to see which comparisons depend on it, and solves for each comparison in turn. A solution that
 * leads to further comparisons is a new start. Last, it tries solutions together, for conditions of several parts.
 */
final class ComparisonSearch {
    private static final double SHARE = 0.6;
    private static final double MIXING_SHARE = 0.1;
    private static final int MOST_INPUTS = 48;
    private static final int INPUTS_PER_SITE = 3;
    private static final int ATTEMPTS_PER_SITE = 4;
    private static final int NARROW = 100;
    /** Changes in turn, until the function accepts one. A count or a pointer may have to be a multiple. */
    private static final List<Long> STEPS = List.of(1L, 2L, 4L, 32L, 128L);

    private static final long SCRAMBLE = 0x2b59_a6d3_1c97_35a5L;

    /** What became of the comparisons when one input changed, first by its least step and then by much. */
    private record Nudge(TrialInput input, long step, List<Probe> probes) {}

    private final Prober prober;
    private final SplittableRandom random;
    /** Trials that reached new comparisons, for each of the two ways of solving. */
    private final Deque<Probe> fresh = new ArrayDeque<>();

    private final Deque<Probe> waiting = new ArrayDeque<>();
    private final Set<CompareId> known = new LinkedHashSet<>();
    private final Set<CompareId> guessed = new HashSet<>();
    private final Set<Long> walked = new HashSet<>();
    private final Set<CompareId> solved = new HashSet<>();
    private final MutableBag<CompareId> attempts = Bags.mutable.empty();
    private final BoundaryTrials solutions;

    ComparisonSearch(Prober prober, SplittableRandom random) {
        this.prober = prober;
        this.random = random;
        this.solutions = new BoundaryTrials(random);
    }

    void run(List<Probe> starts) {
        prober.allow(SHARE);
        for (Probe start : starts) {
            Stream.of(start.plan().withPlainData(true, random), start.plan().copy())
                    .forEach(plan -> prober.watch(plan).ifPresent(this::enqueueIfNew));
        }
        // From zeroes, one element can bring a sum of many to any small threshold.
        starts.stream()
                .limit(1)
                .flatMap(start -> prober.watch(start.plan().withZeroes(random)).stream())
                .filter(Probe::agreed)
                .forEach(waiting::add);
        while (!(fresh.isEmpty() && waiting.isEmpty()) && !prober.isSpent()) {
            if (fresh.isEmpty()) {
                solveByNudging(waiting.poll());
            } else {
                solveCopies(fresh.pop());
            }
        }
        prober.allow(MIXING_SHARE);
        prober.run(solutions.combinations(known).limit(prober.runsLeft()).toList());
    }

    private void enqueueIfNew(Probe probe) {
        if (probe.agreed() && known.addAll(probe.comparisons().sites())) {
            fresh.push(probe);
            waiting.add(probe);
        }
    }

    /** In no fixed order, since the budget may end first. */
    private List<CompareId> openSites(Probe base) {
        List<CompareId> open = new ArrayList<>(base.comparisons().sites());
        open.removeIf(site -> solved.contains(site)
                || attempts.occurrencesOf(site) >= ATTEMPTS_PER_SITE
                || base.comparisons().counts(site));
        Collections.shuffle(open, new Random(random.nextLong()));
        return open;
    }

    /** Most operands are plain copies of an input, which takes no run to see. */
    private void solveCopies(Probe base) {
        for (CompareId site : openSites(base)) {
            Slot slot = new Slot(site, 0);
            ComparedPair seen = base.comparisons().at(slot).orElseThrow();
            List<Nudge> copied = base.trial().inputs().stream()
                    .filter(input -> !input.isPointer() && seen.hasCopyOf(input.lane(), input.value()))
                    .map(input -> new Nudge(input, 1, List.of()))
                    .toList();
            if (seen.order() != ComparedPair.Order.EQUAL
                    && !copied.isEmpty()
                    && copied.size() <= 2
                    && guessed.add(site)) {
                solve(base, slot, copied);
            }
        }
    }

    private void solveByNudging(Probe base) {
        List<CompareId> open = openSites(base);
        List<Nudge> nudges = base.trial().inputs().stream()
                .sorted(Comparator.comparing((TrialInput input) -> !base.trial().isSingle(input))
                        .thenComparingInt(TrialInput::index))
                .limit(open.isEmpty() ? 0 : MOST_INPUTS)
                .map(input -> nudge(base, input))
                .toList();
        for (CompareId site : open) {
            attempts.add(site);
            List<Nudge> moving = withoutPointersToData(base, nudges, site);
            Optional<Slot> first = moving.stream()
                    .flatMap(nudge -> firstMoved(base, site, nudge).stream())
                    .min(Comparator.comparingInt(Slot::number));
            first.ifPresent(slot -> solve(
                    base,
                    slot,
                    moving.stream().filter(nudge -> moves(base, slot, nudge)).toList()));
        }
    }

    private Nudge nudge(Probe base, TrialInput input) {
        NumberType lane = input.lane();
        List<Probe> probes = new ArrayList<>();
        boolean isData = input.factor().role == Factor.Role.DATA;
        long step = 1;
        for (long each : isData ? STEPS.subList(0, 1) : STEPS) {
            Optional<Probe> probe = prober.watch(base, input.with(lane.step(input.value(), each)));
            if (probe.filter(Probe::agreed).isPresent()) {
                probes.add(probe.get());
                step = each;
                break;
            }
        }
        if (!isData) {
            prober.watch(base, input.with(input.value() + 128 + 37 * step)).ifPresent(probes::add);
        }
        // A size that is scrambled would only make the run too long.
        if (isData || (!input.isPointer() && probes.stream().allMatch(probe -> probe.steps() <= base.steps()))) {
            long far = lane.isFloat() ? lane.nearest(0.25 - 3 * lane.real(input.value())) : input.value() ^ SCRAMBLE;
            prober.watch(base, input.with(far)).ifPresent(probes::add);
        }
        probes.forEach(this::enqueueIfNew);
        return new Nudge(input, step, probes);
    }

    /** Tries the inputs that one lane depends on, each from the best trial that those before it gave. */
    private void solve(Probe base, Slot slot, List<Nudge> causes) {
        Probe current = base;
        // Elements come first, since a size that changes also moves the lane to other data.
        Stream<Nudge> elements = causes.stream().filter(each -> !base.trial().isSingle(each.input()));
        Stream<Nudge> singles = causes.stream().filter(each -> base.trial().isSingle(each.input()));
        for (Nudge cause : Stream.concat(elements.limit(INPUTS_PER_SITE), singles.limit(INPUTS_PER_SITE))
                .toList()) {
            if (current.own(cause.input()).isEmpty()) {
                continue;
            }
            BoundarySearch approach = new BoundarySearch(current, cause.input(), slot, prober::watch);
            if (current.equals(base)) {
                cause.probes().forEach(approach::know);
            }
            BoundarySearch.Result result = approach.search(cause.step(), seen -> false);
            Probe best = result.best();
            result.probes().forEach(this::enqueueIfNew);
            result.probes().stream()
                    .filter(probe ->
                            stands(probe, slot, ComparedPair.Order.EQUAL) || (probe.equals(best) && result.isSettled()))
                    .limit(1)
                    .forEach(probe -> keep(slot.site(), probe, cause, causes));
            if (result.isSettled() && (stands(best, slot, ComparedPair.Order.EQUAL) || causes.size() == 1)) {
                solved.add(slot.site());
                walk(result, slot, cause.input());
                return;
            }
            if (best.steps() != current.steps() && result.isSettled()) {
                // Another size brings other loads into play, which may close the gap from either side.
                Stream.of(ComparedPair.Order.ABOVE, ComparedPair.Order.BELOW).forEach(side -> result.probes().stream()
                        .filter(probe -> stands(probe, slot, side))
                        .min(Comparator.comparingDouble(probe -> distance(probe, slot)))
                        .ifPresent(waiting::push));
            }
            current = best.agreed() && distance(best, slot) < distance(current, slot) ? best : current;
        }
    }

    /** Compilers test a range by subtracting its start and comparing without sign. A narrow one is tried whole. */
    private void walk(BoundarySearch.Result result, Slot slot, TrialInput cause) {
        ComparedPair edge = result.best().comparisons().at(slot).orElseThrow();
        TrialInput root = result.best().own(cause).orElse(cause);
        long length = edge.left();
        if (!edge.lane().isUnsigned()
                || cause.isPointer()
                || length < 2
                || length > NARROW
                || !walked.add(root.value())) {
            return;
        }
        boolean fallsWithInput = result.probes().stream()
                .filter(probe -> probe.own(cause).equals(Optional.of(root.with(root.value() + 1))))
                .flatMap(probe -> probe.comparisons().at(slot).stream())
                .anyMatch(next -> next.left() + next.right() < edge.left() + edge.right());
        List<TrialPlan> inside = LongStream.rangeClosed(2, length + 1)
                .mapToObj(distance -> root.with(root.value() + (fallsWithInput ? distance : -distance)))
                .filter(input -> input.admits(input.value()))
                .map(result.best().plan()::pinning)
                .toList();
        prober.run(inside);
    }

    private void keep(CompareId site, Probe probe, Nudge moved, List<Nudge> causes) {
        // A count that was never nudged may have equalled an operand by chance.
        List<TrialInput> inputs = causes.stream()
                .filter(each -> each.equals(moved)
                        || !each.probes().isEmpty()
                        || each.input().factor().role == Factor.Role.DATA)
                .flatMap(each -> probe.own(each.input()).stream())
                .toList();
        solutions.add(site, probe.plan(), inputs);
    }

    /** Moving a pointer changes all the data behind it, which says nothing about a comparison of that data. */
    private static List<Nudge> withoutPointersToData(Probe base, List<Nudge> nudges, CompareId site) {
        List<Nudge> moving = nudges.stream()
                .filter(nudge -> firstMoved(base, site, nudge).isPresent())
                .toList();
        boolean dependsOnMemory = moving.stream()
                .anyMatch(nudge -> !nudge.input().isPointer() && nudge.input().source() instanceof Instruction);
        return moving.stream()
                .filter(nudge -> !dependsOnMemory || !nudge.input().isPointer())
                .toList();
    }

    private static boolean stands(Probe probe, Slot slot, ComparedPair.Order order) {
        return probe.comparisons().at(slot).map(ComparedPair::order).equals(Optional.of(order));
    }

    private static double distance(Probe probe, Slot slot) {
        return probe.comparisons().at(slot).map(seen -> Math.abs(seen.gap())).orElse(Double.POSITIVE_INFINITY);
    }

    private static Optional<Slot> firstMoved(Probe base, CompareId site, Nudge nudge) {
        return base.comparisons()
                .slots(site)
                .filter(slot -> moves(base, slot, nudge))
                .findFirst();
    }

    private static boolean moves(Probe base, Slot slot, Nudge nudge) {
        long before = base.comparisons().at(slot).orElseThrow().bitGap();
        return nudge.probes().stream()
                .flatMap(probe -> probe.comparisons().at(slot).stream())
                .anyMatch(after -> after.bitGap() != before);
    }
}
