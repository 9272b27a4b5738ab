package hvx.align.vectorize;

import hvx.align.cost.Work;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Remainder;
import hvx.align.widen.LaneWork;
import hvx.align.widen.StepForm;
import hvx.align.widen.WideLoop;
import hvx.core.analysis.Analyses;
import hvx.core.api.Target;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Chooses, for a loop and those inside it, which to vectorize and with how many lanes. */
final class LoopChoice {

    /** The cycles to enter the vector form, and to set up its last step. */
    private static final int ENTRY = 12;

    /** Those for a result to come from the lanes to a scalar register. */
    private static final int RESULT = 24;

    /** By how much the estimate must favour vectors. */
    private static final double MARGIN = 1.25;

    private final Loop<Block> loop;
    private final ListIterable<LoopChoice> inner;
    private @Nullable Nest nest;
    private @Nullable LaneWork work;
    private @Nullable WideLoop chosen;
    private @Nullable LoopDecision decision;
    private double cycles;

    LoopChoice(Loop<Block> loop, Analyses analyses, Target target, boolean onlyAsked) {
        this.loop = loop;
        this.inner = loop.children()
                .toSortedListBy(analyses.loops().all()::indexOf)
                .collect(child -> new LoopChoice(child, analyses, target, onlyAsked));
        double iteration = ScalarCost.cycles(loop, analyses.evolution()) + inner.sumOfDouble(choice -> choice.cycles);
        this.cycles = ScalarCost.usualTrips() * iteration;
        if (!isScalar(loop)) {
            return;
        }
        Wishes wishes = Wishes.of(loop);
        try {
            Obstacle.NOT_ASKED.unless(!onlyAsked || wishes.asks(), wishes.latch());
            Obstacle.FORBIDDEN.unless(!wishes.forbids(), wishes.latch());
            Nest found = new Nest(loop, analyses);
            Obstacle.UNCOUNTED.unless(found.tripCount(loop).isPresent(), wishes.latch());
            nest = found;
            cycles = ScalarCost.trips(nest, loop) * iteration;
            work = LaneWork.of(nest, target);
            choose(work, wishes);
        } catch (Obstacle.Found refusal) {
            decision = LoopDecision.left(loop, refusal);
        }
    }

    /** Whether it has no vectors yet, and no faster version beside it. */
    static boolean isScalar(Loop<Block> loop) {
        return !LoopHints.isFallback(loop)
                && loop.blocks().allSatisfy(block -> block.instructions()
                        .noneSatisfy(each -> Shapes.mentions(each, Type.Vector.class::isInstance)));
    }

    /** The loops to vectorize, in the order of the function. */
    ListIterable<WideLoop> vectorLoops() {
        return chosen != null ? Lists.fixedSize.of(chosen) : inner.flatCollect(LoopChoice::vectorLoops);
    }

    /** An outer loop is worth a word only if it is vectorized, or was asked to be. */
    ListIterable<LoopDecision> decisions() {
        MutableList<LoopDecision> all = Lists.mutable.empty();
        if (decision != null && (chosen != null || inner.isEmpty() || decision.isDisobeyed())) {
            all.add(decision);
        }
        return chosen != null ? all : all.withAll(inner.flatCollect(LoopChoice::decisions));
    }

    /** The loops that should each become one with the loop inside it. */
    ListIterable<Collapse> collapses() {
        LaneWork only = inner.size() == 1 ? inner.getOnly().work : null;
        Optional<Collapse> own = nest == null || only == null ? Optional.empty() : Collapse.plan(nest, only);
        return own.isPresent() ? Lists.fixedSize.of(own.get()) : inner.flatCollect(LoopChoice::collapses);
    }

    /** The loops whose rows should run in step, each around one that is to be vectorized. */
    ListIterable<Jam> jams() {
        LoopChoice only = inner.size() == 1 ? inner.getOnly() : null;
        if (nest != null && only != null && only.work != null && (only.chosen != null || only.inner.isEmpty())) {
            Optional<Jam> jam = jam(nest, only.work);
            // Lanes across the outer loop are the other way to use its iterations.
            double steps = ScalarCost.trips(nest, loop)
                    * Math.ceil(ScalarCost.trips(only.work.nest(), only.loop) / only.work.mostLanes());
            double results = ScalarCost.trips(nest, loop)
                    * RESULT
                    * only.work.carriers().count(carrier -> carrier.results().notEmpty());
            if (jam.isPresent()
                    && ((chosen == null && only.chosen != null)
                            || (steps * jam.get().cycles() + results) * MARGIN < cycles)) {
                return Lists.fixedSize.of(jam.get());
            }
        }
        return chosen != null ? Lists.fixedSize.empty() : inner.flatCollect(LoopChoice::jams);
    }

    private static Optional<Jam> jam(Nest nest, LaneWork inner) {
        return Obstacle.attempt(() -> inner.lockstep(inner.mostLanes())).flatMap(legal -> Jam.plan(nest, inner));
    }

    private void choose(LaneWork work, Wishes wishes) {
        Nest whole = work.nest();
        double trips = ScalarCost.trips(whole, loop) * work.copies();
        long mostTrips = Remainder.mostTrips(loop, whole.analyses().flow()).orElse(Integer.MAX_VALUE);
        double scalar = cycles;
        // The rival of a remainder that had short vectors is that loop, whose entry and results cost as much as ours.
        boolean hadVectors = mostTrips < Integer.MAX_VALUE && work.copies() > 1;
        double least = wishes.asks() || hadVectors ? Double.MAX_VALUE : cycles / MARGIN;
        Obstacle.Found refusal = Obstacle.NO_GAIN.at(wishes.latch());
        int most = Math.min(
                work.target().vectorBytes(),
                Integer.highestOneBit(wishes.lanes().orElse(work.mostLanes())));
        int stall = 0;
        for (int lanes = most; lanes >= (wishes.lanes().isPresent() ? most : LaneWork.FEWEST_LANES); lanes /= 2) {
            try {
                Lockstep lockstep = work.lockstep(lanes);
                double step = new StepCost(work, lanes).cycles() + stall;
                double total = ENTRY
                        + 2.0 * lockstep.tests()
                        + RESULT
                                * work.carriers()
                                        .count(carrier -> carrier.results().notEmpty())
                        + Math.ceil(trips / lanes) * step;
                if (total < least) {
                    least = total;
                    chosen = new WideLoop(
                            work,
                            lanes,
                            lockstep,
                            mostTrips * work.copies() <= lanes ? StepForm.SINGLE : wishes.form());
                    cycles = total;
                    decision = LoopDecision.done(
                            loop, LoopDecision.VECTORIZED, describe(chosen, scalar / trips * lanes, step));
                }
            } catch (Obstacle.Found found) {
                refusal = found;
                // With fewer lanes it may do, but each step then waits for the stores of the one before.
                stall = Work.STORE_TO_LOAD_STALL;
            }
        }
        if (chosen == null) {
            throw refusal;
        }
    }

    private static String describe(WideLoop plan, double before, double after) {
        int tests = plan.lockstep().tests();
        return plan.lanes() + " lanes"
                + (plan.work().copies() == 1 ? "" : ", " + plan.work().copies() + " for each iteration")
                + (tests == 0 ? "" : ", after " + tests + (tests == 1 ? " overlap test" : " overlap tests"))
                + ": modelled cycles a step go from " + Math.round(before) + " to " + Math.round(after);
    }
}
