package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.FixedBit;
import hvx.prove.term.Unknown;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Follows every path of one side that the facts allow. A loop without a closed form is followed up to a bound. */
public final class Explorer {
    /** Decides what the explorer cannot see. */
    public interface Judge {
        /** May err towards yes. */
        boolean allows(ImmutableList<BitVector> facts, BitVector wish);

        /** May err towards no. */
        boolean shows(ImmutableList<BitVector> facts, BitVector claim);

        /** Takes what has happened since the path last forked, which must be right wherever the facts hold. */
        void check(ImmutableList<BitVector> facts, List<Happening> happenings);

        /** A path has returned, or else has been cut in a loop, which is named. */
        void ended(Ending ending);

        /** A path cannot be followed. */
        void lost(Unknown why);
    }

    /**
     * Where a path has got to.
     *
     * @param result empty if it has been cut
     * @param cutAt the loop in which it has been
     * @param inEveryRow if it has run one row of an {@link OuterLoop}, the facts that hold in all
     */
    public record Ending(
            PathState state,
            ImmutableList<BitVector> facts,
            ImmutableList<Happening.Access> accesses,
            List<LaneRow> result,
            Optional<String> cutAt,
            Optional<ImmutableList<BitVector>> inEveryRow) {
        public boolean hasReturned() {
            return state.place.equals(PathState.RETURNED);
        }
    }

    /** How a path has entered an outer loop. */
    private record Row(OuterLoop loop, PathState entry, ImmutableList<BitVector> facts, int accesses) {}

    /** How often a loop that the path is in has gone round, and how many of those times it might have ended. */
    private record Visit(Object place, int trips, int choices, int forks) {}

    /** A loop that has no choice goes round at least this often before it is cut. */
    private static final int FORCED_TRIPS = 64;

    private static final int MOST_STEPS = 200_000;

    private final class Trail {
        PathState state;
        ImmutableList<BitVector> facts;
        ImmutableList<Happening.Access> accesses = Lists.immutable.empty();
        ImmutableList<Visit> loops = Lists.immutable.empty();
        final MutableList<Happening> unchecked = Lists.mutable.empty();

        @Nullable
        Row row;

        int forks;
        int steps;

        Trail(PathState state, ImmutableList<BitVector> facts) {
            this.state = state;
            this.facts = facts;
        }

        Trail fork(PathState next, BitVector condition) {
            Trail other = new Trail(next, facts.newWith(condition));
            FixedBit.in(condition).ifPresent(next::rewrite);
            other.accesses = accesses;
            other.loops = loops;
            other.row = row;
            other.forks = forks + 1;
            other.steps = steps;
            return other;
        }

        void absorbNews() {
            for (Happening each : state.news) {
                if (each instanceof Happening.Condition condition
                        && condition.isDefinedness()
                        && state.side.isInput()) {
                    facts = facts.contains(condition.truth()) ? facts : facts.newWith(condition.truth());
                } else {
                    unchecked.add(each);
                }
            }
            accesses = accesses.newWithAll(state.news.selectInstancesOf(Happening.Access.class));
            state.news.clear();
        }

        void check() {
            judge.check(facts, unchecked.toList());
            unchecked.clear();
        }
    }

    private final Judge judge;
    private final int bound;
    private final Deque<Trail> pending = new ArrayDeque<>();

    /** In a trial run, the place at which it starts and ends. */
    private @Nullable Object turningPlace;

    /** Takes how often a loop without a closed form may go round. */
    public Explorer(Judge judge, int bound) {
        this.judge = judge;
        this.bound = bound;
    }

    /** Where the paths from a state end, with nothing checked. Those that come back to a turning place end there. */
    public static MutableList<Ending> tryOut(
            PathState start, Judge judge, ImmutableList<BitVector> facts, @Nullable Object turningPlace) {
        TrialJudge trial = new TrialJudge(judge, Lists.mutable.empty());
        Explorer explorer = new Explorer(trial, 1);
        explorer.turningPlace = turningPlace;
        explorer.explore(start, facts);
        return trial.endings();
    }

    public void explore(PathState start, ImmutableList<BitVector> facts) {
        pending.push(new Trail(start, facts));
        while (!pending.isEmpty()) {
            Trail trail = pending.pop();
            try {
                boolean goesOn = true;
                while (goesOn) {
                    goesOn = advance(trail);
                }
            } catch (Unknown why) {
                judge.lost(why);
            }
        }
    }

    /** Returns whether the path goes on as one. */
    private boolean advance(Trail trail) {
        Side side = trail.state.side;
        trail.absorbNews();
        if (trail.state.place.equals(PathState.RETURNED)) {
            return end(trail, side.result(trail.state), Optional.empty());
        } else if (++trail.steps > MOST_STEPS) {
            throw Unknown.because("a path has more than " + MOST_STEPS + " steps");
        } else if (side.startsLoop(trail.state.place) && !enterLoop(trail)) {
            return false;
        }
        List<Side.Way> ways = side.step(trail.state);
        trail.absorbNews();
        return branch(trail, ways);
    }

    private boolean branch(Trail trail, List<Side.Way> ways) {
        List<Side.Way> open = new ArrayList<>();
        for (Side.Way way : ways) {
            boolean isLastHope = open.isEmpty() && way.equals(ways.get(ways.size() - 1));
            if (isLastHope || judge.allows(trail.facts, way.condition())) {
                open.add(way);
            }
        }
        if (open.size() == 1) {
            trail.state = open.get(0).next();
            return true;
        }
        trail.check();
        open.forEach(way -> pending.push(trail.fork(way.next(), way.condition())));
        return false;
    }

    private boolean enterLoop(Trail trail) {
        Object place = trail.state.place;
        Side side = trail.state.side;
        if (place.equals(turningPlace)) {
            return trail.steps == 1 || end(trail, List.of(), Optional.empty());
        } else if (trail.row != null && place.equals(trail.row.loop.place())) {
            return endRow(trail, trail.row);
        } else if (turningPlace == null && trail.row == null && trail.loops.isEmpty() && side.goesByRows(place)) {
            return startRow(trail);
        }
        int depth = trail.loops.detectIndex(each -> each.place.equals(place));
        if (depth >= 0) {
            Visit last = trail.loops.get(depth);
            Visit next =
                    new Visit(place, last.trips + 1, last.choices + (trail.forks > last.forks ? 1 : 0), trail.forks);
            trail.loops = trail.loops.take(depth).newWith(next);
            return (next.choices <= bound && next.trips <= Math.max(bound, FORCED_TRIPS))
                    || end(trail, List.of(), Optional.of(trail.state.side.describe(place)));
        }
        LoopJump jump = LoopJump.at(judge, trail.state).orElse(null);
        if (jump != null && judge.allows(trail.facts, jump.goesRound())) {
            Optional<PathState> after = jump.jump(trail.facts);
            if (after.isEmpty() && judge.allows(trail.facts, jump.goesRound().not())) {
                after = jump.jump(trail.facts.newWith(jump.goesRound()));
                if (after.isPresent()) {
                    trail.check();
                    pending.push(trail.fork(trail.state, jump.goesRound().not()));
                    trail.facts = trail.facts.newWith(jump.goesRound());
                }
            }
            trail.state = after.orElse(trail.state);
            trail.absorbNews();
        }
        trail.loops = trail.loops.newWith(new Visit(place, 1, 1, trail.forks));
        return true;
    }

    private boolean startRow(Trail trail) {
        PathState entry = trail.state;
        entry.side.call().rowMemory.noteBefore(trail.accesses);
        trail.check();
        OuterLoop loop = entry.side.outerLoop(judge, entry, trail.facts);
        trail.facts = trail.facts.newWith(loop.isReached());
        trail.row = new Row(loop, entry, trail.facts, trail.accesses.size());
        trail.state = loop.in(entry);
        return true;
    }

    private boolean endRow(Trail trail, Row row) {
        row.entry.side.call().rowMemory.noteWithin(trail.accesses.drop(row.accesses));
        trail.state.news.addAll(row.loop.conditions(row.entry, trail.state));
        return end(trail, List.of(), Optional.empty());
    }

    private boolean end(Trail trail, List<LaneRow> result, Optional<String> cutAt) {
        trail.absorbNews();
        trail.check();
        judge.ended(new Ending(
                trail.state,
                trail.facts,
                trail.accesses,
                result,
                cutAt,
                Optional.ofNullable(trail.row).map(Row::facts)));
        return false;
    }
}
