package hvx.align.vectorize;

import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.recast.Recast;
import hvx.align.recast.ScalarCopy;
import hvx.align.recast.Tryout;
import hvx.align.widen.WideLoop;
import hvx.core.analysis.Analyses;
import hvx.core.api.Target;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MapIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;

/** Tries each way to recast the loops of a function, and keeps the copies that lead to vectors. */
final class Recasting {
    private record Attempt(Recast way, Tryout tryout, ListIterable<Instruction> latches, LoopDecision decision) {}

    private final Function function;
    private final Target target;
    private final boolean onlyAsked;
    private final MutableList<Attempt> attempts = Lists.mutable.empty();
    private final MutableSet<Block> hopeless = Sets.mutable.empty();

    Recasting(Function function, Target target, boolean onlyAsked) {
        this.function = function;
        this.target = target;
        this.onlyAsked = onlyAsked;
    }

    /** Returns whether it made any copy, given the loops that can be vectorized as they stand. */
    boolean attempt(ListIterable<WideLoop> plans) {
        SetIterable<Block> vectorized =
                plans.collect(plan -> plan.work().nest().header()).toSet();
        ListIterable<Nest> nests = nests();
        for (Recast way : Recast.values()) {
            ListIterable<Supplier<Tryout>> found = nests.select(nest -> suits(way, nest.loop(), vectorized))
                    .flatCollect(nest -> way.plan(nest).stream().toList());
            if (found.notEmpty()) {
                make(way, found);
                nests = nests();
            }
        }
        return attempts.notEmpty();
    }

    /**
     * Takes the choices for the function as it now stands. A copy must fill its vectors with at least two iterations.
     *
     * @return for some headers, what stopped the loop's copy, which is what a user must mend
     */
    MapIterable<Block, LoopDecision> settle(ListIterable<LoopChoice> choices, Consumer<LoopDecision> observer) {
        ListIterable<WideLoop> plans = choices.flatCollect(LoopChoice::vectorLoops);
        MutableMap<Block, LoopDecision> refusals = choices.flatCollect(LoopChoice::decisions)
                .select(LoopDecision::isLeft)
                .toMap(each -> each.place().block(), each -> each);
        MutableMap<Block, LoopDecision> told = Maps.mutable.empty();
        MutableSet<Block> wanted = plans.select(
                        plan -> plan.lanes() >= 2 * plan.work().copies())
                .collect(plan -> plan.work().nest().header())
                .toSet();
        for (Attempt attempt : attempts.toReversed()) {
            if (wanted.contains(attempt.tryout.copy()) && !hopeless.contains(attempt.tryout.copy())) {
                wanted.add(attempt.tryout.original().header());
                observer.accept(attempt.decision);
            } else {
                attempt.tryout.drop();
                LoopHints.unmarkFallback(attempt.latches);
                LoopDecision deeper = told.remove(attempt.tryout.copy());
                LoopDecision refusal = deeper != null ? deeper : refusals.get(attempt.tryout.copy());
                if (refusal != null && !attempt.way.improves() && !hopeless.contains(attempt.tryout.copy())) {
                    told.put(attempt.tryout.original().header(), refusal);
                }
            }
        }
        return told;
    }

    private ListIterable<Nest> nests() {
        Analyses analyses = Analyses.of(function);
        return analyses.loops()
                .all()
                .select(this::isCandidate)
                .flatCollect(loop -> Obstacle.attempt(() -> new Nest(loop, analyses)).stream()
                        .toList());
    }

    private boolean isCandidate(Loop<Block> loop) {
        Wishes wishes = Wishes.of(loop);
        return loop.children().allSatisfy(Loop::isInnermost)
                && !wishes.forbids()
                && !hopeless.contains(loop.header())
                && (!onlyAsked || wishes.asks())
                && (LoopChoice.isScalar(loop) || ScalarCopy.suits(loop, target));
    }

    private static boolean suits(Recast way, Loop<Block> loop, SetIterable<Block> vectorized) {
        boolean isTaken = Stream.iterate(way.improves() ? loop.parent() : loop, Objects::nonNull, Loop::parent)
                .anyMatch(around -> vectorized.contains(around.header()));
        return !isTaken && (way == Recast.SHORT_VECTORS) != LoopChoice.isScalar(loop);
    }

    /** Later loops come first: what they emit may read an earlier loop's results, whose uses are then redirected. */
    private void make(Recast way, ListIterable<Supplier<Tryout>> plans) {
        ListIterable<Tryout> tryouts = plans.toReversed().collect(Supplier::get);
        Analyses analyses = Analyses.of(function);
        for (Tryout tryout : tryouts) {
            Nest original = tryout.original();
            attempts.add(new Attempt(
                    way,
                    tryout,
                    original.latches(),
                    LoopDecision.done(original.loop(), LoopDecision.RECAST, way.text())));
            LoopHints.markFallback(original.latches());
            try {
                tryout.completion().accept(analyses);
            } catch (Obstacle.Found found) {
                hopeless.add(tryout.copy());
            }
        }
        Values.simplify(function);
        DeadCode.eraseFrom(function);
    }
}
