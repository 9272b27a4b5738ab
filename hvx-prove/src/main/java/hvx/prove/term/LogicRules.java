package hvx.prove.term;

import static hvx.prove.term.FormulaKind.*;
import static hvx.prove.term.FormulaKind.OR;

import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Makes choices and comparisons. */
final class LogicRules {
    private static final int SEARCH_DEPTH = 4;

    private LogicRules() {}

    static BitVector choice(BitVector condition, BitVector ifTrue, BitVector ifFalse) {
        if (condition.width() != 1 || ifTrue.width() != ifFalse.width()) {
            throw new IllegalArgumentException(
                    "a choice between " + ifTrue.width() + " and " + ifFalse.width() + " bits");
        } else if (condition.isConstant() || ifTrue.equals(ifFalse)) {
            return condition.isZero() ? ifFalse : ifTrue;
        } else if (condition.is(SUM) && LinearForm.of(condition).constant().signum() != 0) {
            return choice(condition.not(), ifFalse, ifTrue);
        } else if (ifTrue.is(CHOICE) && ifTrue.operand(0).equals(condition)) {
            return choice(condition, ifTrue.operand(1), ifFalse);
        } else if (ifFalse.is(CHOICE) && ifFalse.operand(0).equals(condition)) {
            return choice(condition, ifTrue, ifFalse.operand(2));
        } else if (ifFalse.is(CHOICE) && ifFalse.operand(1).equals(ifTrue) && !isCarry(ifFalse.operand(0))) {
            return choice(condition.or(ifFalse.operand(0)), ifTrue, ifFalse.operand(2));
        } else if (makesNoDifference(condition, ifTrue, ifFalse)) {
            return ifFalse;
        } else if ((ifTrue.isAllOnes() && ifFalse.isZero()) || (ifTrue.isZero() && ifFalse.isAllOnes())) {
            return (ifTrue.isZero() ? condition.not() : condition).resized(ifTrue.width(), true);
        } else if (isCarry(condition)
                && !ifTrue.hasData()
                && ifTrue.width() > 1
                && ifTrue.minus(ifFalse).isConstant()) {
            return ifFalse.plus(condition.resized(ifTrue.width()).times(ifTrue.minus(ifFalse)));
        } else if (areAlike(ifTrue, ifFalse) && !condition.hasData()) {
            return condition.all.remembered(
                    List.of(condition, ifTrue, ifFalse), () -> merged(condition, ifTrue, ifFalse));
        } else if (!condition.hasData() && offersLike(ifFalse, ifTrue, SEARCH_DEPTH)) {
            return besideItsLike(condition, ifTrue, ifFalse);
        }
        return condition.all.plain(CHOICE, ifTrue.width(), condition, ifTrue, ifFalse);
    }

    private static boolean offersLike(BitVector choices, BitVector value, int depth) {
        return areAlike(value, choices)
                || (depth > 0
                        && choices.is(CHOICE)
                        && !choices.operand(0).hasData()
                        && !isCarry(choices.operand(0))
                        && (offersLike(choices.operand(1), value, depth - 1)
                                || offersLike(choices.operand(2), value, depth - 1)));
    }

    /** So stores that take turns, as those of two streams do, leave one formula for each stream. */
    private static BitVector besideItsLike(BitVector condition, BitVector value, BitVector choices) {
        BitVector other = choices.operand(0);
        return offersLike(choices.operand(1), value, SEARCH_DEPTH - 1)
                ? choice(condition.or(other), choice(condition, value, choices.operand(1)), choices.operand(2))
                : choice(condition.not().and(other), choices.operand(1), choice(condition, value, choices.operand(2)));
    }

    private static boolean isCarry(BitVector condition) {
        return condition.is(EXTRACT) && !condition.hasData();
    }

    private static boolean areAlike(BitVector one, BitVector other) {
        return one.hasData() && one.outline == other.outline && one.shape.isLike(other.shape);
    }

    /**
     * The same work on bytes from either of two places is that work on a choice of addresses. So a byte that {@code valign}
     * takes from one block or the next is one byte, and all the stores of a loop and its edges are one formula.
     */
    private static BitVector merged(BitVector condition, BitVector ifTrue, BitVector ifFalse) {
        return ifTrue.rebuilt(Shapes.listOf(
                ifTrue.operands().size(),
                at -> ifTrue.is(BYTE)
                        ? choiceOfPlaces(condition, ifTrue.operand(at), ifFalse.operand(at))
                        : choice(condition, ifTrue.operand(at), ifFalse.operand(at))));
    }

    /** For addresses, and tests of them. */
    private static BitVector choiceOfPlaces(BitVector condition, BitVector ifTrue, BitVector ifFalse) {
        if (ifTrue.width() > 1) {
            return choiceOfSums(condition, ifTrue, ifFalse);
        }
        boolean areTests =
                (ifTrue.is(BELOW) || ifTrue.is(OR)) && ifTrue.shape.isLike(ifFalse.shape) && !ifTrue.equals(ifFalse);
        return areTests
                ? ifTrue.rebuilt(
                        Shapes.listOf(2, at -> choiceOfPlaces(condition, ifTrue.operand(at), ifFalse.operand(at))))
                : choice(condition, ifTrue, ifFalse);
    }

    /** With the terms that both have outside. */
    private static BitVector choiceOfSums(BitVector condition, BitVector ifTrue, BitVector ifFalse) {
        Map<BitVector, BigInteger> theirs = LinearForm.of(ifFalse).factors();
        LinearForm common = LinearForm.of(ifTrue.of(0));
        LinearForm.of(ifTrue)
                .factors()
                .forEach(
                        (term, factor) -> common.add(term, factor.equals(theirs.get(term)) ? factor : BigInteger.ZERO));
        BitVector shared = common.formula();
        return shared.plus(choice(condition, ifTrue.minus(shared), ifFalse.minus(shared)));
    }

    /** Whether it tests for a value at which both sides are the same, as for a loop's first iteration or its last. */
    private static boolean makesNoDifference(BitVector condition, BitVector ifTrue, BitVector ifFalse) {
        if (condition.is(BELOW)
                && condition.operand(1).equals(condition.operand(1).of(1))
                && condition.operand(0).width() == ifTrue.width()) {
            return ifFalse.minus(ifTrue).equals(condition.operand(0));
        }
        if (!condition.is(EQUAL)
                || !condition.operand(0).is(VARIABLE)
                || !condition.operand(1).isConstant()
                || ifTrue.hasData()
                || condition.operand(0).name().startsWith(Formulas.INDEX)) {
            return false;
        }
        return ifTrue.minus(ifFalse)
                .with(condition.operand(0), condition.operand(1))
                .isZero();
    }

    static BitVector equal(BitVector one, BitVector other) {
        BitVector difference = one.minus(other);
        if (one.width() == 1) {
            return difference.not();
        } else if (difference.range.min().signum() > 0 || difference.isConstant()) {
            return one.all.truth(difference.isZero());
        } else if (one.isConstant()) {
            return equal(other, one);
        } else if ((one.is(ZERO_EXTEND) || one.is(SIGN_EXTEND)) && other.isConstant()) {
            BitVector narrow = other.bits(0, one.operand(0).width());
            return narrow.resized(one.width(), one.is(SIGN_EXTEND)).equals(other)
                    ? equal(one.operand(0), narrow)
                    : one.all.truth(false);
        }
        if (other.isZero()
                && one.is(SUM)
                && one.operands().size() == 1
                && LinearForm.of(one).constant().signum() == 0) {
            // Its factor matters only by the bits that it shifts out.
            int kept = one.width() - LinearForm.of(one).commonZeros();
            return one.operand(0).bits(0, kept).equalTo(0);
        }
        // The terms that both sides have are left out.
        LinearForm rising = LinearForm.of(one.of(0));
        LinearForm.of(difference)
                .factors()
                .forEach(
                        (term, factor) -> rising.add(term, factor.testBit(one.width() - 1) ? BigInteger.ZERO : factor));
        return one.all.plain(EQUAL, 1, rising.formula(), rising.formula().minus(difference));
    }

    static BitVector less(BitVector one, BitVector other, boolean isSigned) {
        int width = one.width();
        if (width != other.width()) {
            throw new IllegalArgumentException("a comparison of " + width + " and " + other.width() + " bits");
        } else if (one.equals(other)) {
            return one.all.truth(false);
        } else if (isSigned && !(one.range.fitsUnsigned(width - 1) && other.range.fitsUnsigned(width - 1))) {
            int narrow = Math.max(signedBits(one), signedBits(other));
            return narrow < width
                    ? less(one.bits(0, narrow), other.bits(0, narrow), true)
                    : one.all.plain(LESS, 1, one, other);
        } else if (one.range.max().compareTo(other.range.min()) < 0
                || one.range.min().compareTo(other.range.max()) >= 0) {
            return one.all.truth(one.range.max().compareTo(other.range.min()) < 0);
        }
        int narrow = one.range.max().max(other.range.max()).bitLength();
        if (other.isConstant() && other.value().equals(Numbers.power(narrow - 1)) && narrow < Byte.SIZE + 2) {
            return one.bit(narrow - 1).not();
        }

        return narrow < width
                ? less(one.bits(0, narrow), other.bits(0, narrow), false)
                : one.all.plain(BELOW, 1, one, other);
    }

    /** How many low bits say all of its signed value. */
    private static int signedBits(BitVector value) {
        if (value.isConstant()) {
            return value.signedValue().bitLength() + 1;
        }
        return value.is(SIGN_EXTEND)
                ? value.operand(0).width()
                : Math.min(value.width(), value.range.max().bitLength() + 1);
    }
}
