package hvx.codegen.sums;

import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * An instruction that weighs a few neighbouring elements for each lane, or adds their distances from scalars. It reads
 * the vector of its first tap and the one that starts {@code step} elements later, and needs none between.
 */
record SlidingWindow(
        HexagonOp op,
        int taps,
        int step,
        int bits,
        boolean isSigned,
        int scalarBits,
        boolean hasSignedScalars,
        boolean isDistance) {
    /** Those with a third tap have no weight for it. */
    static final ImmutableList<SlidingWindow> ALL = Lists.immutable.of(
            new SlidingWindow(HexagonOp.V6_vtmpybus, 3, 2, 8, false, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vtmpyb, 3, 2, 8, true, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vtmpyhb, 3, 2, 16, true, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vdmpybus_dv, 2, 2, 8, false, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vdmpyhb_dv, 2, 2, 16, true, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vrmpybusi, 4, 4, 8, false, 8, true, false),
            new SlidingWindow(HexagonOp.V6_vrmpyubi, 4, 4, 8, false, 8, false, false),
            new SlidingWindow(HexagonOp.V6_vrsadubi, 4, 4, 8, false, 8, false, true),
            new SlidingWindow(HexagonOp.V6_vdsaduh, 2, 2, 16, false, 16, false, true));

    /** A summand that reads a load, at so many elements into its row. With a target, it is the distance from that scalar. */
    record Tap(Summand summand, Instruction load, int place, Optional<Value> target) {}

    int resultBits() {
        return step * bits;
    }

    /** How many of these taps it takes, from the first on. They are in the order of their places. */
    int taken(ListIterable<Tap> row) {
        int run = row.collectWithIndex(
                        (tap, at) -> tap.place() == row.getFirst().place() + at)
                .takeWhile(Boolean::booleanValue)
                .size();
        // For two products alone, vmpa does as well with the loads as they are. Of four, one may have the weight zero.
        boolean suitsRun = taps == 3 ? run == taps : run >= (isDistance ? taps : 3);
        int count = Math.min(taps, run);
        return suitsRun && row.take(count).collectWithIndex(this::takes).allSatisfy(Boolean::booleanValue) ? count : 0;
    }

    private boolean takes(Tap tap, int index) {
        Summand each = tap.summand();
        return tap.target().isPresent() == isDistance
                && each.source().is(bits, isSigned)
                && ((isDistance || index == step)
                        ? each.weight() == 1 && each.other().isEmpty()
                        : each.hasScalar(scalarBits, hasSignedScalars));
    }

    /** Adds the first taps to the pairs so far, if there are any. There are {@code step / 2} for each register of a load. */
    ListIterable<Value> emit(ListIterable<Tap> row, ListIterable<Value> sums, HvxOps hvx) {
        Builder ir = hvx.ir();
        int count = Math.min(step, taken(row));
        MutableList<Value> scalars = row.take(count)
                .collect(tap -> tap.target()
                        .map(target -> ir.zext(target, Integer.SIZE))
                        .orElseGet(() -> tap.summand().scalar(ir)))
                .toList();
        Value word = Summand.word(scalars.withAll(Collections.nCopies(step - count, Constant.i32(0))), scalarBits, ir);
        // Without a load of the next vector, the last tap's has the elements that are read of it.
        ListIterable<Value> later =
                row.size() > step && row.get(step).place() == row.getFirst().place() + step
                        ? hvx.split(row.get(step).load())
                        : hvx.split(row.get(count - 1).load())
                                .collect(register -> hvx.op(HexagonOp.V6_vlsrw, register, (step - count + 1) * bits));
        ListIterable<Value> pairs =
                hvx.split(row.getFirst().load()).collectWithIndex((first, at) -> hvx.combine(later.get(at), first));
        int parts = step / 2;
        return Shapes.listOf(pairs.size() * parts, at -> {
            MutableList<Value> arguments = sums.isEmpty() ? Lists.mutable.empty() : Lists.mutable.of(sums.get(at));
            arguments
                    .with(pairs.get(at / parts))
                    .with(word)
                    .addAll(parts == 1 ? List.of() : List.of(Constant.i32(at % parts)));
            return hvx.op(sums.isEmpty() ? op : op.accumulating().orElseThrow(), arguments.toArray(new Value[0]));
        });
    }

    /** The lanes of what {@link #emit} gave. */
    Value lanes(ListIterable<Value> pairs, HvxOps hvx) {
        int parts = step / 2;
        return Vectors.undealt(
                Shapes.listOf(2 * pairs.size(), at -> {
                    Value pair = pairs.get(at / step * parts + at % parts);
                    return at % step < parts ? hvx.low(pair) : hvx.high(pair);
                }),
                step,
                resultBits(),
                hvx);
    }
}
