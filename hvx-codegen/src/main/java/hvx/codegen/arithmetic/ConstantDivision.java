package hvx.codegen.arithmetic;

import hvx.codegen.narrow.Resizer;
import hvx.core.analysis.Bits;
import hvx.core.analysis.Interval;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.math.BigInteger;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Divides every lane by one constant: by shifts, by a comparison, or by the cheapest multiply that is exact. */
final class ConstantDivision {
    /** The ways to multiply. They drop different numbers of the product's low bits. */
    private enum Product {
        WITHIN_LANE("a multiply within the lane"),
        SHORT_FRACTION("a multiply by a short fraction"),
        WORD_FRACTION("a multiply by a fraction"),
        HIGH_HALF("a multiply-high");

        final String description;

        Product(String description) {
            this.description = description;
        }
    }

    /** @param cost in the HVX units that it takes, of which a packet has four */
    private record Plan(Magic magic, Product product, int cost) {}

    private final Division division;
    private final Target target;
    private final Builder g;
    private final Value dividend;
    private final BigInteger divisor;
    private final Interval dividends;
    private final int bits;

    ConstantDivision(Division division, Target target) {
        this.division = division;
        this.target = target;
        this.g = Builder.before(division.instruction());
        this.dividend = division.instruction().operand(0);
        // Division by zero is undefined, so any divisor will do for it.
        this.divisor = division.divisors().min().abs().max(BigInteger.ONE);
        this.dividends = division.dividends().either(Interval.of(0, 0));
        this.bits = division.bits();
    }

    /** Empty where the lanes are too wide to multiply. */
    Optional<Division.Lowered> lower(Resizer resizer) {
        BigInteger greatest = dividends.magnitude().max();
        if (greatest.compareTo(divisor) < 0) {
            return lowered(Numbers.of(dividend.type(), 0), dividend, "the dividend is always the smaller");
        } else if (divisor.bitCount() == 1) {
            return byPowerOfTwo(divisor.bitLength() - 1);
        } else if (!mayBeNegative() && greatest.compareTo(divisor.shiftLeft(1)) < 0) {
            Value isBelow = g.compare(Comparison.ULT, dividend, divisor.longValue());
            return lowered(
                    g.select(isBelow, 0, Numbers.of(dividend.type(), 1)),
                    g.select(isBelow, dividend, g.add(dividend, -divisor.longValue())),
                    "one comparison");
        }
        return bits > Integer.SIZE
                ? Optional.empty()
                : byMultiplying(resizer.resize(g, dividend, bits, division.signed()));
    }

    private boolean mayBeNegative() {
        return dividends.min().signum() < 0;
    }

    private Optional<Division.Lowered> lowered(Value quotient, Value remainder, String method) {
        boolean negates = division.divisors().min().signum() < 0;
        return Optional.of(
                new Division.Lowered(new Division.Results(negates ? g.sub(0, quotient) : quotient, remainder), method));
    }

    private Optional<Division.Lowered> byPowerOfTwo(int shift) {
        long low = Bits.mask(shift);
        if (!mayBeNegative() || shift == 0 || division.instruction().has(Flag.EXACT)) {
            return lowered(g.shiftRight(dividend, shift, mayBeNegative()), g.and(dividend, low), "shifts");
        }
        Value biased = g.select(g.compare(Comparison.SLT, dividend, 0), g.add(dividend, low), dividend);
        return lowered(g.shiftRight(biased, shift, true), g.sub(dividend, g.and(biased, ~low)), "shifts");
    }

    private Optional<Division.Lowered> byMultiplying(Value x) {
        Plan plan = Magic.candidates(
                        divisor.longValue(),
                        dividends.min().longValue(),
                        dividends.max().longValue(),
                        bits)
                .collect(magic -> plan(magic, x))
                .minBy(Plan::cost);
        Magic magic = plan.magic();
        Value input = g.lshr(x, magic.preShift());
        if (magic.increments()) {
            boolean wraps = dividends.max().longValue() >> magic.preShift() == Bits.mask(bits);
            input = wraps ? g.call(Intrinsic.UADD_SAT, input, Numbers.of(x.type(), 1)) : g.add(input, 1);
        }
        Value quotient = scaled(input, plan);
        if (mayBeNegative()) {
            quotient = bits == Byte.SIZE
                    ? g.select(g.compare(Comparison.SLT, x, 0), g.add(quotient, 1), quotient)
                    : g.sub(quotient, g.sign(x));
        }
        Value remainder = g.add(x, g.mul(quotient, -divisor.longValue()));
        int width = Shapes.bits(dividend);
        return lowered(
                g.resize(quotient, width, mayBeNegative()),
                g.resize(remainder, width, mayBeNegative()),
                plan.product().description + " in " + bits + "-bit lanes");
    }

    /** What the multiply sees. */
    private Interval inputs(Magic magic) {
        long greatest = (dividends.max().longValue() >> magic.preShift()) + (magic.increments() ? 1 : 0);
        return Interval.of(dividends.min().longValue(), Math.min(greatest, Bits.mask(bits)));
    }

    private Plan plan(Magic magic, Value x) {
        long factor = magic.factor();
        boolean fitsSigned = inputs(magic).isWithin(Interval.signed(bits));
        Interval products = inputs(magic).times(Interval.of(factor, factor));
        boolean staysInLane = bits > Byte.SIZE
                && products.isWithin(mayBeNegative() ? Interval.signed(bits) : Interval.unsigned(bits));
        MutableList<Plan> plans = Lists.mutable.empty();
        if (staysInLane) {
            plans.add(
                    plan(magic, Product.WITHIN_LANE, factor <= Byte.MAX_VALUE ? 1 : factor <= Short.MAX_VALUE ? 2 : 3));
        }
        if (fitsSigned && usesRegisters(x) && factor < 1L << dropped(Product.SHORT_FRACTION)) {
            plans.add(plan(magic, Product.SHORT_FRACTION, bits / Short.SIZE));
        }
        if (fitsSigned && bits == Integer.SIZE && factor <= Integer.MAX_VALUE) {
            plans.add(plan(magic, Product.WORD_FRACTION, 4));
        }
        int fixes = (fitsSigned ? 0 : 2) + (factor > Integer.MAX_VALUE ? 1 : 0);
        plans.add(plan(magic, Product.HIGH_HALF, bits == Integer.SIZE ? 4 + fixes : 3));
        return plans.minBy(Plan::cost);
    }

    private Plan plan(Magic magic, Product product, int cost) {
        int shifts = (magic.preShift() > 0 ? 1 : 0) + (magic.shift() > dropped(product) ? 1 : 0);
        return new Plan(magic.withShiftFrom(dropped(product)), product, cost + shifts + (magic.increments() ? 1 : 0));
    }

    private int dropped(Product product) {
        return switch (product) {
            case WITHIN_LANE -> 0;
            case SHORT_FRACTION -> bits == Short.SIZE ? Short.SIZE - 1 : Short.SIZE;
            case WORD_FRACTION -> Integer.SIZE - 1;
            case HIGH_HALF -> bits;
        };
    }

    /** Longer vectors of halves are mostly widened bytes, which stay generic so that they may stay even and odd. */
    private boolean usesRegisters(Value x) {
        return bits == Integer.SIZE || (bits == Short.SIZE && Shapes.fitsRegister(x, target));
    }

    private Value scaled(Value x, Plan plan) {
        Magic magic = plan.magic();
        long factor = magic.factor();
        boolean signed = mayBeNegative();
        if (plan.product() == Product.HIGH_HALF && !usesRegisters(x)) {
            int first = bits == Byte.SIZE ? magic.shift() : bits;
            Value high = g.shiftRight(g.mul(g.resize(x, 2 * bits, signed), factor), first, signed);
            return g.shiftRight(g.resize(high, bits, signed), magic.shift() - first, signed);
        }
        LaneOps ops = LaneOps.of(g, target, bits);
        Value product =
                switch (plan.product()) {
                    case WITHIN_LANE -> g.mul(x, factor);
                    case SHORT_FRACTION -> ops.map(x, each -> byShortFraction(ops, each, factor));
                    case WORD_FRACTION -> ops.map(x, each -> ops.mulFractions(each, ops.splat(factor)));
                    case HIGH_HALF -> ops.map(x, each -> highHalf(ops, each, magic));
                };
        return g.shiftRight(product, magic.shift() - dropped(plan.product()), signed);
    }

    private Value byShortFraction(LaneOps ops, Value register, long factor) {
        return bits == Short.SIZE
                ? ops.hvx().op(HexagonOp.V6_vmpyhss, register, ops.hvx().repeated(bits, Constant.i32(factor)))
                : ops.hvx().op(HexagonOp.V6_vmpyewuh, register, ops.splat(factor));
    }

    private Value highHalf(LaneOps ops, Value register, Magic magic) {
        Value factor = ops.splat(magic.factor());
        if (bits == Short.SIZE) {
            return mayBeNegative()
                    ? ops.highHalves(ops.hvx().op(HexagonOp.V6_vmpyhus, register, factor))
                    : ops.mulHighUnsigned(register, factor);
        }
        // The multiply reads both as signed, which takes the other off the high half for each sign bit.
        Value high = ops.mulHighSigned(register, factor);
        high = magic.factor() > Integer.MAX_VALUE ? ops.add(high, register) : high;
        return inputs(magic).isWithin(Interval.signed(bits))
                ? high
                : ops.addWhere(ops.isGreater(ops.splat(0), register), high, factor);
    }
}
