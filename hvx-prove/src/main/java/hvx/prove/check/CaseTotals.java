package hvx.prove.check;

import static java.util.Objects.requireNonNull;

import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.RunningSums;
import hvx.prove.term.Valuation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Finds, among the totals of {@link RunningSums}, those that lie so near in some run that only a few terms part them. */
final class CaseTotals {
    /** An earlier total, and how many bytes above its address the other's lies. */
    record Neighbour(BitVector total, int gap) {}

    /** More strides, or vectors, than a pipeline holds. */
    private static final int REACH = 8;

    private static final int VECTOR_BYTES = 128;

    private static final long FAR_BYTES = 1 << 16;

    private final Valuation run;
    private final Map<RunningSums.Series, Map<Integer, BitVector>> met = new HashMap<>();

    CaseTotals(Valuation run) {
        this.run = run;
    }

    /**
     * Which runs to take cases from, the best first. Where sums are long and buffers far apart nothing meets by chance, so
     * such a case mostly takes in the other runs too.
     */
    static MutableList<BitVector> preferences(Formulas all, MutableList<BitVector> totals) {
        BitVector areLong = all.anyOf(totals.collect(
                        each -> isFar(each.operand(0).minus(totals.getFirst().operand(0))))
                .distinct());
        BitVector areApart = all.allOf(totals.flatCollect(
                        each -> all.sums().seriesOf(each).orElseThrow().term().parts())
                .collectIf(
                        part -> part.is(FormulaKind.BYTE),
                        read -> isFar(read.operand(0).minus(all.sums().place())))
                .distinct()
                .reject(BitVector::isZero));
        return Lists.mutable
                .of(areApart.and(areLong), areApart, all.truth(true))
                .distinct();
    }

    private static BitVector isFar(BitVector gap) {
        return gap.plus(FAR_BYTES - gap.constantTerm().longValue())
                .below(2 * FAR_BYTES)
                .not();
    }

    /** The nearest of those that were asked about before. */
    Optional<Neighbour> neighbourOf(BitVector total, RunningSums.Series series) {
        Map<Integer, BitVector> earlier = met.computeIfAbsent(series, absent -> new HashMap<>());
        int address = run.of(total.operand(0)).intValue();
        Optional<Neighbour> nearest = IntStream.rangeClosed(0, REACH * Math.max(1, VECTOR_BYTES / series.stride()))
                .flatMap(terms -> IntStream.of(terms * series.stride(), -terms * series.stride()))
                .filter(gap -> earlier.containsKey(address - gap))
                .mapToObj(gap -> new Neighbour(requireNonNull(earlier.get(address - gap)), gap))
                .findFirst();
        earlier.putIfAbsent(address, total);
        return nearest;
    }
}
