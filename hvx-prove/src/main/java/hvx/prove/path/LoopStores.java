package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What the stores of a loop leave in a space after some trips. A byte's address says which iteration wrote it. */
final class LoopStores {
    private LoopStores() {}

    /** Of the stores that reach a byte, that of the latest iteration wins, and then the last in the body. */
    static Contents written(List<Happening.Access> stores, BitVector iteration, BitVector trips) {
        Formulas all = trips.all();
        Contents sum = Contents.unwritten(LaneRow.of(all.constant(Byte.SIZE, 0)));
        BitVector latest = all.word(0);
        for (Happening.Access store : joined(stores)) {
            long stride = store.stride().orElseThrow();
            BitVector offset = Contents.address(all).minus(store.first());
            BitVector writer = stride == 0
                    ? trips.plus(-1)
                    : (stride > 0 ? offset : store.size().plus(-1).minus(offset)).over(all.word(Math.abs(stride)));
            Contents own = requireNonNull(store.written()).map(formula -> formula.with(iteration, writer));
            // The trips are too few to walk round memory, and in this form the range joins its neighbours.
            BitVector wins = (stride > 0 ? offset.below(trips.times(stride)) : writer.below(trips))
                    .and(own.isWritten())
                    .and(sum.isWritten().and(writer.below(latest)).not());
            sum = new Contents(
                    sum.isWritten().isZero() ? own.bytes() : own.bytes().orElse(wins, sum.bytes()),
                    sum.isWritten().or(wins));
            latest = wins.choose(writer, latest);
        }
        return sum;
    }

    /** Stores that together keep within one stride, as those of an unrolled loop do, are one store. */
    private static List<Happening.Access> joined(List<Happening.Access> stores) {
        Happening.Access first = stores.get(0);
        MutableList<BitVector> offsets =
                Lists.mutable.withAll(stores).collect(each -> each.address().minus(first.address()));
        if (!offsets.allSatisfy(BitVector::isConstant)) {
            return stores;
        }
        long least = offsets.collectLong(each -> each.signedValue().longValue()).min();
        long end = offsets.collectWithIndex((each, at) -> each.signedValue().longValue()
                        + stores.get(at).size().value().longValue())
                .max();
        Contents all = stores.stream()
                .map(each -> requireNonNull(each.written()))
                .reduce(Contents::under)
                .orElseThrow();
        return end - least > Math.abs(first.stride().orElseThrow())
                ? stores
                : List.of(new Happening.Access(
                        first.space(),
                        first.address().plus(least),
                        first.size().of(end - least),
                        first.happens(),
                        false,
                        all,
                        first.repetition(),
                        first.where()));
    }
}
