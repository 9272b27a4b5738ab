package hvx.prove.path;

import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Makes one way of those that part on data and meet again without touching memory, as the arms of an {@code if} on a
 * pixel do. Every iteration of a loop then goes the same way, whatever the data.
 */
final class Rejoining {
    private static final int MOST_STEPS = 64;

    private final Side side;

    /** No two are at one place. */
    private final MutableList<Side.Way> open = Lists.mutable.empty();

    private final MutableList<Happening> conditions = Lists.mutable.empty();

    private Rejoining(Side side) {
        this.side = side;
    }

    /** Takes the ways on from a state, and gives them back if they do not meet. */
    static List<Side.Way> of(PathState from, List<Side.Way> ways) {
        if (ways.stream().noneMatch(way -> way.condition().hasData())) {
            return ways;
        }
        Rejoining arms = new Rejoining(from.side);
        ways.forEach(arms::add);
        for (int steps = 0; arms.open.size() > 1; steps++) {
            Side.Way first = arms.earliest().orElse(null);
            if (steps == MOST_STEPS || first == null || !arms.advance(first)) {
                return ways;
            }
        }
        from.news.addAll(arms.conditions);
        return arms.open.collect(way -> new Side.Way(way.condition().of(1), way.next()));
    }

    private Optional<Side.Way> earliest() {
        return open.stream()
                .filter(way -> !way.next().place.equals(PathState.RETURNED) && !side.startsLoop(way.next().place))
                .min(Comparator.comparingLong(way -> side.rank(way.next().place)));
    }

    private boolean advance(Side.Way way) {
        PathState state = way.next().movedTo(way.next().place);
        open.remove(way);
        List<Side.Way> ways = Unknown.orElse(() -> side.run(state), List.of());
        if (ways.isEmpty() || !state.news.allSatisfy(Happening.Condition.class::isInstance)) {
            return false;
        }
        ways.forEach(next -> add(new Side.Way(way.condition().and(next.condition()), next.next())));
        state.news.each(each -> conditions.add(each.map(way.condition()::implies)));
        return true;
    }

    private void add(Side.Way way) {
        int index = open.detectIndex(each -> each.next().place.equals(way.next().place));
        if (index >= 0) {
            Side.Way other = open.get(index);
            BitVector either = way.condition().or(other.condition());
            open.set(index, new Side.Way(either, way.next().orElse(way.condition(), other.next())));
        } else if (!way.condition().isZero()) {
            open.add(way);
        }
    }
}
