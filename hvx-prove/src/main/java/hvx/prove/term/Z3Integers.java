package hvx.prove.term;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import hvx.prove.term.IntegerSums.Sum;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.eclipse.collections.api.bag.primitive.IntBag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Writes one query in linear arithmetic over the integers, in which Z3 is far quicker with sums of addresses than it is
 * with their bits. An operation that is not linear becomes any number in its range. So if nothing satisfies this, nothing
 * satisfies the formulas; but what does must still be tried on them.
 */
final class Z3Integers {
    /** A permute's table has no more. */
    private static final int MOST_ENTRIES = 512;

    private final Context z3;
    private final IntegerSums sums;
    private final Map<BitVector, Sum> numbers = new HashMap<>();
    private final Map<BitVector, BoolExpr> truths = new HashMap<>();
    private final Set<BitVector> unknowns = new LinkedHashSet<>();

    private final MutableList<BitVector> fields;
    private final int digitBits;
    private final List<BoolExpr> query;

    Z3Integers(Context z3, Collection<BitVector> truths) {
        this.z3 = z3;
        this.fields = Lists.mutable
                .withAll(truths)
                .flatCollect(BitVector::parts)
                .select(each -> each.is(FormulaKind.EXTRACT))
                .distinct();
        // A block has 64 or 128 bytes.
        IntBag lowCuts = fields.select(field -> field.value().signum() == 0)
                .collectInt(BitVector::width)
                .toBag();
        this.digitBits = lowCuts.occurrencesOf(6) > lowCuts.occurrencesOf(7) ? 6 : 7;
        this.sums = new IntegerSums(z3, digitBits);
        this.query = Lists.mutable.withAll(truths).collect(this::truth).withAll(sums.definitions);
    }

    boolean multipliesData() {
        return numbers.keySet().stream().anyMatch(each -> each.is(FormulaKind.PRODUCT) && each.hasData());
    }

    List<BoolExpr> query() {
        return query;
    }

    /** A variable that the query does not have is zero. So is a function, at operands at which the query does not apply it. */
    Valuation valuesIn(Model model) {
        Map<List<Object>, BigInteger> values = new HashMap<>();
        Function<BitVector, BigInteger> valueOf =
                part -> ((IntNum) model.eval(sums.expression(number(part)), true)).getBigInteger();
        for (BitVector unknown : unknowns) {
            values.putIfAbsent(
                    List.of(
                            unknown.name(),
                            unknown.operands().stream().map(valueOf).toList()),
                    valueOf.apply(unknown));
        }
        return new Valuation(
                (unknown, operands) -> values.getOrDefault(List.of(unknown.name(), operands), BigInteger.ZERO));
    }

    private BoolExpr truth(BitVector formula) {
        BoolExpr known = truths.get(formula);
        if (known == null) {
            known = switch (formula.kind()) {
                case CONSTANT -> z3.mkBool(!formula.isZero());
                case AND -> z3.mkAnd(new BoolExpr[] {truth(formula.operand(0)), truth(formula.operand(1))});
                case OR -> z3.mkOr(new BoolExpr[] {truth(formula.operand(0)), truth(formula.operand(1))});
                case SUM -> {
                    BoolExpr terms = formula.operands().stream()
                            .map(this::truth)
                            .reduce(z3::mkXor)
                            .orElseThrow();
                    yield formula.shape.numbers().get(formula.operands().size()).signum() == 0
                            ? terms
                            : z3.mkNot(terms);
                }
                case CHOICE ->
                    (BoolExpr)
                            z3.mkITE(truth(formula.operand(0)), truth(formula.operand(1)), truth(formula.operand(2)));
                case EQUAL -> sums.isZero(number(formula.operand(0)).minus(number(formula.operand(1)), 0));
                case BELOW -> sums.isNegative(number(formula.operand(0)).minus(number(formula.operand(1)), 0));
                case LESS -> sums.isNegative(signed(formula.operand(0)).minus(signed(formula.operand(1)), 0));
                default -> z3.mkNot(sums.isZero(operation(formula)));
            };
            truths.put(formula, known);
        }
        return known;
    }

    private Sum number(BitVector formula) {
        Sum known = numbers.get(formula);
        if (known == null) {
            known = formula.width() == 1 && !formula.isConstant() && !formula.is(FormulaKind.EXTRACT)
                    ? sums.indicator(truth(formula))
                    : operation(formula);
            numbers.put(formula, known);
        }
        return known;
    }

    private Sum above(BitVector formula, int bits) {
        return bits == 0 ? number(formula) : sums.shifted(number(formula), bits, formula.range);
    }

    private Sum signed(BitVector formula) {
        return number(formula).minus(above(formula, formula.width() - 1), formula.width());
    }

    private Sum operation(BitVector formula) {
        int width = formula.width();
        return switch (formula.kind()) {
            case CONSTANT -> Sum.of(formula.value());
            case ZERO_EXTEND -> number(formula.operand(0));
            case SIGN_EXTEND ->
                signed(formula.operand(0))
                        .plus(above(formula.operand(0), formula.operand(0).width() - 1), Numbers.power(width));
            case CONCATENATE ->
                number(formula.operand(1))
                        .plus(
                                number(formula.operand(0)),
                                Numbers.power(formula.operand(1).width()));
            case CHOICE ->
                sums.choice(truth(formula.operand(0)), number(formula.operand(1)), number(formula.operand(2)));
            case EXTRACT ->
                above(formula.operand(0), formula.value().intValue())
                        .minus(above(formula.operand(0), formula.value().intValue() + width), width);
            case SUM -> wrapped(formula);
            case PRODUCT -> {
                Sum exact = sums.product(number(formula.operand(0)), number(formula.operand(1)));
                yield exact.minus(
                        sums.shifted(exact, width, formula.operand(0).range.times(formula.operand(1).range)), width);
            }
            case TABLE ->
                formula.hasData() || formula.shape.numbers().size() > MOST_ENTRIES
                        ? sums.any(formula.range)
                        : sums.entry(formula.shape.numbers(), number(formula.operand(0)), formula.range);
            case QUOTIENT, REMAINDER ->
                formula.operand(1).isConstant() && !formula.operand(1).isZero()
                        ? divided(formula)
                        : sums.any(formula.range);
            case VARIABLE, FUNCTION, BYTE -> {
                formula.operands().forEach(this::number);
                unknowns.add(formula);
                yield digits(formula);
            }
            default -> sums.any(formula.range);
        };
    }

    /** An unknown is made of the digits between the bits at which the query cuts it, or a sum with it. */
    private Sum digits(BitVector unknown) {
        int width = unknown.width();
        NavigableSet<Integer> cuts = new TreeSet<>(List.of(0, digitBits));
        fields.select(field -> (field.unknowns & unknown.unknowns) != 0)
                .each(field -> cuts.addAll(
                        List.of(field.value().intValue(), field.value().intValue() + field.width())));
        Sum whole = Sum.of(BigInteger.ZERO);
        for (int from : cuts.headSet(width)) {
            int to = Math.min(width, Objects.requireNonNullElse(cuts.higher(from), width));
            whole = whole.plus(sums.any(new Interval(BigInteger.ZERO, Numbers.ones(to - from))), Numbers.power(from));
        }
        return whole;
    }

    /** The sum less as many laps as bring it into its width. */
    private Sum wrapped(BitVector formula) {
        List<BigInteger> factors = formula.shape.numbers();
        Sum total = Sum.of(factors.get(factors.size() - 1));
        for (int index = 0; index < formula.operands().size(); index++) {
            total = total.plus(number(formula.operand(index)), Numbers.signed(factors.get(index), formula.width()));
        }
        return total.minus(
                sums.shifted(total, formula.width(), new Interval(formula.shape.extreme(-1), formula.shape.extreme(1))),
                formula.width());
    }

    private Sum divided(BitVector formula) {
        BigInteger divisor = formula.operand(1).value();
        Sum dividend = number(formula.operand(0));
        Sum quotient = sums.quotient(
                dividend,
                divisor,
                new Interval(BigInteger.ZERO, formula.operand(0).range.max().divide(divisor)));
        return formula.is(FormulaKind.QUOTIENT) ? quotient : dividend.plus(quotient, divisor.negate());
    }
}
