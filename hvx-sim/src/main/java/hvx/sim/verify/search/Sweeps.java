package hvx.sim.verify.search;

import hvx.sim.verify.feedback.ComparisonLog.Detail;
import hvx.sim.verify.feedback.NumberType;
import hvx.sim.verify.trial.Buffers;
import hvx.sim.verify.trial.Distribution;
import hvx.sim.verify.trial.Factor;
import hvx.sim.verify.trial.Factors;
import hvx.sim.verify.trial.StridedRange;
import hvx.sim.verify.trial.TrialInput;
import hvx.sim.verify.trial.TrialPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Takes a trial that works through every value of one thing after another: each misalignment of the pointers, each near
 * overlap of two, each small size and each remainder of a large one, and each corner of each number.
 */
final class Sweeps {
    private static final int BLOCK = 128;
    private static final double MISALIGNMENT_SHARE = 0.25;
    private static final double SIZE_SHARE = 0.2;
    private static final double OVERLAP_SHARE = 0.8;
    /** Buffers that overlap send the input down its slow way, which few random trials took. */
    private static final int OVERLAP_STEPS = 5_000_000;

    private static final double VALUE_SHARE = 0.4;
    private static final int MOST_SIZES = 4;
    /** A sweep ends when the input's guards have turned away this many of its trials in a row. */
    private static final int MOST_REJECTIONS = 4;
    /** A pair of vectors and a little more. */
    private static final int NEAR = 2 * BLOCK + 4;

    private static final int EXTREME_COMBINATIONS = 96;
    /** Sweeps take turns of this many trials, so that each has its share of the budget. */
    private static final int TURN = 6;
    /** More than 16 bits can count, and no multiple of a vector. */
    private static final long LONG_COUNT = 70_020;

    /** A trial to come, and the one number in which it differs from its start, if that is all. */
    private record SweepPoint(TrialPlan plan, Optional<TrialInput> changed) {}

    /** A pointer, and what its accesses need it to be a multiple of. */
    private record Pointer(TrialInput input, int granule) {}

    /** One that is under way. */
    private static final class Sweep {
        final Iterator<SweepPoint> steps;
        int rejections;
        boolean isTooLong;

        Sweep(Stream<SweepPoint> steps) {
            this.steps = steps.iterator();
        }

        boolean isOver() {
            return isTooLong || rejections >= MOST_REJECTIONS || !steps.hasNext();
        }
    }

    private final Prober prober;
    private final Factors factors;
    private final Probe start;
    private final SplittableRandom random;
    private boolean needsModerateData;

    Sweeps(Prober prober, Factors factors, Probe start, SplittableRandom random) {
        this.prober = prober;
        this.factors = factors;
        this.start = start;
        this.random = random;
    }

    /** Takes also a trial that reaches other code than the start does, if there is one. */
    void run(Probe second) {
        prober.allow(MISALIGNMENT_SHARE);
        // Noise overflows signed arithmetic, and the poison that comes of that matches anything.
        needsModerateData = bytesCompared(true) > 1.5 * bytesCompared(false);
        List<Pointer> pointers = pointers();
        takeTurns(Stream.of(misalignments(start, pointers, false)));
        if (pointers.size() > 1 || !second.equals(start)) {
            takeTurns(Stream.of(misalignments(second, pointers, true)));
        }
        List<TrialInput> numbers = start.trial().inputs().stream()
                .filter(input -> !input.isPointer() && start.trial().isSingle(input))
                .toList();
        prober.allow(SIZE_SHARE);
        List<TrialInput> sizes = numbers.stream().filter(this::isSize).toList();
        prober.allow(SIZE_SHARE * Math.min(MOST_SIZES, sizes.size()));
        takeTurns(sizes.stream().map(this::smallSizes));
        prober.allow(SIZE_SHARE * Math.min(MOST_SIZES, sizes.size()));
        takeTurns(sizes.stream().map(this::largerSizes));
        prober.allow(OVERLAP_SHARE, OVERLAP_STEPS);
        takeTurns(pointers.stream().flatMap(pointer -> overlaps(pointer, pointers)));
        prober.allow(VALUE_SHARE);
        takeTurns(Stream.concat(
                Stream.of(extremes(numbers), repeated()),
                numbers.stream().flatMap(number -> values(number, sizes.contains(number)))));
        sizes.forEach(this::runLong);
    }

    /** A sweep ends at its first trial that is too long, since the later ones are longer. */
    private void takeTurns(Stream<Stream<SweepPoint>> sweeps) {
        Deque<Sweep> going = new ArrayDeque<>(sweeps.map(Sweep::new).toList());
        while (!going.isEmpty() && !prober.isSpent()) {
            Sweep sweep = going.poll();
            List<SweepPoint> steps = new ArrayList<>();
            while (steps.size() < TURN && sweep.steps.hasNext()) {
                steps.add(sweep.steps.next());
            }
            List<Probe> probes = prober.run(steps.stream().map(SweepPoint::plan).toList());
            for (int index = 0; index < probes.size(); index++) {
                Optional<TrialInput> changed = steps.get(index).changed();
                if (changed.isPresent() && !sweep.isTooLong) {
                    Probe probe = prober.steer(start, probes.get(index), changed.get());
                    sweep.isTooLong = probe.wasTooLong();
                    sweep.rejections = prober.rejects(probe) ? sweep.rejections + 1 : 0;
                }
            }
            if (!sweep.isOver()) {
                going.add(sweep);
            }
        }
    }

    private TrialPlan plain(TrialPlan plan) {
        return plan.withPlainData(needsModerateData, random);
    }

    private long bytesCompared(boolean isModerate) {
        return prober.run(start.plan().withPlainData(isModerate, random))
                .flatMap(Probe::agreement)
                .map(agreed -> agreed.matcher().compared())
                .orElse(0L);
    }

    /** Finds the least misalignment that the input allows of each pointer. */
    private List<Pointer> pointers() {
        List<Pointer> pointers = new ArrayList<>();
        for (TrialInput input : start.trial().inputs()) {
            if (input.isPointer() && input.index() == 0 && input.value() != 0) {
                int granule = 1;
                while (granule < BLOCK && !agrees(input, granule)) {
                    granule *= 2;
                }
                pointers.add(new Pointer(input, granule));
            }
        }
        return pointers;
    }

    private boolean agrees(TrialInput pointer, int offset) {
        return !pointer.admits(offset)
                || prober.run(start.plan().drawing(pointer.factor(), fresh(offset))).stream()
                        .allMatch(probe -> probe.agreed() && !prober.rejects(probe));
    }

    /** Each pointer goes through its misalignments in an order of its own, or all go together. */
    private Stream<SweepPoint> misalignments(Probe base, List<Pointer> pointers, boolean together) {
        int least = pointers.stream().mapToInt(Pointer::granule).min().orElse(BLOCK);
        long[] strides = random.longs(pointers.size()).map(each -> each | 1).toArray();
        return IntStream.range(0, least == BLOCK ? 0 : BLOCK / least).mapToObj(number -> {
            TrialPlan plan = plain(base.plan());
            for (int index = 0; index < pointers.size(); index++) {
                Pointer pointer = pointers.get(index);
                long turn = together
                        ? (long) number * least
                        : (number * strides[index] + (strides[index] >> 8)) * pointer.granule();
                long offset = turn & (BLOCK - pointer.granule());
                if (pointer.input().admits(offset)) {
                    plan = plan.drawing(pointer.input().factor(), fresh(offset));
                }
            }
            return new SweepPoint(plan, Optional.empty());
        });
    }

    /** With each earlier pointer, if one of the two is written through. The closest distances come first. */
    private Stream<Stream<SweepPoint>> overlaps(Pointer pointer, List<Pointer> pointers) {
        List<Pointer> partners = pointers.stream()
                .filter(each -> each.input().factor().mayOverlap())
                .toList();
        TrialPlan apart = start.plan();
        for (Pointer each : partners) {
            apart = apart.drawing(each.input().factor(), fresh(each.input().value() & (BLOCK - 1)));
        }
        TrialPlan base = apart;
        return partners.stream()
                .limit(Math.max(0, partners.indexOf(pointer)))
                .filter(partner -> isWritten(partner) || isWritten(pointer))
                .map(partner -> IntStream.rangeClosed(1, 2 * NEAR / pointer.granule() + 1)
                        .mapToLong(number -> (long) number / 2 * (number % 2 == 0 ? 1 : -1) * pointer.granule())
                        .mapToObj(distance -> new Distribution.Near(
                                StridedRange.of(distance),
                                Optional.of(partner.input().source())))
                        .map(near -> new SweepPoint(
                                plain(base).drawing(pointer.input().factor(), near), Optional.empty())));
    }

    private boolean isWritten(Pointer pointer) {
        return start.trial().written.containsAny((int) pointer.input().value() - Buffers.REACH, 2 * Buffers.REACH);
    }

    /** Whether a number makes the run longer or shorter. */
    private boolean isSize(TrialInput number) {
        long own = number.lane().signed(number.value());
        TrialInput other = number.with(number.admits(own + 8 * BLOCK) ? own + 8 * BLOCK : (own / 2) & -BLOCK);
        if (number.factor().role == Factor.Role.DATA || !factors.hasLoop() || !other.admits(other.value())) {
            return false;
        }
        return prober.run(start.plan().pinning(other))
                .map(probe -> prober.steer(start, probe, other))
                .filter(probe -> probe.wasTooLong()
                        || (probe.agreed() && !prober.rejects(probe) && probe.steps() != start.steps()))
                .isPresent();
    }

    /** Guards often want a least size, so those of a guarded function are approached from above. */
    private Stream<SweepPoint> smallSizes(TrialInput size) {
        long top = Math.min(NEAR, Math.max(0, size.lane().signed(size.value())));
        return steps(size, LongStream.rangeClosed(0, top).map(each -> prober.isGuarded() ? top - each : each));
    }

    private Stream<SweepPoint> largerSizes(TrialInput size) {
        long own = Math.max(0, size.lane().signed(size.value()));
        return steps(size, LongStream.rangeClosed(own + 1, Math.max(NEAR, own + BLOCK)));
    }

    /** Each sign apart, and from zero outwards, for a number that may make the run too long. */
    private Stream<Stream<SweepPoint>> values(TrialInput number, boolean isSize) {
        NumberType lane = number.lane();
        long[] corners = factors.corners(lane).all();
        if (number.factor().role == Factor.Role.DATA) {
            return Stream.of(steps(number, LongStream.of(corners)));
        }
        LongStream small = LongStream.rangeClosed(0, isSize ? -1 : Math.min(BLOCK, lane.cut(-1) >>> 1));
        return Stream.of(
                        small,
                        LongStream.of(corners)
                                .map(lane::signed)
                                .filter(each -> each > BLOCK)
                                .sorted(),
                        LongStream.of(corners)
                                .map(each -> ~lane.signed(each))
                                .filter(each -> each >= 0)
                                .sorted()
                                .map(each -> ~each))
                .map(sweep -> steps(number, sweep));
    }

    private Stream<SweepPoint> steps(TrialInput number, LongStream values) {
        return values.filter(number::admits)
                .mapToObj(number::with)
                .map(changed -> new SweepPoint(plain(start.plan()).pinning(changed), Optional.of(changed)));
    }

    /** Memory that holds one value all through puts it in every lane, of the head and of the tail too. */
    private Stream<SweepPoint> repeated() {
        boolean readsArrays =
                start.trial().inputs().stream().anyMatch(input -> !start.trial().isSingle(input));
        int corners = factors.lanes.all().stream()
                .mapToInt(lane -> factors.corners(lane).foremost())
                .max()
                .orElseThrow();
        return IntStream.range(0, readsArrays ? corners : 0)
                .mapToObj(corner -> plain(start.plan()).drawing(factors.fill, new Distribution.Repeating(corner)))
                .map(plan -> new SweepPoint(plan, Optional.empty()));
    }

    /** All numbers at an extreme at once, but for those that may bound a loop. */
    private Stream<SweepPoint> extremes(List<TrialInput> numbers) {
        List<TrialInput> free = numbers.stream()
                .filter(number -> number.factor().role == Factor.Role.DATA || !factors.hasLoop())
                .toList();
        return IntStream.range(0, free.size() < 2 ? 0 : EXTREME_COMBINATIONS).mapToObj(unused -> {
            TrialPlan plan = plain(start.plan());
            for (TrialInput number : free) {
                long extreme = factors.corners(number.lane()).extreme(random);
                plan = number.admits(extreme) ? plan.pinning(number.with(extreme)) : plan;
            }
            return new SweepPoint(plan, Optional.empty());
        });
    }

    /** Counters of 16 bits overflow only in runs that are longer than most may be. */
    private void runLong(TrialInput size) {
        TrialInput sample = size.with(8 * BLOCK);
        if (size.lane().bits() > Short.SIZE && size.admits(sample.value()) && size.admits(LONG_COUNT)) {
            prober.allow(SIZE_SHARE);
            prober.run(plain(start.plan()).pinning(sample))
                    .filter(Probe::agreed)
                    .ifPresent(base -> prober.runLong(base, size.with(LONG_COUNT), Detail.NOTHING));
        }
    }

    private static Distribution fresh(long offset) {
        return new Distribution.Fresh(StridedRange.of(offset));
    }
}
