package hvx.prove.term;

import hvx.core.ir.Numbers;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** All that tells one formula from another. */
record FormulaShape(FormulaKind kind, int width, List<BitVector> operands, List<BigInteger> numbers, String name) {
    /** The same operation on other operands, simplified. */
    BitVector apply(Formulas all, List<BitVector> others) {
        BitVector first = others.get(0);
        BitVector last = others.get(others.size() - 1);
        return switch (kind) {
            case CONSTANT, VARIABLE, BYTE -> all.intern(new FormulaShape(kind, width, others, numbers, name));
            case FUNCTION -> all.function(name, width, others);
            case TABLE -> all.table(width, numbers, first);
            case SUM -> {
                LinearForm sum = LinearForm.of(all.constant(width, numbers.get(others.size())));
                IntStream.range(0, others.size()).forEach(index -> sum.add(others.get(index), numbers.get(index)));
                yield sum.formula();
            }
            case PRODUCT -> first.times(last);
            case AND, OR, XOR -> ArithmeticRules.bitwise(kind, first, last);
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_SIGNED -> ArithmeticRules.shift(kind, first, last);
            case QUOTIENT, REMAINDER -> ArithmeticRules.divide(kind, first, last);
            case EXTRACT -> first.bits(numbers.get(0).intValue(), width);
            case ZERO_EXTEND, SIGN_EXTEND -> first.resized(width, kind == FormulaKind.SIGN_EXTEND);
            case CONCATENATE -> first.above(last);
            case CHOICE -> first.choose(others.get(1), last);
            case EQUAL -> first.equalTo(last);
            case BELOW, LESS -> first.less(last, kind == FormulaKind.LESS);
        };
    }

    /** Its value, given those of its operands. It must be no unknown. */
    BigInteger evaluate(List<BigInteger> values) {
        BigInteger first = values.isEmpty() ? numbers.get(0) : values.get(0);
        BigInteger last = values.isEmpty() ? first : values.get(values.size() - 1);
        int from = operands.isEmpty() ? width : operands.get(0).width();
        int distance = last.min(BigInteger.valueOf(width)).intValue();
        BigInteger exact =
                switch (kind) {
                    case CONSTANT, ZERO_EXTEND -> first;
                    case VARIABLE, FUNCTION, BYTE -> throw new IllegalStateException(name + " is unknown");
                    case TABLE ->
                        first.compareTo(BigInteger.valueOf(numbers.size())) < 0
                                ? numbers.get(first.intValue())
                                : BigInteger.ZERO;
                    case SUM ->
                        IntStream.range(0, values.size())
                                .mapToObj(index -> values.get(index).multiply(numbers.get(index)))
                                .reduce(numbers.get(values.size()), BigInteger::add);
                    case PRODUCT -> first.multiply(last);
                    case AND -> first.and(last);
                    case OR -> first.or(last);
                    case XOR -> first.xor(last);
                    case SHIFT_LEFT -> first.shiftLeft(distance);
                    case SHIFT_RIGHT -> first.shiftRight(distance);
                    case SHIFT_RIGHT_SIGNED -> Numbers.signed(first, width).shiftRight(distance);
                    case QUOTIENT -> last.signum() == 0 ? Numbers.ones(width) : first.divide(last);
                    case REMAINDER -> last.signum() == 0 ? first : first.mod(last);
                    case EXTRACT -> first.shiftRight(numbers.get(0).intValue());
                    case SIGN_EXTEND -> Numbers.signed(first, from);
                    case CONCATENATE -> first.shiftLeft(width - from).or(last);
                    case CHOICE -> first.signum() != 0 ? values.get(1) : last;
                    case EQUAL -> truth(first.equals(last));
                    case BELOW -> truth(first.compareTo(last) < 0);
                    case LESS -> truth(Numbers.signed(first, from).compareTo(Numbers.signed(last, from)) < 0);
                };
        return exact.and(Numbers.ones(width));
    }

    private static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }

    int outline(boolean hasData) {
        if (!hasData || kind == FormulaKind.BYTE) {
            return kind == FormulaKind.CONSTANT ? numbers.hashCode() : 31 * width + (hasData ? name.hashCode() : 0);
        }
        return Objects.hash(
                kind.name(),
                width,
                numbers,
                name,
                operands.stream().map(each -> each.outline).toList());
    }

    /** Whether the other is the same operation, on whatever operands. */
    boolean isLike(FormulaShape other) {
        return kind == other.kind
                && width == other.width
                && numbers.equals(other.numbers)
                && name.equals(other.name)
                && operands.stream()
                        .map(BitVector::width)
                        .toList()
                        .equals(other.operands.stream().map(BitVector::width).toList());
    }

    /** Holds its unsigned value, whatever the unknowns are. */
    Interval range() {
        Interval any = new Interval(BigInteger.ZERO, Numbers.ones(width));
        Interval first = operands.isEmpty() ? any : operands.get(0).range;
        Interval last = operands.isEmpty() ? any : operands.get(operands.size() - 1).range;
        return switch (kind) {
            case CONSTANT -> new Interval(numbers.get(0), numbers.get(0));
            case ZERO_EXTEND -> first;
            case CHOICE -> operands.get(1).range.union(last);
            case AND -> new Interval(BigInteger.ZERO, first.max().min(last.max()));
            case OR, XOR ->
                new Interval(
                        BigInteger.ZERO,
                        Numbers.ones(first.max().max(last.max()).bitLength()));
            case SHIFT_RIGHT -> new Interval(BigInteger.ZERO, first.max());
            case TABLE -> new Interval(BigInteger.ZERO, Collections.max(numbers));
            case EXTRACT ->
                wrapped(
                                first.min().shiftRight(numbers.get(0).intValue()),
                                first.max().shiftRight(numbers.get(0).intValue()))
                        .orElse(any);
            case SUM -> wrapped(extreme(-1), extreme(1)).orElse(any);
            default -> any;
        };
    }

    /** The least or the greatest that a sum would be if it did not wrap, with its factors read as signed. */
    BigInteger extreme(int direction) {
        BigInteger total = numbers.get(operands.size());
        for (int index = 0; index < operands.size(); index++) {
            BigInteger factor = Numbers.signed(numbers.get(index), width);
            Interval range = operands.get(index).range;
            total = total.add(factor.multiply(factor.signum() == direction ? range.max() : range.min()));
        }
        return total;
    }

    /** The low bits of all the numbers between two, if those do not wrap in between. */
    private Optional<Interval> wrapped(BigInteger least, BigInteger most) {
        return least.shiftRight(width).equals(most.shiftRight(width))
                ? Optional.of(new Interval(least.and(Numbers.ones(width)), most.and(Numbers.ones(width))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return switch (kind) {
            case CONSTANT -> Numbers.signed(numbers.get(0), width).toString();
            case VARIABLE -> name;
            default ->
                (name.isEmpty() ? kind + "." + width : name)
                        + (numbers.isEmpty() || kind == FormulaKind.TABLE
                                ? ""
                                : numbers.stream()
                                        .map(each -> Numbers.signed(each, Math.max(width, 8)))
                                        .toList())
                        + operands;
        };
    }
}
