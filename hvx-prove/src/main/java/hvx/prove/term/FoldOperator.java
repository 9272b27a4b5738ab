package hvx.prove.term;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An operation whose operands may be taken in any order, as a reduction's. */
public enum FoldOperator {
    ADD,
    SIGNED_MAX,
    SIGNED_MIN,
    UNSIGNED_MAX,
    UNSIGNED_MIN;

    private boolean isSigned() {
        return this == SIGNED_MAX || this == SIGNED_MIN;
    }

    private boolean isMax() {
        return this == SIGNED_MAX || this == UNSIGNED_MAX;
    }

    public BitVector identity(BitVector like) {
        BitVector least =
                like.all.constant(like.width(), isSigned() ? Numbers.power(like.width() - 1) : BigInteger.ZERO);
        return this == ADD || isMax() ? least : least.not();
    }

    /** Takes the other operand so many times. */
    public BitVector apply(BitVector one, BitVector other, BigInteger times) {
        if (this == ADD) {
            return one.plus(other.times(times));
        }
        BitVector rises = one.less(other, isSigned());
        return one.equals(identity(one)) ? other : isMax() ? rises.choose(other, one) : rises.choose(one, other);
    }

    /** What a formula applies it to, and how often to each. Empty if it is something else. */
    public Map<BitVector, BigInteger> operandsOf(BitVector formula) {
        Map<BitVector, BigInteger> operands = new LinkedHashMap<>();
        if (this != ADD) {
            if (formula.is(FormulaKind.CHOICE) && picks(formula.operands())) {
                formula.operands().subList(1, 3).forEach(each -> operands.put(each, BigInteger.ONE));
            }
        } else if (formula.is(FormulaKind.SUM)) {
            operands.putAll(formula.terms());
            operands.put(formula.of(1), formula.constantTerm());
        }
        return operands;
    }

    /** For an extension, the operator that picks among the narrow values as this one does among the wide. */
    public Optional<FoldOperator> within(BitVector formula) {
        if (this == ADD || !(formula.is(FormulaKind.SIGN_EXTEND) || formula.is(FormulaKind.ZERO_EXTEND))) {
            return Optional.empty();
        }
        return Optional.of(formula.is(FormulaKind.SIGN_EXTEND) ? this : isMax() ? UNSIGNED_MAX : UNSIGNED_MIN);
    }

    /** What a formula combines a value with. Empty if it does not take that value. */
    public Optional<BitVector> without(BitVector formula, BitVector value) {
        if (this == ADD || formula.equals(value)) {
            return Optional.of(this == ADD ? formula.minus(value) : identity(value));
        }
        List<BitVector> both = List.copyOf(operandsOf(formula).keySet());
        return both.stream()
                .flatMap(
                        each -> without(each, value)
                                .map(rest -> apply(rest, both.get(1 - both.indexOf(each)), BigInteger.ONE))
                                .stream())
                .findFirst();
    }

    private boolean picks(List<BitVector> choice) {
        BitVector greater = choice.get(isMax() ? 1 : 2);
        BitVector less = choice.get(isMax() ? 2 : 1);
        return choice.get(0).equals(less.less(greater, isSigned()))
                || choice.get(0).equals(greater.less(less, isSigned()).not());
    }
}
