package hvx.prove.term;

import static hvx.prove.term.DecisionDiagram.FALSE;
import static hvx.prove.term.DecisionDiagram.TRUE;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;

/**
 * Each bit of a formula as a decision diagram. Bits of equal weight are neighbours in the order, so sums, comparisons and
 * choices stay small at any width, where they cost Z3 a search. A product of unknowns is taken to be any number.
 */
public final class BitDiagrams {
    private static final int DISTANCE_BITS = 7;
    private static final int MOST_UNKNOWNS = 1 << 12;
    private static final int MOST_NODES_KEPT = 30_000;
    private static final int MOST_CHOICES_SPLIT = 8;

    private final Map<BitVector, int[]> known = new HashMap<>();

    /** A variable keeps its place at any width, so that one question uses again what was built for another. */
    private final Map<Object, Integer> places = new HashMap<>();

    private final Map<String, BitVector> names = new HashMap<>();

    /** What decides how far bits move is tested before them: the low bits of a distance, and all of a dividend. */
    private final Set<BitVector> distances = new HashSet<>();

    private final Set<BitVector> dividends = new HashSet<>();
    private DecisionDiagram diagram = new DecisionDiagram();

    /** The case at hand, and those that are left. */
    private int holds;

    private final Deque<Integer> cases = new ArrayDeque<>();
    private boolean splits;

    /** True if the two are sure to be equal wherever the truth holds. False if they are not, or if so many steps do not show it. */
    public boolean showEqual(BitVector given, BitVector one, BitVector other, int steps) {
        start(List.of(given, one, other), steps);
        try {
            cases.push(of(given)[0]);
            splits =
                    Lists.mutable.withAll(one.parts()).withAll(other.parts()).count(part -> part.is(FormulaKind.CHOICE))
                            <= MOST_CHOICES_SPLIT;
            while (!cases.isEmpty()) {
                holds = cases.pop();
                known.clear();
                if (holds != FALSE && !areEqual(of(one), of(other))) {
                    return false;
                }
            }
            return true;
        } catch (Unknown tooLarge) {
            return false;
        }
    }

    private boolean areEqual(int[] one, int[] other) {
        return IntStream.range(0, one.length)
                .allMatch(bit -> diagram.and(holds, diagram.xor(one[bit], other[bit])) == FALSE);
    }

    private void start(List<BitVector> formulas, int steps) {
        if (diagram.size() > MOST_NODES_KEPT || places.size() > MOST_UNKNOWNS / 2) {
            diagram = new DecisionDiagram();
            places.clear();
        }
        diagram.allow(steps);
        known.clear();
        names.clear();
        splits = false;
        List.of(distances, dividends, cases).forEach(Collection::clear);
        for (BitVector part : Lists.mutable.withAll(formulas).flatCollect(BitVector::parts)) {
            switch (part.kind()) {
                case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED ->
                    distances.addAll(part.operand(1).parts());
                case REMAINDER -> dividends.addAll(part.operand(0).parts());
                default -> {}
            }
        }
    }

    /** The lowest bit first. */
    private int[] of(BitVector formula) {
        int[] bits = known.get(formula);
        if (bits == null) {
            bits = switch (formula.kind()) {
                case CONSTANT -> constant(formula.value(), formula.width());
                case VARIABLE, FUNCTION, BYTE, PRODUCT, TABLE -> unknown(formula);
                case SUM -> sum(formula);
                case CHOICE -> choice(formula);
                default ->
                    operation(
                            formula,
                            of(formula.operand(0)),
                            of(formula.operand(formula.operands().size() - 1)));
            };
            known.put(formula, bits);
        }
        return bits;
    }

    private int[] operation(BitVector formula, int[] first, int[] last) {
        int width = formula.width();
        return switch (formula.kind()) {
            case AND -> each(width, bit -> diagram.and(first[bit], last[bit]));
            case OR -> each(width, bit -> diagram.or(first[bit], last[bit]));
            case XOR -> each(width, bit -> diagram.xor(first[bit], last[bit]));
            case SHIFT_LEFT -> shifted(first, last, -1, FALSE);
            case SHIFT_RIGHT -> shifted(first, last, 1, FALSE);
            case SHIFT_RIGHT_SIGNED -> shifted(first, last, 1, first[width - 1]);
            case QUOTIENT, REMAINDER -> divided(first, last, formula.is(FormulaKind.QUOTIENT));
            case EXTRACT -> each(width, bit -> first[bit + formula.value().intValue()]);
            case ZERO_EXTEND -> each(width, bit -> bit < first.length ? first[bit] : FALSE);
            case SIGN_EXTEND -> each(width, bit -> first[Math.min(bit, first.length - 1)]);
            case CONCATENATE -> each(width, bit -> bit < last.length ? last[bit] : first[bit - last.length]);
            case EQUAL -> new int[] {equal(first, last)};
            case BELOW, LESS -> new int[] {less(first, last, formula.is(FormulaKind.LESS))};
            default -> throw new IllegalArgumentException(formula.kind() + " is no operation on bits");
        };
    }

    private int[] unknown(BitVector formula) {
        Object key = formula.is(FormulaKind.VARIABLE)
                        && names.computeIfAbsent(formula.name(), first -> formula)
                                .equals(formula)
                ? formula.name()
                : formula;
        int number = places.computeIfAbsent(key, absent -> places.size());
        if (number >= MOST_UNKNOWNS) {
            throw Unknown.because("there are too many unknowns");
        }
        int early = formula.width() == 1 || dividends.contains(formula)
                ? formula.width()
                : distances.contains(formula) ? DISTANCE_BITS : 0;
        return each(
                formula.width(),
                bit -> diagram.variable((bit < early ? Integer.MIN_VALUE / 2 : 0) - bit * MOST_UNKNOWNS + number));
    }

    /** A comparison would be copied into every bit of a wide choice, so each side is a case of its own. */
    private int[] choice(BitVector choice) {
        int test = of(choice.operand(0))[0];
        if (!splits || choice.width() < Byte.SIZE) {
            return chosen(test, of(choice.operand(1)), of(choice.operand(2)));
        } else if (diagram.and(holds, test) == FALSE) {
            return of(choice.operand(2));
        }
        cases.push(diagram.choose(test, FALSE, holds));
        holds = diagram.and(holds, test);
        return of(choice.operand(1));
    }

    private int[] sum(BitVector sum) {
        int width = sum.width();
        int[] total = constant(sum.shape.numbers().get(sum.operands().size()), width);
        for (int index = 0; index < sum.operands().size(); index++) {
            int[] term = of(sum.operand(index));
            BigInteger factor = Numbers.signed(sum.shape.numbers().get(index), width);
            for (int power = 0; power < width; power++) {
                total = factor.abs().testBit(power)
                        ? added(total, moved(term, -power, FALSE), factor.signum() < 0)
                        : total;
            }
        }
        return total;
    }

    private int[] added(int[] one, int[] other, boolean subtracts) {
        int[] sum = new int[one.length];
        for (int bit = 0, carry = FALSE; bit < sum.length; bit++) {
            int differ = diagram.xor(one[bit], other[bit]);
            sum[bit] = diagram.xor(differ, carry);
            carry = bit == sum.length - 1
                    ? FALSE
                    : subtracts ? diagram.choose(differ, other[bit], carry) : diagram.choose(differ, carry, other[bit]);
        }
        return sum;
    }

    private int[] shifted(int[] value, int[] distance, int direction, int fill) {
        int[] result = value;
        int isFar = FALSE;
        for (int bit = 0; bit < distance.length; bit++) {
            if (bit < Short.SIZE && 1 << bit < value.length) {
                result = chosen(distance[bit], moved(result, direction << bit, fill), result);
            } else {
                isFar = diagram.or(distance[bit], isFar);
            }
        }
        return chosen(isFar, each(value.length, bit -> fill), result);
    }

    /** Long division. The rest has one bit more than the divisor. */
    private int[] divided(int[] dividend, int[] divisor, boolean givesQuotient) {
        int width = dividend.length;
        int[] wide = each(width + 1, bit -> bit < width ? divisor[bit] : FALSE);
        int[] rest = new int[width + 1];
        int[] quotient = new int[width];
        for (int bit = width - 1; bit >= 0; bit--) {
            rest = moved(rest, -1, dividend[bit]);
            quotient[bit] = diagram.not(less(rest, wide, false));
            rest = chosen(quotient[bit], added(rest, wide, true), rest);
        }
        return givesQuotient ? quotient : Arrays.copyOf(rest, width);
    }

    private int equal(int[] one, int[] other) {
        int all = TRUE;
        for (int bit = 0; bit < one.length; bit++) {
            all = diagram.choose(diagram.xor(one[bit], other[bit]), FALSE, all);
        }
        return all;
    }

    private int less(int[] one, int[] other, boolean isSigned) {
        int less = FALSE;
        for (int bit = 0; bit < one.length; bit++) {
            less = diagram.choose(
                    diagram.xor(one[bit], other[bit]), isSigned && bit == one.length - 1 ? one[bit] : other[bit], less);
        }
        return less;
    }

    private int[] chosen(int test, int[] yes, int[] no) {
        return each(yes.length, bit -> diagram.choose(test, yes[bit], no[bit]));
    }

    /** To the right by so many bits. */
    private static int[] moved(int[] value, int distance, int fill) {
        return each(
                value.length,
                bit -> bit + distance >= 0 && bit + distance < value.length ? value[bit + distance] : fill);
    }

    private static int[] constant(BigInteger value, int width) {
        return each(width, bit -> value.testBit(bit) ? TRUE : FALSE);
    }

    private static int[] each(int width, IntUnaryOperator bit) {
        int[] bits = new int[width];
        Arrays.setAll(bits, bit);
        return bits;
    }
}
