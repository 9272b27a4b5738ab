package hvx.prove.term;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntSort;
import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Linear sums of integers for Z3, written so that its simplex seldom has to search for whole numbers. A quotient is the
 * terms that divide evenly plus a small carry, which is a choice between a few cases; and two sums are compared by
 * their quotients, as one compares numbers by their first digits.
 */
final class IntegerSums {
    /** An integer that Z3 knows, and its bounds. */
    record Atom(int number, Expr<IntSort> expression, Interval range) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Atom atom && atom.number == number;
        }

        @Override
        public int hashCode() {
            return number;
        }
    }

    record Sum(Map<Atom, BigInteger> factors, BigInteger constant) {
        static Sum of(BigInteger constant) {
            return new Sum(Map.of(), constant);
        }

        static Sum of(Atom atom) {
            return new Sum(Map.of(atom, BigInteger.ONE), BigInteger.ZERO);
        }

        Sum plus(Sum other, BigInteger factor) {
            Map<Atom, BigInteger> all = new LinkedHashMap<>(factors);
            other.factors.forEach((atom, each) -> all.merge(atom, each.multiply(factor), BigInteger::add));
            all.values().removeIf(each -> each.signum() == 0);
            return new Sum(all, constant.add(other.constant.multiply(factor)));
        }

        Sum plus(BigInteger number) {
            return new Sum(factors, constant.add(number));
        }

        Sum minus(Sum other, int shift) {
            return plus(other, Numbers.power(shift).negate());
        }

        Interval range() {
            BigInteger least = constant;
            BigInteger most = constant;
            for (Map.Entry<Atom, BigInteger> term : factors.entrySet()) {
                BigInteger one = term.getValue().multiply(term.getKey().range.min());
                BigInteger other = term.getValue().multiply(term.getKey().range.max());
                least = least.add(one.min(other));
                most = most.add(one.max(other));
            }
            return new Interval(least, most);
        }
    }

    private static final int MOST_CASES = 8;

    private final Context z3;
    private final int digitBits;
    private final Map<List<Object>, Sum> carries = new HashMap<>();
    private final Map<Sum, Expr<IntSort>> expressions = new HashMap<>();
    private final Map<Set<Atom>, Sum> products = new HashMap<>();
    private int atoms;

    /** What ties the helping variables to the rest. */
    final List<BoolExpr> definitions = new ArrayList<>();

    /** Takes the bits of the lowest digit. */
    IntegerSums(Context z3, int digitBits) {
        this.z3 = z3;
        this.digitBits = digitBits;
    }

    Sum any(Interval range) {
        Expr<IntSort> variable = z3.mkIntConst("n" + atoms);
        definitions.add(z3.mkGe(variable, constant(range.min())));
        definitions.add(z3.mkLe(variable, constant(range.max())));
        return atom(variable, range);
    }

    private Sum atom(Expr<IntSort> expression, Interval range) {
        return Sum.of(new Atom(atoms++, expression, range));
    }

    Sum indicator(BoolExpr truth) {
        return atom(z3.mkITE(truth, z3.mkInt(1), z3.mkInt(0)), new Interval(BigInteger.ZERO, BigInteger.ONE));
    }

    /** The lowest digit and the rest are chosen apart. */
    Sum choice(BoolExpr truth, Sum ifTrue, Sum ifFalse) {
        Sum difference = ifTrue.minus(ifFalse, 0);
        if (difference.factors.isEmpty()) {
            return ifFalse.plus(indicator(truth), difference.constant);
        }
        Sum high = evenPart(difference, digitBits);
        return ifFalse.plus(orZero(truth, high), Numbers.power(digitBits))
                .plus(orZero(truth, difference.minus(high, digitBits)), BigInteger.ONE);
    }

    private Sum orZero(BoolExpr truth, Sum sum) {
        return sum.factors.isEmpty()
                ? Sum.of(BigInteger.ZERO).plus(indicator(truth), sum.constant)
                : atom(
                        z3.mkITE(truth, expression(sum), z3.mkInt(0)),
                        sum.range().union(new Interval(BigInteger.ZERO, BigInteger.ZERO)));
    }

    /** Multiplied out. Of a product of two atoms only its range is known, but it is the same wherever it stands. */
    Sum product(Sum one, Sum other) {
        Sum total = Sum.of(BigInteger.ZERO).plus(other, one.constant);
        for (Map.Entry<Atom, BigInteger> left : one.factors.entrySet()) {
            total = total.plus(Sum.of(left.getKey()), left.getValue().multiply(other.constant));
            for (Map.Entry<Atom, BigInteger> right : other.factors.entrySet()) {
                Sum both = products.computeIfAbsent(
                        Set.copyOf(List.of(left.getKey(), right.getKey())),
                        absent -> any(left.getKey().range.times(right.getKey().range)));
                total = total.plus(both, left.getValue().multiply(right.getValue()));
            }
        }
        return total;
    }

    /** One case for each run of equal entries. Past the last it is zero. */
    Sum entry(List<BigInteger> entries, Sum index, Interval range) {
        Expr<IntSort> entry = z3.mkInt(0);
        for (int end = entries.size(); end > 0; end--) {
            BigInteger last = entries.get(end - 1);
            if (end == entries.size() || !last.equals(entries.get(end))) {
                entry = z3.mkITE(z3.mkLt(expression(index), z3.mkInt(end)), constant(last), entry);
            }
        }
        return atom(entry, range);
    }

    /** The sum over a power of two, rounded down. The range is one that it is known to keep to. */
    Sum shifted(Sum sum, int bits, Interval known) {
        Interval range = new Interval(
                known.min().max(sum.range().min()).shiftRight(bits),
                known.max().min(sum.range().max()).shiftRight(bits));
        if (range.min().compareTo(range.max()) >= 0) {
            return Sum.of(range.min());
        }
        Sum even = evenPart(sum, bits);
        Sum rest = sum.minus(even, bits);
        Interval carry = new Interval(
                rest.range().min().shiftRight(bits), rest.range().max().shiftRight(bits));
        boolean isNarrowAsItIs = bits > digitBits && lengthOf(range).compareTo(lengthOf(carry)) < 0;
        return isNarrowAsItIs ? carry(sum, bits, range) : even.plus(carry(rest, bits, carry), BigInteger.ONE);
    }

    private static BigInteger lengthOf(Interval range) {
        return range.max().subtract(range.min());
    }

    private static Sum evenPart(Sum sum, int bits) {
        Map<Atom, BigInteger> even = new LinkedHashMap<>(sum.factors);
        even.values().removeIf(factor -> factor.getLowestSetBit() < bits);
        even.replaceAll((atom, factor) -> factor.shiftRight(bits));
        return new Sum(even, sum.constant.shiftRight(bits));
    }

    private Sum carry(Sum sum, int bits, Interval range) {
        Sum known = carries.get(List.of(sum, bits));
        if (known == null) {
            if (lengthOf(range).compareTo(BigInteger.valueOf(MOST_CASES)) > 0) {
                known = quotient(sum, Numbers.power(bits), range);
            } else {
                known = Sum.of(range.min());
                for (BigInteger step = range.max();
                        step.compareTo(range.min()) > 0;
                        step = step.subtract(BigInteger.ONE)) {
                    Sum above = sum.plus(step.shiftLeft(bits).negate());
                    known = known.plus(
                            indicator(z3.mkNot(
                                    bits > digitBits ? isNegative(above) : z3.mkLt(expression(above), z3.mkInt(0)))),
                            BigInteger.ONE);
                }
            }
            carries.put(List.of(sum, bits), known);
        }
        return known;
    }

    Sum quotient(Sum sum, BigInteger divisor, Interval range) {
        Sum quotient = any(range);
        Expr<IntSort> remainder = expression(sum.plus(quotient, divisor.negate()));
        definitions.add(z3.mkGe(remainder, z3.mkInt(0)));
        definitions.add(z3.mkLt(remainder, constant(divisor)));
        return quotient;
    }

    BoolExpr isNegative(Sum sum) {
        return z3.mkLt(expression(isShort(sum) ? sum : shifted(sum, digitBits, sum.range())), z3.mkInt(0));
    }

    BoolExpr isZero(Sum sum) {
        Sum high = isShort(sum) ? sum : shifted(sum, digitBits, sum.range());
        Sum low = isShort(sum) ? sum : sum.minus(high, digitBits);
        return z3.mkAnd(new BoolExpr[] {z3.mkEq(expression(high), z3.mkInt(0)), z3.mkEq(expression(low), z3.mkInt(0))});
    }

    /** Whether no term is made of higher digits. */
    private boolean isShort(Sum sum) {
        return evenPart(sum, digitBits).factors.isEmpty();
    }

    @SuppressWarnings("unchecked") // Z3 takes its terms as generic varargs.
    Expr<IntSort> expression(Sum sum) {
        return expressions.computeIfAbsent(sum, absent -> {
            Expr<IntSort> total = constant(sum.constant);
            for (Map.Entry<Atom, BigInteger> term : sum.factors.entrySet()) {
                total = z3.mkAdd(total, z3.mkMul(constant(term.getValue()), term.getKey().expression));
            }
            return total;
        });
    }

    private Expr<IntSort> constant(BigInteger value) {
        return z3.mkInt(value.toString());
    }
}
