package hvx.prove.term;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Sums over memory. A term is a formula of an address, and its total at an address is an unknown: the sum of the term at
 * all the addresses that lie whole strides below. So what a loop adds up is the difference of two totals.
 */
public final class RunningSums {
    /** A stride is a power of two up to this, so that the longest of several is a multiple of all. */
    public static final int LONGEST_STRIDE = 2048;

    /** A term, and the distance between the addresses at which it is taken. */
    public record Series(BitVector term, int stride) {
        /** By how much the total grows from an address to one that is whole strides away. */
        public BitVector between(BitVector address, int gap) {
            BitVector sum = term.of(0);
            for (int offset = Math.min(0, gap); offset < Math.max(0, gap); offset += stride) {
                sum = sum.plus(term.with(term.all.sums().place(), address.plus(offset)));
            }
            return sum.times(Integer.signum(gap));
        }
    }

    private final Formulas all;
    private final MutableList<BitVector> terms = Lists.mutable.empty();
    private final Map<String, Series> series = new HashMap<>();

    RunningSums(Formulas all) {
        this.all = all;
    }

    /** Stands for the address in a term. */
    public BitVector place() {
        return all.variable("place", Integer.SIZE);
    }

    /** Those that have a total so far. */
    public List<BitVector> terms() {
        return terms.asUnmodifiable();
    }

    public BitVector total(Series kind, BitVector address) {
        if (!terms.contains(kind.term)) {
            terms.add(kind.term);
        }
        String name = "total" + kind.term.id + "/" + kind.stride;
        series.put(name, kind);
        return all.function(name, kind.term.width(), List.of(address));
    }

    /** Empty unless it is a total. Its operand is the address. */
    public Optional<Series> seriesOf(BitVector formula) {
        return Optional.ofNullable(series.get(formula.name()));
    }

    public MutableList<BitVector> totalsIn(BitVector formula) {
        return series.isEmpty()
                ? Lists.mutable.empty()
                : Lists.mutable.withAll(formula.parts()).select(part -> series.containsKey(part.name()));
    }

    /** Gives each term one stride, the longest that it has in these totals. A shorter one takes turns among several. */
    public UnaryOperator<BitVector> withCommonStrides(List<BitVector> totals) {
        Map<BitVector, Integer> longest = new HashMap<>();
        totals.forEach(each -> seriesOf(each).ifPresent(kind -> longest.merge(kind.term, kind.stride, Math::max)));
        return totals.isEmpty()
                ? UnaryOperator.identity()
                : new Substitution(part -> seriesOf(part)
                        .map(kind -> {
                            Series common = new Series(kind.term, longest.getOrDefault(kind.term, kind.stride));
                            LinearForm sum = LinearForm.of(part.of(0));
                            IntStream.range(0, common.stride / kind.stride)
                                    .forEach(turn -> sum.add(
                                            total(common, part.operand(0).plus((long) turn * kind.stride)),
                                            BigInteger.ONE));
                            return sum.formula();
                        })
                        .orElse(part))::apply;
    }
}
