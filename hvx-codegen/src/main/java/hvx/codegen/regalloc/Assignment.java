package hvx.codegen.regalloc;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Operand;
import hvx.core.isa.QfloatForms;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;

/** One attempt to fit the live ranges in the physical registers. A heavier range evicts lighter ones, which try again. */
final class Assignment {
    private static final int FIXED = -1;
    private static final int MOST_EVICTED = 16;

    private record Turn(AllocationCandidate candidate, int rank, int order) {}

    private final MachineFunction function;
    private final LiveRanges ranges;
    private final @Nullable AllocationCandidate[] candidates;
    private final Timeline[] timelines = new Timeline[Reg.FIRST_VIRTUAL_UNIT];
    private final Queue<Turn> queue = new PriorityQueue<>(Comparator.comparingInt(Turn::rank)
            .thenComparingInt(Turn::order)
            .thenComparingInt(turn -> turn.candidate().reg.unit()));
    private final MutableList<AllocationCandidate> leftOver = Lists.mutable.empty();
    private final boolean packsTightly;
    private int lastReloaded;

    /** Registers keep the numbers that an earlier attempt gave them, unless they are evicted.
     *
     * @param packsTightly whether a vector takes the register that is needed again soonest, which leaves the long gaps whole
     */
    Assignment(
            MachineFunction function,
            LiveRanges ranges,
            List<Reg> reserved,
            Predicate<Reg> canSpill,
            @Nullable Assignment earlier,
            boolean packsTightly) {
        this.function = function;
        this.packsTightly = packsTightly;
        this.ranges = ranges;
        this.candidates = new AllocationCandidate[function.regIdLimit()];
        for (int unit = 0; unit < timelines.length; unit++) {
            timelines[unit] = new Timeline();
            for (LiveSegment segment : ranges.of(unit)) {
                timelines[unit].add(new LiveSegment(segment.start(), segment.end(), FIXED));
            }
        }
        reserved.forEach(reg -> timelines[reg.unit()].add(new LiveSegment(0, Integer.MAX_VALUE, FIXED)));
        ranges.ops().forEachWithIndex((op, at) -> survey(op, ranges.nest().frequency(ranges.blockOf(at))));
        for (AllocationCandidate candidate : candidates) {
            if (candidate != null) {
                if (!canSpill.test(candidate.reg)) {
                    candidate.mustStay();
                }
                candidate.hints.sortThisByDouble(hint -> -hint.frequency());
                int kept = earlier == null ? AllocationCandidate.NONE : earlier.numberGiven(candidate.reg.id());
                if (kept != AllocationCandidate.NONE
                        && (candidate.allowed >>> kept & 1) != 0
                        && isFree(candidate, kept)) {
                    take(candidate, kept);
                } else {
                    enqueue(candidate);
                }
            }
        }
        while (!queue.isEmpty()) {
            place(queue.remove().candidate());
        }
    }

    /** The candidates that got no register. */
    MutableList<AllocationCandidate> leftOver() {
        return leftOver;
    }

    /** How often those are named in a call of the function. */
    double spillCost() {
        return leftOver.sumOfDouble(AllocationCandidate::references);
    }

    Reg physical(Reg reg) {
        return reg.isVirtual() ? Reg.physical(reg.type(), numberOf(reg)) : reg;
    }

    private int numberGiven(int id) {
        AllocationCandidate candidate = id < candidates.length ? candidates[id] : null;
        return candidate == null ? AllocationCandidate.NONE : candidate.number;
    }

    private int numberOf(Reg reg) {
        if (!reg.isVirtual()) {
            return reg.number();
        }
        int number = candidate(reg).number;
        return number == AllocationCandidate.NONE ? AllocationCandidate.NONE : number + reg.unit() % 2;
    }

    private void survey(Op op, double frequency) {
        for (Operand operand : op.form().operands()) {
            Reg read = op.input(operand);
            Reg reg = read == null ? op.output(operand) : read;
            if (reg != null && reg.isVirtual()) {
                // A spilled accumulator is both loaded and stored.
                candidate(reg).noteReference(read != null && op.output(operand) != null ? 2 * frequency : frequency);
                candidate(reg).restrict(operand, reg.unit() % 2);
                candidate(reg).hasHiddenBits |=
                        read == null && QfloatForms.givesHiddenBits(op.form(), function.target());
            }
        }
        if (op.isUndefined() && op.defs().get(0).isVirtual()) {
            candidate(op.defs().get(0)).noteReference(0);
        } else if (op.isCopy()) {
            hint(op.defs().get(0), op.uses().get(0), frequency);
            hint(op.uses().get(0), op.defs().get(0), frequency);
        }
    }

    private void hint(Reg reg, Reg other, double frequency) {
        if (reg.isVirtual()) {
            candidate(reg).hints.add(new AllocationCandidate.Hint(reg.unit() % 2, other, frequency));
        }
    }

    private AllocationCandidate candidate(Reg reg) {
        AllocationCandidate candidate = candidates[reg.id()];
        if (candidate == null) {
            candidate = new AllocationCandidate(function.reg(reg.id()), ranges);
            candidates[reg.id()] = candidate;
        }
        return candidate;
    }

    private void enqueue(AllocationCandidate candidate) {
        queue.add(new Turn(candidate, candidate.rank(), candidate.orderInRank()));
    }

    private void place(AllocationCandidate candidate) {
        int number = freeNumber(candidate);
        if (number == AllocationCandidate.NONE) {
            number = evictFor(candidate);
        }
        if (number == AllocationCandidate.NONE) {
            leftOver.add(candidate);
        } else {
            take(candidate, number);
        }
    }

    private void take(AllocationCandidate candidate, int number) {
        candidate.number = number;
        for (int part = 0; part < candidate.reg.units(); part++) {
            for (LiveSegment segment : candidate.range(part)) {
                timeline(candidate, number + part)
                        .add(new LiveSegment(segment.start(), segment.end(), candidate.reg.id()));
            }
        }
    }

    /** After the hints come the registers that need no saving, lowest first, as those fit the short encodings. */
    private int freeNumber(AllocationCandidate candidate) {
        int untried = candidate.allowed;
        for (AllocationCandidate.Hint hint : candidate.hints) {
            int number = numberOf(hint.other()) - hint.part();
            if (number >= 0 && (untried >>> number & 1) != 0) {
                if (isFree(candidate, number)) {
                    return number;
                }
                untried &= ~(1 << number);
            }
        }
        if (packsTightly && candidate.reg.type() == RegClass.VECTOR) {
            return tightest(candidate, untried);
        }
        int unsaved = candidate.reg.type().single() == RegClass.SCALAR ? ~AllocationCandidate.CALLEE_SAVED : -1;
        // Reloads take turns, so that the last scheduling finds them independent.
        int later = candidate.canSpill() ? 0 : untried & unsaved & (-2 << lastReloaded);
        int number = lowestFree(candidate, later);
        number = number != AllocationCandidate.NONE ? number : lowestFree(candidate, untried & unsaved & ~later);
        lastReloaded = candidate.canSpill() ? lastReloaded : number;
        return number != AllocationCandidate.NONE ? number : lowestFree(candidate, untried & ~unsaved);
    }

    private int tightest(AllocationCandidate candidate, int numbers) {
        int end = candidate.range(0).isEmpty() ? 0 : candidate.range(0).get(0).end();
        return IntStream.range(0, Integer.SIZE)
                .filter(number -> (numbers >>> number & 1) != 0 && isFree(candidate, number))
                .boxed()
                .min(Comparator.comparingInt(
                        number -> timeline(candidate, number).nextTaken(end)))
                .orElse(AllocationCandidate.NONE);
    }

    private int lowestFree(AllocationCandidate candidate, int numbers) {
        for (int untried = numbers; untried != 0; untried &= untried - 1) {
            if (isFree(candidate, Integer.numberOfTrailingZeros(untried))) {
                return Integer.numberOfTrailingZeros(untried);
            }
        }
        return AllocationCandidate.NONE;
    }

    private boolean isFree(AllocationCandidate candidate, int number) {
        return timeline(candidate, number).isFree(candidate.range(0))
                && (candidate.reg.units() == 1
                        || timeline(candidate, number + 1).isFree(candidate.range(1)));
    }

    private int evictFor(AllocationCandidate candidate) {
        int best = AllocationCandidate.NONE;
        double least = candidate.weight();
        MutableIntSet victims = IntSets.mutable.empty();
        for (int untried = candidate.allowed; untried != 0; untried &= untried - 1) {
            int number = Integer.numberOfTrailingZeros(untried);
            MutableIntSet owners =
                    startsLighterThan(least, candidate, number) ? ownersLighterThan(least, candidate, number) : null;
            if (owners != null) {
                best = number;
                victims = owners;
                least = owners.collect(id -> owner(id).weight()).max();
            }
        }
        victims.each(id -> evict(owner(id)));
        return best;
    }

    /** A quick test that most registers fail. */
    private boolean startsLighterThan(double weight, AllocationCandidate candidate, int number) {
        List<LiveSegment> range = candidate.range(0);
        return range.isEmpty()
                || timeline(candidate, number)
                        .allOverlapping(
                                range.get(0), id -> id != FIXED && owner(id).weight() < weight);
    }

    private @Nullable MutableIntSet ownersLighterThan(double weight, AllocationCandidate candidate, int number) {
        MutableIntSet owners = IntSets.mutable.empty();
        for (int part = 0; part < candidate.reg.units(); part++) {
            for (LiveSegment segment : candidate.range(part)) {
                boolean allLighter = timeline(candidate, number + part).allOverlapping(segment, id -> {
                    owners.add(id);
                    return id != FIXED && owner(id).weight() < weight && owners.size() <= MOST_EVICTED;
                });
                if (!allLighter) {
                    return null;
                }
            }
        }
        return owners;
    }

    private void evict(AllocationCandidate victim) {
        for (int part = 0; part < victim.reg.units(); part++) {
            victim.range(part).forEach(timeline(victim, victim.number + part)::remove);
        }
        victim.number = AllocationCandidate.NONE;
        enqueue(victim);
    }

    private AllocationCandidate owner(int id) {
        return requireNonNull(candidates[id]);
    }

    private Timeline timeline(AllocationCandidate candidate, int number) {
        return timelines[candidate.reg.type().firstUnit() + number];
    }
}
