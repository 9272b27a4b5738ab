package hvx.align.vectorize;

import hvx.align.carry.Carriers;
import hvx.align.nest.Entry;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.align.nest.Strip;
import hvx.align.widen.LaneWork;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * Unroll and jam: runs some iterations of an outer loop, its <i>rows</i>, in step. They then share one inner loop, and in it
 * the loads that they have in common. Any rows that are left over go to the loop as it was.
 */
record Jam(Nest nest, Strides strides, int rows, Lockstep lockstep, double cycles) {
    /** The share of its cycles that a step must save, since the code grows. */
    private static final double WORTHWHILE = 1.0 / 8;

    private static final double ENDS = 16;

    /** The best for a nest whose only inner loop is to be vectorized so, if any pays. */
    static Optional<Jam> plan(Nest nest, LaneWork inner) {
        return Obstacle.attempt(() -> new Strides(nest)).flatMap(strides -> plan(nest, strides, inner));
    }

    private static Optional<Jam> plan(Nest nest, Strides strides, LaneWork inner) {
        boolean isSimple = nest.blocks().noneSatisfy(strides::isDivergent)
                && nest.header().phis().allSatisfy(phi -> Carriers.hasFormula(phi, nest))
                && nest.instructions().noneSatisfy(nest::isReadAfterward)
                && inner.lookups().isEmpty()
                && !Wishes.of(nest.loop()).forbidsJam();
        if (!isSimple) {
            return Optional.empty();
        }
        Optional<Jam> best = Optional.empty();
        double least = cycles(nest, strides, inner, 1);
        for (int rows : candidates(nest, inner).toArray()) {
            double cycles = cycles(nest, strides, inner, rows);
            Lockstep.Order order =
                    new Lockstep.Order(rows, 1, each -> nest.position(each.instruction()), Lists.fixedSize.empty());
            Optional<Lockstep> lockstep = cycles < least * (1 - WORTHWHILE)
                    ? Obstacle.attempt(() -> new Lockstep(nest, Reference.all(nest), order))
                    : Optional.empty();
            if (lockstep.isPresent()) {
                best = Optional.of(new Jam(nest, strides, rows, lockstep.get(), cycles));
                least = cycles;
            }
        }
        return best;
    }

    /** Two, four, eight for totals, and as many as would fill the gaps that a store leaves. */
    private static IntList candidates(Nest nest, LaneWork inner) {
        return inner.strips()
                .select(Strip::isStore)
                .collectInt(
                        Strip::fields,
                        IntLists.mutable.of(2, 4, inner.carriers().isEmpty() ? 2 : 8))
                .select(rows -> rows > 1
                        && rows <= ScalarCost.trips(nest, nest.loop())
                        && rows * nest.instructions().size() <= Nest.MOST_INSTRUCTIONS)
                .distinct()
                .sortThis();
    }

    /** Of one row's share of a step. */
    private static double cycles(Nest nest, Strides strides, LaneWork inner, int rows) {
        MutableList<Reference> all = Lists.mutable.empty();
        for (int row = 0; row < rows; row++) {
            for (Reference each : inner.references()) {
                Linear down = nest.isFixed(each.address().step(nest.loop())) && isAffine(each, strides)
                        ? each.address().step(nest.loop())
                        : Linear.of(new LinearTerm.Symbol(each.access()));
                all.add(each.movedBy(down.times(row)));
            }
        }
        // The rows also share the ends of the inner loop, where totals are added up.
        double ends = inner.carriers().isEmpty()
                ? 0
                : ENDS / Math.ceil(ScalarCost.trips(inner.nest(), inner.nest().loop()) / inner.mostLanes());
        return (new StepCost(inner, inner.mostLanes(), inner.strips(all), rows, strides::isUniform).cycles() + ends)
                / rows;
    }

    private static boolean isAffine(Reference reference, Strides strides) {
        return reference
                .address()
                .terms()
                .selectInstancesOf(LinearTerm.Symbol.class)
                .allSatisfy(term -> strides.isUniform(term.value()));
    }

    void apply() {
        Entry entry = Entry.open(nest);
        Builder ir = entry.ir();
        Value trips = entry.trips(nest.loop());
        Value whole = ir.sub(trips, ir.binary(Opcode.UREM, trips, rows));
        Rows copies = new Rows(nest, strides, rows, entry);
        Builder end = entry.newBlock("jammed");
        Block header = copies.emit(whole, end.block(), lockstep.tests() > 0);
        Value isDone = ir.compare(Comparison.EQ, whole, trips);
        if (isDone.equals(Constant.TRUE)) {
            entry.leave(end, value -> value);
            LoopHints.markFallback(nest.latches());
        } else {
            Builder done = entry.newBlock("done");
            entry.leave(done, value -> value);
            nest.header().phis().each(phi -> phi.addIncoming(entry.valueIn(whole, phi, end), end.block()));
            end.branch(isDone, done.block(), nest.header());
        }
        entry.close(ir.and(ir.compare(Comparison.NE, whole, 0), lockstep.emit(entry)), header);
    }
}
