package hvx.prove.path;

import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.RunningSums;
import hvx.prove.term.Substitution;
import hvx.prove.term.Valuation;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * A guess that what each iteration adds to a sum is one of the {@link RunningSums}' terms, at an address that moves by a
 * fixed step. It comes of an example, and must be shown before it is used.
 *
 * @param addend a formula of the iteration
 * @param first the address in the first
 */
record Accumulation(BitVector addend, BitVector term, BitVector first, int step) {
    /** A pipeline has filled by then. */
    private static final int TYPICAL_ITERATION = 8;

    private static final int SAMPLES = 16;

    /** The input may bring a new term. A candidate must add up one of the input's. */
    static Optional<Accumulation> of(BitVector addend, BitVector iteration, Side side) {
        RunningSums sums = addend.all().sums();
        BitVector typical = iteration.of(TYPICAL_ITERATION);
        MutableList<BitVector> reads = Lists.mutable
                .withAll(addend.parts())
                .select(part -> part.is(FormulaKind.BYTE) && part.operand(0).mentions(iteration));
        BitVector address = reads.collect(read -> read.operand(0))
                .minByOptional(each -> side.call().exampleOf(each.with(iteration, typical)))
                .orElse(iteration.of(0));
        int step = (int)
                side.call().exampleOf(address.with(iteration, typical.plus(1)).minus(address.with(iteration, typical)));
        if (Integer.bitCount(Math.abs(step)) != 1 || Math.abs((long) step) > RunningSums.LONGEST_STRIDE) {
            return Optional.empty();
        }
        BitVector own = new Substitution(part -> reads.contains(part)
                        ? part.rebuilt(Lists.mutable
                                .of(part.operand(0).minus(address).plus(sums.place()))
                                .withAll(part.operands().subList(1, 3)))
                        : part)
                .apply(addend);
        MutableList<BitVector> terms = Lists.mutable.withAll(sums.terms());
        if (side.isInput() && !own.mentions(iteration) && !own.hasIndex()) {
            terms.add(own);
        }
        return terms.select(term -> term.width() == addend.width())
                .collect(term -> new Accumulation(addend, term, address.with(iteration, iteration.of(0)), step))
                .detectOptional(guess -> guess.seemsRight(iteration, typical, side.call()));
    }

    private boolean seemsRight(BitVector iteration, BitVector typical, SymbolicCall call) {
        BitVector agrees = addend.equalTo(termIn(iteration)).with(iteration, typical);
        return IntStream.range(0, SAMPLES).allMatch(seed -> new Valuation((unknown, operands) -> unknown.is(
                                FormulaKind.BYTE)
                        ? BigInteger.valueOf(new Random(operands.get(0).longValue() * SAMPLES + seed).nextLong())
                        : BigInteger.valueOf(call.exampleOf(unknown)))
                .holds(agrees));
    }

    BitVector termIn(BitVector iteration) {
        return term.with(term.all().sums().place(), first.plus(iteration.times(step)));
    }

    /** What so many iterations add. */
    BitVector after(BitVector count) {
        RunningSums sums = term.all().sums();
        RunningSums.Series series = new RunningSums.Series(term, Math.abs(step));
        BitVector from = first.plus(Math.max(0, -step));
        return sums.total(series, from.plus(count.times(step)))
                .minus(sums.total(series, from))
                .times(Integer.signum(step));
    }
}
