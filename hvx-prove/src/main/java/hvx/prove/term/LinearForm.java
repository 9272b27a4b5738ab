package hvx.prove.term;

import static hvx.prove.term.FormulaKind.*;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A sum while it is being added up. Rounding down is written as a difference, {@code x & -128} as {@code x} less its low
 * seven bits, so that in the distance between two addresses all but a few bits cancel.
 */
final class LinearForm {
    private final Formulas all;
    private final int width;
    private final SortedMap<BitVector, BigInteger> factors = new TreeMap<>(BitVector::compare);
    private BigInteger constant = BigInteger.ZERO;

    private LinearForm(Formulas all, int width) {
        this.all = all;
        this.width = width;
    }

    static LinearForm of(BitVector formula) {
        return new LinearForm(formula.all, formula.width()).add(formula, BigInteger.ONE);
    }

    LinearForm add(BitVector term, BigInteger factor) {
        if (term.width() != width) {
            throw new IllegalArgumentException("a sum of " + width + " bits cannot take " + term.width());
        } else if (term.isConstant()) {
            constant = constant.add(term.value().multiply(factor)).and(Numbers.ones(width));
        } else if (term.is(SUM)) {
            List<BigInteger> numbers = term.shape.numbers();
            for (int index = 0; index < term.operands().size(); index++) {
                add(term.operand(index), numbers.get(index).multiply(factor));
            }
            constant = constant.add(numbers.get(numbers.size() - 1).multiply(factor))
                    .and(Numbers.ones(width));
        } else {
            addAtom(
                    term,
                    factor.add(factors.getOrDefault(term, BigInteger.ZERO)).and(Numbers.ones(width)));
        }
        return this;
    }

    private void addAtom(BitVector atom, BigInteger factor) {
        factors.remove(atom);
        BitVector field = atom.is(ZERO_EXTEND) ? atom.operand(0) : atom;
        int from = field.is(EXTRACT) ? field.shape.numbers().get(0).intValue() : 0;
        int zeros = factor.getLowestSetBit();
        if (zeros < 0) {
            return;
        } else if (from > 0 && zeros >= from && !field.hasData()) {
            BitVector whole = field.operand(0);
            BigInteger reduced = Numbers.signed(factor, width).shiftRight(from);
            add(whole.bits(0, Math.min(from + field.width(), width)).resized(width), reduced);
            add(whole.bits(0, from).resized(width), reduced.negate());
        } else if (from == 0
                && field.is(EXTRACT)
                && field.width() + zeros >= width
                && field.operand(0).width() >= width
                && !field.equals(atom)) {
            // The bits that were cut off would be shifted out anyway.
            add(field.operand(0).bits(0, width), factor);
        } else {
            factors.put(atom, factor);
        }
    }

    Map<BitVector, BigInteger> factors() {
        return factors;
    }

    BigInteger constant() {
        return constant;
    }

    /** How many low bits of every factor are zero. */
    int commonZeros() {
        return factors.values().stream()
                .mapToInt(BigInteger::getLowestSetBit)
                .min()
                .orElse(width);
    }

    BitVector formula() {
        if (factors.isEmpty()) {
            return all.constant(width, constant);
        } else if (factors.size() == 1 && constant.signum() == 0 && factors.containsValue(BigInteger.ONE)) {
            return factors.firstKey();
        }
        List<BigInteger> numbers = new ArrayList<>(factors.values());
        numbers.add(constant);
        return all.intern(new FormulaShape(SUM, width, List.copyOf(factors.keySet()), numbers, ""));
    }
}
