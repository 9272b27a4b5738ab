package hvx.codegen.sums;

import hvx.codegen.sums.SlidingWindow.Tap;
import hvx.core.analysis.AccessOrder;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;

/**
 * Computes once a row that several sums have, so a separable filter is separated. A row's taps go to a {@link SlidingWindow}
 * where one takes them.
 */
final class StencilSums {
    private final StencilRows rows;
    private final PassContext context;
    private final Map<Pair<ListIterable<Tap>, Integer>, Value> made = new HashMap<>();

    StencilSums(StencilRows rows, PassContext context) {
        this.rows = rows;
        this.context = context;
    }

    /** Takes the sums in the order of the block, and emits their rows before the root. */
    WeightedSum rewrite(Instruction root, WeightedSum sum) {
        WeightedSum rest = sum;
        // Those that only this sum has accumulate in one chain.
        MutableList<StencilRows.Row> chain = Lists.mutable.empty();
        for (StencilRows.Row row : rows.of(sum)) {
            WeightedSum own = WeightedSum.of(row.taps().collect(Tap::summand));
            Tap first = row.taps().getFirst();
            int bits = first.target().isPresent()
                    ? Integer.SIZE
                    : Shapes.bits(first.load()) == Byte.SIZE && own.fits(Short.SIZE) ? Short.SIZE : Shapes.bits(root);
            boolean isShared = rows.uses(row) > 1;
            boolean slides = IntStream.range(0, row.taps().size())
                    .anyMatch(at -> window(row.taps().drop(at), bits).isPresent());
            if (slides
                    && !isShared
                    && row.scale() == 1
                    && bits == Shapes.bits(root)
                    && chain.allSatisfy(other -> other.taps()
                            .getFirst()
                            .load()
                            .type()
                            .equals(first.load().type()))) {
                chain.add(row);
            } else if (slides || isShared) {
                if (isShared) {
                    context.remark(
                            root,
                            "a row of " + row.taps().size() + " taps is summed once for " + rows.uses(row) + " sums");
                }
                Value lanes = made.computeIfAbsent(
                        Tuples.pair(row.taps(), bits), absent -> emit(Lists.fixedSize.of(row), bits, root));
                rest = rest.replacing(row.summands(), Lists.fixedSize.of(own.heldBy(lanes, row.scale())));
            }
        }
        ListIterable<Summand> chained = chain.flatCollect(StencilRows.Row::summands);
        return chain.isEmpty()
                ? rest
                : rest.replacing(
                        chained,
                        Lists.fixedSize.of(WeightedSum.of(chained).heldBy(emit(chain, Shapes.bits(root), root), 1)));
    }

    private Value emit(ListIterable<StencilRows.Row> some, int bits, Instruction root) {
        HvxOps hvx = HvxOps.before(root, context.target());
        MutableList<Value> parts = Lists.mutable.empty();
        ListIterable<Value> pairs = Lists.fixedSize.empty();
        SlidingWindow last = null;
        for (StencilRows.Row row : some) {
            for (ListIterable<Tap> left = row.taps(); left.notEmpty(); ) {
                SlidingWindow window = window(left, bits).orElse(null);
                if (window == null) {
                    parts.add(left.getFirst().summand().emit(bits, hvx.ir()));
                } else {
                    context.remark(root, window.taken(left) + " neighbouring taps become " + window.op());
                    pairs = window.emit(left, pairs, hvx);
                    last = window;
                }
                left = left.drop(window == null ? 1 : window.taken(left));
            }
        }
        return (last == null ? parts : parts.with(last.lanes(pairs, hvx)))
                .reduce(hvx.ir()::add)
                .orElseThrow();
    }

    private Optional<SlidingWindow> window(ListIterable<Tap> taps, int bits) {
        boolean fillsRegisters =
                AccessOrder.size(taps.getFirst().load()) % context.target().vectorBytes() == 0;
        return SlidingWindow.ALL.detectOptional(
                each -> fillsRegisters && each.resultBits() == bits && each.taken(taps) > 0);
    }
}
