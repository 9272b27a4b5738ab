package hvx.prove.term;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Decides a formula of a few bytes by trying all their values. Arithmetic on a pixel takes Z3 far longer. */
final class EveryValue {
    private static final int MOST_BITS = 24;
    private static final int AT_ONCE = 1 << 10;

    private final BitVector truth;

    /** Operands come before their users. */
    private final MutableList<BitVector> parts;

    /** Where each unknown's bits lie in the number of a try. */
    private final Map<BitVector, Integer> places = new HashMap<>();

    private final Map<BitVector, long[]> values = new HashMap<>();
    private int bits;

    EveryValue(BitVector truth) {
        this.truth = truth;
        this.parts = Lists.mutable.withAll(truth.parts()).sortThisByInt(part -> part.id);
        for (BitVector unknown : parts.reject(part -> part.name().isEmpty())) {
            places.put(unknown, bits);
            bits += unknown.width();
        }
    }

    boolean isFeasible() {
        return bits <= MOST_BITS
                && parts.allSatisfy(part -> part.width() < Long.SIZE)
                && places.keySet().stream()
                        .allMatch(unknown -> unknown.operands().stream().allMatch(BitVector::isConstant));
    }

    Optional<Valuation> find(Limits limits) {
        parts.each(part -> values.put(part, new long[AT_ONCE]));
        for (int first = 0; first < 1 << bits; first += AT_ONCE) {
            limits.millisecondsLeft();
            for (BitVector part : parts) {
                compute(part, first);
            }
            long[] holds = row(truth);
            for (int at = 0; at < AT_ONCE; at++) {
                if (holds[at] != 0) {
                    return Optional.of(valuation(first + at));
                }
            }
        }
        return Optional.empty();
    }

    /** An unknown that the formula lacks is zero. */
    private Valuation valuation(int number) {
        Map<Object, BigInteger> found = new HashMap<>();
        places.forEach((unknown, place) -> found.put(
                Map.entry(
                        unknown.name(),
                        unknown.operands().stream().map(BitVector::value).toList()),
                BigInteger.valueOf(number >> place)));
        return new Valuation(
                (unknown, operands) -> found.getOrDefault(Map.entry(unknown.name(), operands), BigInteger.ZERO));
    }

    private long[] row(BitVector part) {
        return requireNonNull(values.get(part));
    }

    private void compute(BitVector part, int first) {
        long[] result = row(part);
        long mask = (1L << part.width()) - 1;
        switch (part.kind()) {
            case CONSTANT -> Arrays.fill(result, part.value().longValue());
            case VARIABLE, FUNCTION, BYTE -> {
                int place = places.getOrDefault(part, 0);
                Arrays.setAll(result, at -> ((first + at) >> place) & mask);
            }
            case SUM -> sum(part, result, mask);
            case CHOICE -> {
                long[] test = row(part.operand(0));
                long[] ifTrue = row(part.operand(1));
                long[] ifFalse = row(part.operand(2));
                Arrays.setAll(result, at -> test[at] != 0 ? ifTrue[at] : ifFalse[at]);
            }
            default -> {
                long[] one = row(part.operand(0));
                long[] other = row(part.operand(part.operands().size() - 1));
                LongBinaryOperator operation = operation(part);
                for (int at = 0; at < AT_ONCE; at++) {
                    result[at] = operation.applyAsLong(one[at], other[at]) & mask;
                }
            }
        }
    }

    private void sum(BitVector sum, long[] result, long mask) {
        Arrays.fill(result, sum.constantTerm().longValue());
        for (int index = 0; index < sum.operands().size(); index++) {
            long[] term = row(sum.operand(index));
            long factor = sum.shape.numbers().get(index).longValue();
            for (int at = 0; at < AT_ONCE; at++) {
                result[at] = (result[at] + factor * term[at]) & mask;
            }
        }
    }

    private static LongBinaryOperator operation(BitVector part) {
        int spare = Long.SIZE - part.operand(0).width();
        int number = part.is(FormulaKind.EXTRACT)
                ? part.value().intValue()
                : part.width() - part.operand(0).width();
        return switch (part.kind()) {
            case PRODUCT -> (one, other) -> one * other;
            case AND -> (one, other) -> one & other;
            case OR -> (one, other) -> one | other;
            case XOR -> (one, other) -> one ^ other;
            case EXTRACT -> (one, other) -> one >> number;
            case ZERO_EXTEND -> (one, other) -> one;
            case SIGN_EXTEND -> (one, other) -> one << spare >> spare;
            case CONCATENATE -> (one, other) -> (one << number) | other;
            case EQUAL -> (one, other) -> one == other ? 1 : 0;
            case BELOW -> (one, other) -> one < other ? 1 : 0;
            case LESS -> (one, other) -> one << spare < other << spare ? 1 : 0;
            case QUOTIENT -> (one, other) -> other == 0 ? -1 : one / other;
            case REMAINDER -> (one, other) -> other == 0 ? one : one % other;
            default ->
                (one, other) -> part.shape
                        .evaluate(List.of(BigInteger.valueOf(one), BigInteger.valueOf(other)))
                        .longValue();
        };
    }
}
