package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A loop with loops inside, as over the rows of an image. Both sides run just one row, of any number, from the same
 * memory. If they leave the same memory, and both go on or both return, they agree on all rows by induction. A slot
 * moves by a fixed step from row to row, or else holds anything. Trial runs guess which, and the real one checks it.
 */
final class OuterLoop {
    private final Object place;
    private final Formulas all;

    /** The same on both sides. */
    private final BitVector row;

    private final Map<Object, BitVector> steps = new HashMap<>();

    /** The input's row is no later than this. The candidate learns it from the input. */
    private BitVector last;

    /** The facts should hold in every row, and say nothing of what happens in one. */
    OuterLoop(Explorer.Judge judge, PathState entry, ImmutableList<BitVector> facts) {
        this.place = entry.place;
        this.all = entry.side.call().all;
        this.row = all.row();
        this.last = all.word(-1);
        MutableList<Explorer.Ending> ends = tripsFrom(entry.movedTo(place), judge, facts);
        if (ends.isEmpty()) {
            return;
        }
        PathState first = ends.getFirst().state();
        entry.slots.forEach((slot, value) -> steps.put(slot, stepBetween(value, first.get(slot))));
        steps.values().removeIf(BitVector::hasData);
        dropSteps(entry, ends, all.word(1));
        do {
            ends = tripsFrom(in(entry), judge, facts);
        } while (dropSteps(entry, ends, row.plus(1)));
        if (entry.side.isInput()) {
            last = lastRow(judge, ends);
        }
    }

    private static BitVector stepBetween(LaneRow before, LaneRow after) {
        boolean areNumbers = before.lanes() == 1 && after.lanes() == 1 && after.width() == before.width();
        return areNumbers ? after.value().minus(before.value()) : before.value().of(0);
    }

    private MutableList<Explorer.Ending> tripsFrom(
            PathState start, Explorer.Judge judge, ImmutableList<BitVector> facts) {
        return Explorer.tryOut(start, judge, facts, place)
                .select(end -> end.state().place.equals(place));
    }

    /** Drops the steps that some trip does not bear out, and returns whether there were any. */
    private boolean dropSteps(PathState entry, ListIterable<Explorer.Ending> ends, BitVector next) {
        return steps.keySet()
                .removeIf(slot -> !slot.equals(PathState.CLOCK)
                        && ends.anySatisfy(
                                end -> !isIn(next, slot, entry, end.state()).isAllOnes()));
    }

    private BitVector lastRow(Explorer.Judge judge, MutableList<Explorer.Ending> ends) {
        return ends.flatCollect(end -> LoopJump.counts(all.allOf(end.facts()), row))
                .distinct()
                .detectIfNone(
                        count -> ends.allSatisfy(end ->
                                judge.shows(end.facts(), row.equalTo(count).not())),
                        () -> last);
    }

    Object place() {
        return place;
    }

    /** What is known of the row's number. */
    BitVector isReached() {
        return last.below(row).not();
    }

    /** The state at the start of any row. */
    PathState in(PathState entry) {
        PathState state = entry.movedTo(place);
        state.slots.replaceAll((slot, value) -> slot.equals(PathState.CLOCK)
                ? value
                : steps.containsKey(slot) ? valueIn(row, slot, entry) : anything(value, entry.side));
        return state;
    }

    private LaneRow valueIn(BitVector number, Object slot, PathState entry) {
        LaneRow first = entry.get(slot);
        BitVector step = steps.getOrDefault(slot, number.of(0));
        if (step.isZero()) {
            return first;
        } else if (first.lanes() > 1 || first.width() != step.width()) {
            throw Unknown.because("a loop is entered in two ways");
        }
        return first.with(first.value().plus(step.times(number.resized(step.width()))));
    }

    private LaneRow anything(LaneRow like, Side side) {
        LaneRow any = like.lanes() == 1
                ? LaneRow.of(all.fresh("earlier", like.width()))
                : LaneRow.unknown(all.freshName("earlier"), like.bits(), all.word(0), like.width());
        return any.poisonedIf(all.truth(side.isIr() && !side.isInput()));
    }

    /** Whether a slot holds what it should at the start of a row. The input may be taken for less poison than it is. */
    private BitVector isIn(BitVector number, Object slot, PathState entry, PathState state) {
        LaneRow wanted = valueIn(number, slot, entry);
        LaneRow found = state.get(slot).as(wanted.width());
        BitVector isSame = found.value().equalTo(wanted.value());
        return state.get(slot).equals(wanted)
                ? all.truth(true)
                : entry.side.isInput()
                        ? isSame.and(wanted.poison().not())
                        : isSame.and(found.poison().implies(wanted.poison()));
    }

    /** What must be shown of a path that has come round, for the next row to start as {@link #in} says. */
    List<Happening> conditions(PathState entry, PathState end) {
        String otherwise = entry.side.describe(place) + " does not go from row to row by fixed steps";
        return Lists.mutable
                .withAll(entry.slots.keySet())
                .select(slot -> steps.containsKey(slot) && !slot.equals(PathState.CLOCK))
                .collect(slot -> isIn(row.plus(1), slot, entry, end))
                .with(entry.side.isInput() ? row.below(last) : all.truth(true))
                .collect(truth -> new Happening.Condition(truth, false, otherwise));
    }
}
