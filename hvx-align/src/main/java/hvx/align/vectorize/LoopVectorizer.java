package hvx.align.vectorize;

import hvx.core.analysis.Analyses;
import hvx.core.transform.Branches;
import java.util.function.Consumer;
import hvx.core.transform.DeadCode;
import hvx.core.ir.Function;
import org.eclipse.collections.api.list.ListIterable;
import hvx.core.api.Target;
import hvx.core.transform.Values;
import hvx.align.widen.WideLoop;

/**
 * The loop vectorizer of one function. It leaves generic vectors at any alignment, for the aligner and vector selection.
 *
 * @param onlyAsked whether to take only the loops whose pragma asks for it
 */
public record LoopVectorizer(Target target, boolean onlyAsked) {
    /** Tells of each decision before the loop that it speaks of is changed. */
    public void run(Function function, Consumer<LoopDecision> observer) {
        if (function.controlFlow().loops().all().noneSatisfy(loop -> LoopChoice.isScalar(loop) && (!onlyAsked || Wishes.of(loop).asks()))) { return; }
        ListIterable<LoopChoice> choices = choose(function);
        ListIterable<Jam> jams = choices.flatCollect(LoopChoice::jams);
        if (jams.notEmpty()) {
            jams.each(jam -> observer.accept(LoopDecision.done(jam.nest().loop(), LoopDecision.JAMMED, jam.rows() + " of its iterations share one inner loop")));
            // Later loops first: what they emit may read an earlier loop's results, whose uses are then redirected.
            jams.reverseForEach(Jam::apply);
            Branches.simplify(function);
            DeadCode.eraseFrom(function);
            choices = choose(function);
        }
        choices.flatCollect(LoopChoice::decisions).each(observer::accept);
        ListIterable<WideLoop> loops = choices.flatCollect(LoopChoice::vectorLoops);
        loops.reverseForEach(WideLoop::apply);
        if (loops.notEmpty()) {
            Branches.simplify(function);
            Values.simplify(function);
            Branches.simplify(function);
            DeadCode.eraseFrom(function);
        }
    }

    private ListIterable<LoopChoice> choose(Function function) {
        Analyses analyses = Analyses.of(function);
        return analyses.loops().all().select(loop -> loop.parent() == null).collect(loop -> new LoopChoice(loop, analyses, target, onlyAsked));
    }
}
