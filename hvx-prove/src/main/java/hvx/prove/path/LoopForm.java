package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import hvx.prove.term.Unknown;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;

/**
 * One way round a loop, with the state in any iteration as a formula of that iteration's number. Each slot that the loop
 * changes must go up by a step that does not change, be one of the {@link Folds}, or follow from other such slots of the iteration
 * before, as the blocks that a stream carries and the stages of a pipeline do. That makes the formulas true by induction, as
 * long as every iteration goes this way, and what it reads of earlier ones is accounted for.
 */
final class LoopForm {
    /** What one trip has done. */
    private record Trip(PathState end, BitVector stays, MutableList<Happening> happenings) {}

    /** How a slot takes something in on each trip. */
    private record Reduction(FoldOperator operator, BitVector taken) {}

    private static final int MOST_PLACES = 3000;

    /** The slot that counts the iterations. */
    private static final String TRIPS = "trips";

    private final PathState start;
    private final Formulas all;

    /** The slots that change, by the name of the symbol that stands for each at the start of a trip. */
    private final Map<String, Object> changing = new LinkedHashMap<>();

    private final Map<BitVector, Substitution> iterations = new HashMap<>();
    private final Map<List<Object>, LaneRow> known = new HashMap<>();

    /** Stands for a number of trips. */
    private final BitVector any;

    /** What each slot that counts or reduces holds after so many. */
    private final Map<Object, BitVector> totals = new HashMap<>();

    private Trip trip;

    private LoopForm(PathState start, Trip first) {
        this.start = start;
        this.all = start.side.call().all;
        this.trip = first;
        this.any = all.fresh("iteration", Integer.SIZE);
    }

    /**
     * Empty if no way leads back, or a slot has no formula, as a hash has none.
     *
     * @param writeEarlier adds to a state what so many iterations have written
     */
    static Optional<LoopForm> of(PathState entry, BiConsumer<PathState, BitVector> writeEarlier) {
        PathState start = entry.movedTo(entry.place);
        start.isInAnyIteration = true;
        start.slots.put(TRIPS, LaneRow.of(start.clock().of(0)));
        List<Object> way = wayBack(start);
        Optional<LoopForm> form = follow(start.movedTo(start.place), way).map(first -> new LoopForm(start, first));
        return form.filter(found -> found.generalize(way, writeEarlier) && found.close());
    }

    /** The shortest that the state does not rule out at a glance. */
    private static List<Object> wayBack(PathState start) {
        Set<Object> seen = new HashSet<>();
        Queue<Pair<PathState, ImmutableList<Object>>> pending =
                new ArrayDeque<>(List.of(Tuples.pair(start.movedTo(start.place), Lists.immutable.empty())));
        while (!pending.isEmpty() && seen.size() < MOST_PLACES) {
            Pair<PathState, ImmutableList<Object>> next = pending.remove();
            for (Side.Way way : waysFrom(next.getOne())) {
                ImmutableList<Object> places = next.getTwo().newWith(way.next().place);
                if (way.next().place.equals(start.place)) {
                    return places.castToList();
                } else if (!way.next().place.equals(PathState.RETURNED)
                        && !start.side.startsLoop(way.next().place)
                        && seen.add(way.next().place)) {
                    pending.add(Tuples.pair(way.next(), places));
                }
            }
        }
        return List.of();
    }

    private static List<Side.Way> waysFrom(PathState state) {
        return Unknown.orElse(() -> state.side.step(state), List.of());
    }

    private static Optional<Trip> follow(PathState from, List<Object> places) {
        PathState state = from;
        BitVector stays = from.clock().all().truth(true);
        MutableList<Happening> happenings = Lists.mutable.empty();
        for (Object place : places) {
            Side.Way taken = waysFrom(state).stream()
                    .filter(way -> way.next().place.equals(place))
                    .findFirst()
                    .orElse(null);
            if (taken == null) {
                return Optional.empty();
            }
            happenings.addAll(state.news);
            stays = stays.and(taken.condition());
            state = taken.next();
        }
        state.slots.put(TRIPS, LaneRow.of(state.get(TRIPS).value().plus(1)));
        return places.isEmpty() ? Optional.empty() : Optional.of(new Trip(state, stays, happenings));
    }

    /** Goes round with symbols in the slots that change, until no other slot does. */
    private boolean generalize(List<Object> way, BiConsumer<PathState, BitVector> writeEarlier) {
        PathState general = start.movedTo(start.place);
        while (true) {
            List<Object> changed = start.slots.keySet().stream()
                    .filter(slot ->
                            !changing.containsValue(slot) && !trip.end.get(slot).equals(start.get(slot)))
                    .toList();
            if (changed.isEmpty()) {
                return true;
            }
            changed.forEach(slot -> general.slots.put(slot, symbolFor(slot)));
            PathState from = general.movedTo(start.place);
            writeEarlier.accept(from, from.get(TRIPS).value());
            Optional<Trip> again = follow(from, way);
            if (again.isEmpty()) {
                return false;
            }
            trip = again.get();
        }
    }

    private LaneRow symbolFor(Object slot) {
        LaneRow like = trip.end.get(slot);
        String name = all.freshName("slot");
        changing.put(name, slot);
        BitVector symbol = symbolOf(name, like);
        if (like.lanes() == 1) {
            start.side.call().resembles(symbol, start.get(slot).whole().value());
        }
        return LaneRow.of(like.lanes(), symbol);
    }

    private BitVector symbolOf(String name, LaneRow like) {
        return like.lanes() == 1
                ? all.variable(name, like.width())
                : all.function(name, like.width(), List.of(LaneRow.index(all, like.lanes())));
    }

    /** A slot that is written under the same condition in every iteration otherwise keeps the value that it came with. */
    private boolean close() {
        MutableList<BitVector> conditions = Lists.mutable.empty();
        changing.forEach((name, slot) -> {
            LaneRow next = trip.end.get(slot);
            BitVector choice = next.value();
            BitVector own = symbolOf(name, next);
            if (choice.is(FormulaKind.CHOICE)
                    && choice.operands().contains(own)
                    && !slotsIn(choice.operand(0)).contains(slot)) {
                BitVector first = start.get(slot).as(next.width()).value();
                conditions.add(choice.operand(0));
                trip.end.slots.put(
                        slot,
                        next.with(choice.rebuilt(Lists.mutable
                                .withAll(choice.operands())
                                .collect(each -> each.equals(own) ? first : each))));
            }
        });
        return isClosed() && conditions.noneSatisfy(each -> in(any).apply(each).mentions(any));
    }

    private boolean isClosed() {
        Map<Object, Set<Object>> needs = new LinkedHashMap<>();
        Map<Object, Reduction> reductions = new HashMap<>();
        changing.forEach((name, slot) -> {
            LaneRow next = trip.end.get(slot);
            Reduction reduction =
                    reductionOf(next.value(), symbolOf(name, next), slot).orElse(null);
            needs.put(slot, slotsIn(reduction == null ? next.value() : reduction.taken));
            if (reduction != null) {
                reductions.put(slot, reduction);
            }
        });
        while (!needs.isEmpty()) {
            Object slot = needs.entrySet().stream()
                    .filter(each -> each.getValue().stream().noneMatch(needs::containsKey))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse(null);
            Reduction reduction = reductions.get(slot);
            if (slot == null || (reduction != null && !total(slot, reduction))) {
                return false;
            }
            needs.remove(slot);
        }
        return true;
    }

    /** If the next value is the slot's own and something that does not depend on that, under some operator. */
    private Optional<Reduction> reductionOf(BitVector next, BitVector own, Object slot) {
        return Stream.of(FoldOperator.values())
                .flatMap(operator -> operator.without(next, own).map(taken -> new Reduction(operator, taken)).stream())
                .filter(found -> !slotsIn(found.taken).contains(slot))
                .findFirst();
    }

    /** Gives a slot its formula. All that it takes has one already. */
    private boolean total(Object slot, Reduction reduction) {
        BitVector taken = reduction.taken;
        Folds folds = start.side.call().folds;
        boolean isStep =
                reduction.operator == FoldOperator.ADD && slotsIn(taken).isEmpty();
        if (!isStep && !folds.request()) {
            return false;
        }
        BitVector total = isStep
                ? taken.times(any.resized(taken.width()))
                : folds.fold(reduction.operator, LaneRow.of(trip.end.get(slot).lanes(), in(any).apply(taken)), any);
        totals.put(
                slot, reduction.operator.apply(start.get(slot).as(taken.width()).value(), total, BigInteger.ONE));
        return true;
    }

    private Set<Object> slotsIn(BitVector formula) {
        return Sets.mutable.fromStream(formula.parts().stream()
                .map(BitVector::name)
                .filter(changing::containsKey)
                .map(changing::get));
    }

    /** Whether the iteration of this number goes round again. */
    BitVector stays(BitVector iteration) {
        return in(iteration).apply(trip.stays);
    }

    /** What happens in it. */
    MutableList<Happening> happenings(BitVector iteration) {
        return trip.happenings.collect(each -> each.map(in(iteration)::apply));
    }

    /** Whether no slot is poison after it. The formulas leave poison out, which only the input may. */
    BitVector makesNoPoison(BitVector iteration) {
        return all.allOf(changing.values().stream()
                .map(slot -> start.get(slot)
                        .poison()
                        .or(in(iteration).apply(trip.end.get(slot).poison()))
                        .not())
                .toList());
    }

    /** The state before it, but for what the loop has written. */
    PathState before(BitVector variable, BitVector iteration) {
        PathState state = start.movedTo(start.place);
        state.isInAnyIteration = false;
        changing.values()
                .forEach(slot -> state.slots.put(
                        slot, valueOf(slot, variable).map(formula -> formula.with(variable, iteration))));
        return state;
    }

    private Substitution in(BitVector iteration) {
        return iterations.computeIfAbsent(
                iteration,
                absent -> new Substitution(part -> {
                    Object slot = changing.get(part.name());
                    if (slot == null) {
                        return part;
                    }
                    LaneRow value = valueOf(slot, iteration).as(part.width());
                    return (part.operands().isEmpty() ? value : value.lane(part.operand(0))).value();
                }));
    }

    private LaneRow valueOf(Object slot, BitVector iteration) {
        LaneRow value = known.get(List.of(slot, iteration));
        if (value == null) {
            LaneRow first = LaneRow.of(start.get(slot).lanes(), start.get(slot).value());
            LaneRow next = trip.end.get(slot);
            BitVector total = totals.get(slot);
            if (total != null) {
                value = LaneRow.of(next.lanes(), total.with(any, iteration));
            } else {
                value = iteration.isZero()
                        ? first
                        : LaneRow.of(next.lanes(), in(iteration.plus(-1)).apply(next.value()))
                                .orElse(iteration.equalTo(0).not(), first);
            }
            known.put(List.of(slot, iteration), value);
        }
        return value;
    }
}
