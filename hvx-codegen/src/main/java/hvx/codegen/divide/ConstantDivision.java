package hvx.codegen.divide;

import hvx.codegen.emit.LaneOps;
import hvx.codegen.narrow.Resizer;
import hvx.core.analysis.Bits;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import java.math.BigInteger;
import java.util.Optional;

/** Divides a scalar, or every lane, by one constant: by shifts, by a comparison, or by the cheapest exact multiply. */
final class ConstantDivision {
    private record Plan(MagicNumber magic, Multiplies.Multiply multiply) {
        int cost() {
            int shifts = (magic.preShift() > 0 ? 1 : 0) + (magic.shift() > multiply.dropped() ? 1 : 0);
            return multiply.cost() + shifts + (magic.increments() ? 1 : 0);
        }
    }

    private final Division division;
    private final Target target;
    private final Builder ir;
    private final Value dividend;
    private final BigInteger divisor;
    private final Interval dividends;
    private final int bits;

    ConstantDivision(Division division, Target target) {
        this.division = division;
        this.target = target;
        this.ir = Builder.before(division.instruction());
        this.dividend = division.instruction().operand(0);
        // Division by zero is undefined, so any divisor will do for it.
        this.divisor = division.divisors().min().abs().max(BigInteger.ONE);
        this.dividends = division.dividends().union(Interval.of(0, 0));
        this.bits = division.bits();
    }

    /** Empty where the lanes are too wide to multiply. */
    Optional<Division.Lowered> lower(Resizer resizer) {
        return withoutMultiplying().or(() -> multiplies()
                .map(multiplies -> byMultiplying(resizer.resize(ir, dividend, bits, division.signed()), multiplies)));
    }

    private Optional<Multiplies> multiplies() {
        if (!Shapes.isVector(dividend)) {
            return Optional.of(new ScalarMultiplies(ir, bits));
        }
        // Longer vectors of halves are mostly widened bytes, which stay generic so that they may stay even and odd.
        boolean usesRegisters = bits == Integer.SIZE
                || (bits == Short.SIZE && Shapes.lanes(dividend) * Short.BYTES <= target.vectorBytes());
        return bits > Integer.SIZE
                ? Optional.empty()
                : Optional.of(new VectorMultiplies(ir, LaneOps.of(ir, target, bits), usesRegisters));
    }

    private Optional<Division.Lowered> withoutMultiplying() {
        BigInteger greatest = dividends.magnitude().max();
        if (greatest.compareTo(divisor) < 0) {
            return Optional.of(lowered(Numbers.of(dividend.type(), 0), dividend, "the dividend is always the smaller"));
        } else if (divisor.bitCount() == 1) {
            return Optional.of(byPowerOfTwo(divisor.bitLength() - 1));
        } else if (!mayBeNegative() && greatest.compareTo(divisor.shiftLeft(1)) < 0) {
            Value isBelow = ir.compare(Comparison.ULT, dividend, divisor.longValue());
            return Optional.of(lowered(
                    ir.select(isBelow, 0, Numbers.of(dividend.type(), 1)),
                    ir.select(isBelow, dividend, ir.add(dividend, -divisor.longValue())),
                    "one comparison"));
        }
        return Optional.empty();
    }

    private boolean mayBeNegative() {
        return dividends.min().signum() < 0;
    }

    private Division.Lowered lowered(Value quotient, Value remainder, String method) {
        boolean negates = division.divisors().min().signum() < 0;
        return new Division.Lowered(new Division.Results(negates ? ir.sub(0, quotient) : quotient, remainder), method);
    }

    private Division.Lowered byPowerOfTwo(int shift) {
        long low = Bits.mask(shift);
        if (!mayBeNegative() || shift == 0 || division.instruction().has(Flag.EXACT)) {
            return lowered(ir.shiftRight(dividend, shift, mayBeNegative()), ir.and(dividend, low), "shifts");
        }
        // HVX adds where a predicate holds in one step, and the scalar unit adds a shifted register in one.
        Value biased = Shapes.isVector(dividend)
                ? ir.select(ir.compare(Comparison.SLT, dividend, 0), ir.add(dividend, low), dividend)
                : ir.add(dividend, ir.lshr(ir.sign(dividend), Shapes.bits(dividend) - shift));
        return lowered(ir.shiftRight(biased, shift, true), ir.sub(dividend, ir.and(biased, ~low)), "shifts");
    }

    private Division.Lowered byMultiplying(Value x, Multiplies multiplies) {
        Plan plan = MagicNumber.candidates(divisor, dividends, bits)
                .flatCollect(magic -> multiplies
                        .options(magic, new Interval(dividends.min(), magic.input(dividends.max(), bits)))
                        .collect(multiply -> new Plan(magic, multiply)))
                .minBy(Plan::cost);
        int dropped = plan.multiply().dropped();
        MagicNumber magic = plan.magic().withShiftFrom(dropped);
        Value input = ir.lshr(x, magic.preShift());
        if (magic.increments()) {
            boolean wraps = dividends.max().shiftRight(magic.preShift()).equals(Numbers.ones(bits));
            input = wraps ? multiplies.saturatedIncrement(input) : ir.add(input, 1);
        }
        Value product =
                plan.multiply().emission().multiply(input, magic.factor().longValue());
        Value quotient = ir.shiftRight(product, magic.shift() - dropped, mayBeNegative());
        if (mayBeNegative()) {
            quotient = bits == Byte.SIZE
                    ? ir.select(ir.compare(Comparison.SLT, x, 0), ir.add(quotient, 1), quotient)
                    : ir.sub(quotient, ir.sign(x));
        }
        Value remainder = multiplies.remainder(x, quotient, divisor.longValue());
        int width = Shapes.bits(dividend);
        return lowered(
                ir.resize(quotient, width, mayBeNegative()),
                ir.resize(remainder, width, mayBeNegative()),
                plan.multiply().description() + " in " + bits + "-bit lanes");
    }
}
