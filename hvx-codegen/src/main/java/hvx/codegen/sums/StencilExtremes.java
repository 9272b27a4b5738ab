package hvx.codegen.sums;

import hvx.codegen.sums.SlidingWindow.Tap;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.KnownBits;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;

/** Separates the filters that take a minimum or a maximum, such as erosion: a row that several of them have is done once. */
final class StencilExtremes {
    private static final int MOST_TERMS = 256;

    private final PassContext context;
    private final ListIterable<Pair<Instruction, WeightedSum>> trees;
    private final StencilRows rows;
    private final Map<Pair<Intrinsic, ListIterable<Tap>>, Value> made = new HashMap<>();

    StencilExtremes(Block block, KnownBits known, Supplier<Evolution> evolution, PassContext context) {
        this.context = context;
        this.trees = block.instructions()
                .select(each -> isExtreme(each)
                        && !(each.hasOneUse() && isPart(each, each.users().getOnly())))
                .collect(root -> Tuples.pair(
                        root,
                        WeightedSum.of(terms(root)
                                .collect(term -> new Summand(
                                        new Multiplicand(
                                                term, false, known.of(term).unsigned()),
                                        1)))));
        this.rows = new StencilRows(block, trees.collect(Pair::getTwo), evolution);
    }

    static boolean isExtreme(Instruction each) {
        return each.intrinsic().isExtreme()
                && each.has(IntrinsicTrait.LANE_WISE)
                && Shapes.isLongVector(each)
                && KnownBits.covers(each.type());
    }

    /** The roots that have shared rows, each with what replaces it. */
    ListIterable<Pair<Instruction, Value>> rewrite() {
        MutableList<Pair<Instruction, Value>> replacements = Lists.mutable.empty();
        for (Pair<Instruction, WeightedSum> tree : trees) {
            Instruction root = tree.getOne();
            HvxOps hvx = HvxOps.before(root, context.target());
            ListIterable<StencilRows.Row> shared = rows.of(tree.getTwo())
                    .select(row ->
                            rows.uses(row) > 1 && row.taps().getFirst().target().isEmpty());
            if (shared.notEmpty()) {
                context.remark(root, shared.size() + " rows of this filter are shared with others");
                MutableList<Value> terms = tree.getTwo()
                        .summands()
                        .reject(shared.flatCollect(StencilRows.Row::summands)::contains)
                        .collect(each -> each.source().lanes())
                        .toList();
                shared.each(row -> terms.add(made.computeIfAbsent(
                        Tuples.pair(root.intrinsic(), row.taps()),
                        absent -> combine(root, lanes(row.taps(), hvx), hvx))));
                replacements.add(Tuples.pair(root, combine(root, terms, hvx)));
            }
        }
        return replacements;
    }

    private static Value combine(Instruction root, ListIterable<Value> terms, HvxOps hvx) {
        return terms.reduce((left, right) -> hvx.ir().call(root.intrinsic(), left, right))
                .orElseThrow();
    }

    /** Every other tap has the elements of its two neighbours. Taking them from there spares the permute unit. */
    private static ListIterable<Value> lanes(ListIterable<Tap> taps, HvxOps hvx) {
        return taps.collectWithIndex((tap, at) -> {
            boolean isBetween = at % 2 == 1
                    && at + 1 < taps.size()
                    && taps.get(at - 1).place() + 1 == tap.place()
                    && tap.place() + 1 == taps.get(at + 1).place();
            if (!isBetween || AccessOrder.size(tap.load()) % hvx.vectorBytes() != 0) {
                return tap.load();
            }
            int bits = Shapes.bits(tap.load());
            ListIterable<Value> after = hvx.split(taps.get(at + 1).load());
            return hvx.join(
                    hvx.split(taps.get(at - 1).load())
                            .collectWithIndex((before, index) -> hvx.op(
                                    bits == Byte.SIZE ? HexagonOp.V6_vshuffeb : HexagonOp.V6_vshufeh,
                                    after.get(index),
                                    hvx.op(HexagonOp.V6_vlsrw, before, bits))),
                    tap.load().type());
        });
    }

    private static MutableList<Value> terms(Instruction root) {
        MutableList<Value> terms = root.arguments();
        for (int at = 0; at < terms.size() && terms.size() < MOST_TERMS; at++) {
            if (terms.get(at) instanceof Instruction inner && inner.hasOneUse() && isPart(inner, root)) {
                terms.remove(at--);
                terms.addAll(inner.arguments());
            }
        }
        return terms.distinct();
    }

    private static boolean isPart(Instruction inner, Instruction outer) {
        return inner.intrinsic() == outer.intrinsic() && inner.block().equals(outer.block());
    }
}
