package hvx.sim.verify;

import hvx.sim.verify.feedback.Lane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
    private static final double SHARE = 1;
    /** A pair of vectors and a little more. */
    private static final int NEAR = 2 * BLOCK + 4;

    private static final int EXTREME_COMBINATIONS = 96;
    /** Sweeps take turns of this many trials, so that each has its share of the budget. */
    private static final int TURN = 4;
    /** More than 16 bits can count, and no multiple of a vector. */
    private static final long LONG_COUNT = 70_020;

    /** A trial to come, and the one number in which it differs from its start, if that is all. */
    private record Step(Plan plan, Optional<Input> changed) {}

    /** A pointer, and what its accesses need it to be a multiple of. */
    private record Pointer(Input input, int granule) {}

    private final Prober prober;
    private final Knobs knobs;
    private final SplittableRandom random;

    Sweeps(Prober prober, Knobs knobs, SplittableRandom random) {
        this.prober = prober;
        this.knobs = knobs;
        this.random = random;
    }

    void run(List<Probe> starts) {
        if (starts.isEmpty()) {
            return;
        }
        Probe start = starts.get(0);
        prober.allow(MISALIGNMENT_SHARE);
        List<Pointer> pointers = pointers(start);
        takeTurns(start, List.of(misalignments(start, pointers, false)));
        if (pointers.size() > 1 || starts.size() > 1) {
            takeTurns(start, List.of(misalignments(starts.get(Math.min(1, starts.size() - 1)), pointers, true)));
        }
        prober.allow(SHARE);
        List<Input> numbers = start.trial().inputs().stream()
                .filter(input -> !input.isPointer() && start.trial().isSingle(input))
                .toList();
        List<Stream<Step>> sweeps = new ArrayList<>();
        pointers.forEach(pointer -> sweeps.addAll(overlaps(start, pointer, pointers)));
        numbers.forEach(number -> sweeps.addAll(values(start, number)));
        sweeps.add(extremes(start, numbers));
        takeTurns(start, sweeps);
        numbers.stream()
                .filter(number ->
                        number.knob().role != Knob.Role.DATA && number.lane().bits() > Short.SIZE)
                .filter(number -> number.admits(LONG_COUNT))
                .forEach(number -> runLong(start, number));
    }

    /** A sweep ends at its first trial that is too long, since the later ones are longer. */
    private void takeTurns(Probe start, List<Stream<Step>> sweeps) {
        List<Iterator<Step>> going =
                new ArrayList<>(sweeps.stream().map(Stream::iterator).toList());
        while (!going.isEmpty() && !prober.isSpent()) {
            List<Step> steps = new ArrayList<>();
            List<Iterator<Step>> owners = new ArrayList<>();
            for (Iterator<Step> sweep : going.subList(0, Math.min(going.size(), 2 * TURN))) {
                for (int taken = 0; taken < TURN && sweep.hasNext(); taken++) {
                    steps.add(sweep.next());
                    owners.add(sweep);
                }
            }
            Collections.rotate(going, -2 * TURN);
            List<Probe> probes = prober.run(steps.stream().map(Step::plan).toList(), false);
            for (int index = 0; index < probes.size(); index++) {
                Probe probe = probes.get(index);
                Optional<Input> changed = steps.get(index).changed();
                if (changed.map(input -> prober.steer(start, probe, input).wasTooLong())
                        .orElse(false)) {
                    going.remove(owners.get(index));
                }
            }
            going.removeIf(sweep -> !sweep.hasNext());
        }
    }

    /** Finds the least misalignment that the input allows of each pointer. */
    private List<Pointer> pointers(Probe start) {
        List<Pointer> pointers = new ArrayList<>();
        for (Input input : start.trial().inputs()) {
            if (input.isPointer() && input.index() == 0 && input.value() != 0) {
                int granule = 1;
                while (granule < BLOCK && !agrees(start, input, granule)) {
                    granule *= 2;
                }
                pointers.add(new Pointer(input, granule));
            }
        }
        return pointers;
    }

    private boolean agrees(Probe start, Input pointer, int offset) {
        return !pointer.admits(offset)
                || prober.run(List.of(start.plan().drawing(pointer.knob(), fresh(offset))), false).stream()
                        .allMatch(probe -> probe.agreed() && !prober.rejects(probe));
    }

    /** Each pointer goes through its misalignments in an order of its own, or all go together. */
    private Stream<Step> misalignments(Probe start, List<Pointer> pointers, boolean together) {
        int least = pointers.stream().mapToInt(Pointer::granule).min().orElse(BLOCK);
        long[] strides = random.longs(pointers.size()).map(each -> each | 1).toArray();
        return IntStream.range(0, least == BLOCK ? 0 : BLOCK / least).mapToObj(number -> {
            Plan plan = start.plan().withPlainData(random);
            for (int index = 0; index < pointers.size(); index++) {
                Pointer pointer = pointers.get(index);
                long turn = together
                        ? (long) number * least
                        : (number * strides[index] + (strides[index] >> 8)) * pointer.granule();
                long offset = turn & (BLOCK - pointer.granule());
                if (pointer.input().admits(offset)) {
                    plan = plan.drawing(pointer.input().knob(), fresh(offset));
                }
            }
            return new Step(plan, Optional.empty());
        });
    }

    /** With each earlier pointer, if one of the two is written through. The closest distances come first. */
    private List<Stream<Step>> overlaps(Probe start, Pointer pointer, List<Pointer> pointers) {
        Plan apart = start.plan();
        List<Pointer> partners = new ArrayList<>();
        for (Pointer each : pointers) {
            if (each.input().knob().mayOverlap()) {
                apart = apart.drawing(each.input().knob(), fresh((each.input().value() & (BLOCK - 1))));
                partners.add(each);
            }
        }
        Plan base = apart;
        return partners.stream()
                .limit(Math.max(0, partners.indexOf(pointer)))
                .filter(partner -> isWritten(start, partner) || isWritten(start, pointer))
                .map(partner -> IntStream.rangeClosed(1, 2 * NEAR / pointer.granule() + 1)
                        .mapToLong(number -> (long) number / 2 * (number % 2 == 0 ? 1 : -1) * pointer.granule())
                        .mapToObj(distance -> new Draw.Near(
                                Span.of(distance), Optional.of(partner.input().source())))
                        .map(near -> base.withPlainData(random)
                                .drawing(pointer.input().knob(), near))
                        .map(plan -> new Step(plan, Optional.empty())))
                .toList();
    }

    private static boolean isWritten(Probe start, Pointer pointer) {
        return start.trial().written.containsAny((int) pointer.input().value() - Buffers.REACH, 2 * Buffers.REACH);
    }

    private List<Stream<Step>> values(Probe start, Input number) {
        Lane lane = number.lane();
        long[] corners = knobs.corners(lane).all();
        if (number.knob().role == Knob.Role.DATA) {
            return List.of(steps(start, number, LongStream.of(corners)));
        }
        long own = lane.signed(number.value());
        List<Long> rising = LongStream.of(corners)
                .map(lane::signed)
                .boxed()
                .sorted(Comparator.comparingDouble(each -> Math.abs((double) each)))
                .toList();
        return Stream.of(
                        LongStream.rangeClosed(0, Math.min(NEAR, lane.cut(-1) >>> 1)),
                        LongStream.rangeClosed(own + 1, own > NEAR / 2 ? own + BLOCK : 0)
                                .filter(each -> each > NEAR),
                        rising.stream().mapToLong(each -> each).filter(each -> each > NEAR),
                        rising.stream().mapToLong(each -> each).filter(each -> each < 0))
                .map(sweep -> steps(start, number, sweep))
                .toList();
    }

    private Stream<Step> steps(Probe start, Input number, LongStream values) {
        return values.filter(number::admits)
                .mapToObj(number::with)
                .map(changed -> new Step(start.plan().withPlainData(random).pinning(changed), Optional.of(changed)));
    }

    /** All numbers at an extreme at once, but for the sizes of loops. */
    private Stream<Step> extremes(Probe start, List<Input> numbers) {
        List<Input> free = numbers.stream()
                .filter(number -> number.knob().role == Knob.Role.DATA || !knobs.hasLoop())
                .toList();
        return IntStream.range(0, free.size() < 2 ? 0 : EXTREME_COMBINATIONS).mapToObj(unused -> {
            Plan plan = start.plan().withPlainData(random);
            for (Input number : free) {
                long extreme = knobs.corners(number.lane()).extreme(random);
                plan = number.admits(extreme) ? plan.pinning(number.with(extreme)) : plan;
            }
            return new Step(plan, Optional.empty());
        });
    }

    /** Counters of 16 bits overflow only in runs that are longer than most may be. */
    private void runLong(Probe start, Input count) {
        prober.allow(MISALIGNMENT_SHARE);
        Input sample = count.with(8 * BLOCK);
        if (sample.admits(sample.value())) {
            prober.run(List.of(start.plan().withPlainData(random).pinning(sample)), false).stream()
                    .filter(Probe::agreed)
                    .forEach(base -> prober.runLong(base, count.with(LONG_COUNT), false));
        }
    }

    private static Draw fresh(long offset) {
        return new Draw.Fresh(Span.of(offset));
    }
}
