package hvx.prove.term;

import static hvx.core.ir.Shapes.listOf;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Grows formulas that share their parts. Beside each it computes what it is worth at a few points, without simplifying. */
final class RandomFormulas {
    static final int POINTS = 6;

    /** A formula, and its unsigned value at each point. */
    record Sample(BitVector formula, List<BigInteger> values) {
        BigInteger at(int point) {
            return values.get(point);
        }

        BigInteger signedAt(int point) {
            return Numbers.signed(at(point), formula.width());
        }
    }

    private static final List<List<Integer>> WIDTHS =
            List.of(List.of(1, 2, 3, 4), List.of(1, 4, 7, 8), List.of(1, 8, 16, 32), List.of(1, 7, 32, 33, 64));

    final Limits limits = new Limits(Duration.ofHours(1), 2048);
    final Formulas all = new Formulas(limits);
    final MutableList<Sample> samples = Lists.mutable.empty();
    final MutableList<Sample> variables = Lists.mutable.empty();
    private final Map<List<Object>, BigInteger> unknowns = new HashMap<>();
    private final Random random;
    private final List<Integer> widths;

    /** Half of the seeds keep to what addresses are made of. */
    RandomFormulas(int seed, int count) {
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
        this.widths = WIDTHS.get(seed / 2 % WIDTHS.size());
        for (int number = 0; number < 4; number++) {
            BitVector variable = all.variable("v" + number, width());
            variables.add(made(variable, point -> unknown(point, variable.name(), variable.width(), List.of())));
        }
        while (samples.size() < count) {
            if (seed % 2 == 0 || random.nextBoolean()) {
                addLinear();
            } else {
                addOther();
            }
        }
    }

    Valuation valuation(int point) {
        return new Valuation((part, operands) -> unknown(point, part.name(), part.width(), operands));
    }

    Valuation valuationWith(int point, BitVector variable, BigInteger value) {
        return new Valuation((part, operands) ->
                part.equals(variable) ? value : unknown(point, part.name(), part.width(), operands));
    }

    /** An earlier formula, cut or extended to the width, or a constant. */
    Sample operand(int width) {
        if (random.nextInt(5) == 0) {
            return constant(width, EdgeValues.draw(random, width));
        }
        Sample any = samples.get(samples.size()
                - 1
                - random.nextInt(random.nextBoolean() ? samples.size() : Math.min(5, samples.size())));
        any = any.formula.isConstant() ? variables.get(random.nextInt(variables.size())) : any;
        boolean isSigned = random.nextInt(3) == 0;
        return any.formula.width() == width
                ? any
                : made(any.formula.resized(width, isSigned), isSigned ? any::signedAt : any::at);
    }

    private void addLinear() {
        int width = width();
        Sample a = operand(width);
        Sample b = operand(width);
        Sample distance = constant(width, BigInteger.valueOf(random.nextInt(width + 2)));
        Sample factor = constant(width, EdgeValues.draw(random, width));
        int from = random.nextInt(width);
        switch (random.nextInt(14)) {
            case 0, 1 -> binary(a, b, BitVector::plus, BigInteger::add);
            case 2, 3 -> binary(a, b, BitVector::minus, BigInteger::subtract);
            case 4 -> binary(a, factor, BitVector::times, BigInteger::multiply);
            case 5 -> binary(a, factor, BitVector::and, BigInteger::and);
            case 6 -> unary(a, BitVector::not, BigInteger::not);
            case 7 -> shift(a, distance);
            case 8 ->
                made(a.formula.bits(from, 1 + random.nextInt(width - from)), point -> a.at(point)
                        .shiftRight(from));
            case 9 ->
                made(a.formula.equalTo(b.formula), point -> truth(a.at(point).equals(b.at(point))));
            case 10 ->
                made(a.formula.below(b.formula), point -> truth(a.at(point).compareTo(b.at(point)) < 0));
            case 11 ->
                made(
                        a.formula.less(b.formula, true),
                        point -> truth(a.signedAt(point).compareTo(b.signedAt(point)) < 0));
            case 12 -> divide(a, factor);
            default -> choose(a, b);
        }
    }

    private void addOther() {
        int width = width();
        Sample a = operand(width);
        Sample b = operand(width);
        switch (random.nextInt(11)) {
            case 0 -> binary(a, b, BitVector::times, BigInteger::multiply);
            case 1 -> binary(a, b, BitVector::and, BigInteger::and);
            case 2 -> binary(a, b, BitVector::or, BigInteger::or);
            case 3 -> binary(a, b, BitVector::xor, BigInteger::xor);
            case 4 -> shift(a, b);
            case 5 -> divide(a, b);
            case 6 -> concatenate(a, operand(width()));
            case 7 -> rejoin(a);
            case 8 -> table(a);
            case 9 -> choose(dataByte(), dataByte());
            default -> {
                String name = (random.nextBoolean() ? Formulas.COMMUTING : "") + "f" + width;
                made(
                        all.function(name, width, List.of(a.formula, b.formula)),
                        point -> unknown(point, name, width, List.of(a.at(point), b.at(point))));
            }
        }
    }

    private void shift(Sample a, Sample b) {
        IntFunction<Integer> distance =
                point -> b.at(point).min(BigInteger.valueOf(200)).intValue();
        switch (random.nextInt(3)) {
            case 0 -> made(a.formula.shiftLeft(b.formula), point -> a.at(point).shiftLeft(distance.apply(point)));
            case 1 ->
                made(a.formula.shiftRight(b.formula, false), point -> a.at(point)
                        .shiftRight(distance.apply(point)));
            default ->
                made(a.formula.shiftRight(b.formula, true), point -> a.signedAt(point)
                        .shiftRight(distance.apply(point)));
        }
    }

    private void divide(Sample a, Sample b) {
        binary(a, b, BitVector::over, (x, y) -> y.signum() == 0 ? BigInteger.ONE.negate() : x.divide(y));
        binary(a, b, BitVector::modulo, (x, y) -> y.signum() == 0 ? x : x.mod(y));
    }

    private void choose(Sample a, Sample b) {
        Sample condition = operand(1);
        made(
                condition.formula.choose(a.formula, b.formula),
                point -> (condition.at(point).signum() != 0 ? a : b).at(point));
    }

    private void concatenate(Sample high, Sample low) {
        made(
                high.formula.above(low.formula),
                point -> high.at(point).shiftLeft(low.formula.width()).or(low.at(point)));
    }

    /** Two fields of one number, which may be neighbours. */
    private void rejoin(Sample whole) {
        int from = random.nextInt(whole.formula.width());
        int count = 1 + random.nextInt(whole.formula.width() - from);
        int next = Math.min(from + count + random.nextInt(2), whole.formula.width() - 1);
        concatenate(
                made(whole.formula.bits(next, whole.formula.width() - next), point -> whole.at(point)
                        .shiftRight(next)),
                made(whole.formula.bits(from, count), point -> whole.at(point).shiftRight(from)));
    }

    private void table(Sample index) {
        int width = width();
        BigInteger step = EdgeValues.draw(random, width);
        boolean isEven = random.nextBoolean();
        List<BigInteger> entries = listOf(
                1 + random.nextInt(20),
                at -> isEven
                        ? step.multiply(BigInteger.valueOf(at + 3)).and(Numbers.ones(width))
                        : EdgeValues.draw(random, width));
        made(
                all.table(width, entries, index.formula),
                point -> index.at(point).compareTo(BigInteger.valueOf(entries.size())) < 0
                        ? entries.get(index.at(point).intValue())
                        : BigInteger.ZERO);
    }

    private Sample dataByte() {
        Sample address = operand(widths.get(3));
        Sample time = operand(widths.get(1));
        Sample isFinal = operand(1);
        return made(
                all.byteOf("data", address.formula, time.formula, isFinal.formula),
                point -> unknown(
                        point, "data", Byte.SIZE, List.of(address.at(point), time.at(point), isFinal.at(point))));
    }

    private void unary(Sample a, UnaryOperator<BitVector> make, UnaryOperator<BigInteger> compute) {
        made(make.apply(a.formula), point -> compute.apply(a.at(point)));
    }

    private void binary(Sample a, Sample b, BinaryOperator<BitVector> make, BinaryOperator<BigInteger> compute) {
        made(make.apply(a.formula, b.formula), point -> compute.apply(a.at(point), b.at(point)));
    }

    private Sample constant(int width, BigInteger value) {
        return new Sample(all.constant(width, value), listOf(POINTS, point -> value.and(Numbers.ones(width))));
    }

    private Sample made(BitVector formula, IntFunction<BigInteger> value) {
        samples.add(
                new Sample(formula, listOf(POINTS, point -> value.apply(point).and(Numbers.ones(formula.width())))));
        return samples.getLast();
    }

    private BigInteger unknown(int point, String name, int width, List<BigInteger> operands) {
        List<BigInteger> ordered =
                name.startsWith(Formulas.COMMUTING) ? operands.stream().sorted().toList() : operands;
        return unknowns.computeIfAbsent(List.of(point, name, ordered), absent -> EdgeValues.draw(random, width));
    }

    private int width() {
        return widths.get(random.nextInt(widths.size()));
    }

    private static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }
}
