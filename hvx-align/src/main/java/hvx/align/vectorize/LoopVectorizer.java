package hvx.align.vectorize;

import hvx.align.recast.ScalarCopy;
import hvx.align.widen.WideLoop;
import hvx.core.analysis.Analyses;
import hvx.core.api.Target;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.TwinPhis;
import hvx.core.transform.Values;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MapIterable;

/** The loop vectorizer of one function. It leaves generic vectors at any alignment, for the aligner and vector selection. */
public final class LoopVectorizer {
    private final Function function;
    private final Target target;
    private final boolean onlyAsked;
    private final Consumer<LoopDecision> observer;
    private ListIterable<LoopChoice> choices = Lists.immutable.empty();

    private LoopVectorizer(Function function, Target target, boolean onlyAsked, Consumer<LoopDecision> observer) {
        this.function = function;
        this.target = target;
        this.onlyAsked = onlyAsked;
        this.observer = observer;
    }

    /**
     * Vectorizes the loops in which that pays, or is asked for.
     *
     * @param onlyAsked whether to take only the loops whose pragma asks for it
     * @param observer hears of each decision before the loop that it speaks of is changed
     */
    public static void run(Function function, Target target, boolean onlyAsked, Consumer<LoopDecision> observer) {
        new LoopVectorizer(function, target, onlyAsked, observer).run();
    }

    private void run() {
        if (loops().noneSatisfy(loop -> LoopChoice.isScalar(loop) || ScalarCopy.suits(loop, target))) {
            return;
        }
        TwinPhis.joinSteps(function);
        choose();
        Recasting recasting = new Recasting(function, target, onlyAsked);
        MapIterable<Block, LoopDecision> refusals = Maps.immutable.empty();
        if (recasting.attempt(plans())) {
            choose();
            refusals = recasting.settle(choices, observer);
            tidy();
            choose();
        }
        while (reshape(choices.flatCollect(LoopChoice::collapses), this::collapse)) {
            choose();
        }
        if (reshape(choices.flatCollect(LoopChoice::jams), this::jam)) {
            choose();
        }
        for (LoopDecision decision : choices.flatCollect(LoopChoice::decisions)) {
            observer.accept(
                    decision.because(refusals.getOrDefault(decision.place().block(), decision)));
        }
        reshape(plans(), WideLoop::apply);
    }

    private ListIterable<WideLoop> plans() {
        return choices.flatCollect(LoopChoice::vectorLoops);
    }

    /** Later loops come first: what they emit may read an earlier loop's results, whose uses are then redirected. */
    private <P> boolean reshape(ListIterable<P> plans, Consumer<P> apply) {
        if (plans.isEmpty()) {
            return false;
        }
        plans.reverseForEach(apply::accept);
        tidy();
        return true;
    }

    private void tidy() {
        Branches.simplify(function);
        Values.simplify(function);
        Branches.simplify(function);
        DeadCode.eraseFrom(function);
    }

    private void collapse(Collapse collapse) {
        observer.accept(LoopDecision.done(
                collapse.outer().loop(),
                LoopDecision.COLLAPSED,
                "its rows lie end to end, so the inner loop does them all"));
        collapse.apply();
    }

    private void jam(Jam jam) {
        observer.accept(LoopDecision.done(
                jam.nest().loop(), LoopDecision.JAMMED, jam.rows() + " of its iterations share one inner loop"));
        jam.apply();
    }

    private ListIterable<Loop<Block>> loops() {
        return function.controlFlow().loops().all();
    }

    private void choose() {
        Analyses analyses = Analyses.of(function);
        choices = analyses.loops()
                .all()
                .select(loop -> loop.parent() == null)
                .collect(loop -> new LoopChoice(loop, analyses, target, onlyAsked));
    }
}
