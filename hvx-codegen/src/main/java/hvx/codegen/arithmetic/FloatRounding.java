package hvx.codegen.arithmetic;

import hvx.codegen.emit.FloatFormat;
import hvx.core.analysis.Bits;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import java.util.Optional;

/** Rounds floats to whole numbers, and takes their fractional parts, exactly, by integer operations on their bits. */
record FloatRounding(Builder g, FloatFormat format) {
    enum Mode {
        DOWN,
        UP,
        TOWARD_ZERO,
        NEAREST_AWAY,
        NEAREST_EVEN;

        /** The mode of an intrinsic such as {@code floor}. */
        static Optional<Mode> of(Intrinsic intrinsic) {
            return Optional.ofNullable(
                    switch (intrinsic) {
                        case FLOOR -> DOWN;
                        case CEIL -> UP;
                        case TRUNC -> TOWARD_ZERO;
                        case ROUND -> NEAREST_AWAY;
                        case RINT, NEARBYINT, ROUNDEVEN -> NEAREST_EVEN;
                        default -> null;
                    });
        }
    }

    /** From one on, adds to the bits below the point and clears them; a carry steps the exponent as it should. */
    Value round(Value x, Mode mode) {
        Value magnitude = g.and(x, format.magnitudeMask());
        Value wholeBits = g.min(g.max(exponent(magnitude), 0), format.fractionBits());
        Value below = g.lshr(Numbers.of(x.type(), format.hiddenBit() - 1), wholeBits);
        Value zero = Numbers.of(x.type(), 0);
        Value raised =
                switch (mode) {
                    case DOWN -> g.add(x, g.select(g.compare(Comparison.SLT, x, 0), below, zero));
                    case UP -> g.add(x, g.select(g.compare(Comparison.SLT, x, 0), zero, below));
                    case TOWARD_ZERO -> x;
                    case NEAREST_AWAY -> g.add(x, g.lshr(g.add(below, 1), 1));
                    case NEAREST_EVEN -> {
                        Value odd = g.and(g.lshr(x, g.sub(format.fractionBits(), wholeBits)), 1);
                        yield g.add(x, g.and(g.add(g.lshr(below, 1), odd), below));
                    }
                };
        return g.select(
                g.compare(Comparison.SLT, magnitude, format.one()),
                belowOne(x, magnitude, mode),
                g.and(raised, g.not(below)));
    }

    private Value belowOne(Value x, Value magnitude, Mode mode) {
        Value sign = g.and(x, format.signBit());
        if (mode == Mode.TOWARD_ZERO) {
            return sign;
        }
        Value reachesOne =
                switch (mode) {
                    case DOWN -> g.compare(Comparison.UGT, x, format.signBit());
                    case UP -> g.compare(Comparison.SGT, x, 0);
                    default ->
                        g.compare(Comparison.SGT, magnitude, format.half() - (mode == Mode.NEAREST_AWAY ? 1 : 0));
                };
        return g.select(reachesOne, g.or(sign, format.one()), sign);
    }

    /** {@code x - floor(x)}. Its sign bit is clear, even for a NaN. */
    Value fraction(Value x, boolean isFinite) {
        int precision = format.fractionBits() + 1;
        Value magnitude = g.and(x, format.magnitudeMask());
        Value significand = g.or(g.and(x, format.hiddenBit() - 1), format.hiddenBit());
        Value isNegative = g.compare(Comparison.UGT, x, format.signBit());
        Value scale = g.add(exponent(magnitude), 1);

        // From a half on, the fraction is a whole number of the units 2^-precision.
        Value signed = g.select(isNegative, g.sub(0, significand), significand);
        Value units = g.and(g.shl(signed, g.min(g.max(scale, 0), precision)), Bits.mask(precision));
        Value toNormal = g.add(g.leadingZeros(units), precision - format.bits());
        Value normal = g.add(g.shl(units, toNormal), g.shl(g.sub(format.bias() - 2, toNormal), format.fractionBits()));
        Value large = g.select(g.compare(Comparison.EQ, units, 0), 0, normal);

        // Those units are also the steps between the floats below one, to which 1 - |x| is rounded.
        Value complement =
                g.sub(format.one(), shiftedToEven(significand, g.min(g.max(g.sub(0, scale), 1), precision + 1)));
        Value result = g.select(
                g.compare(Comparison.SLT, magnitude, format.half()),
                g.select(isNegative, complement, magnitude),
                large);
        return isFinite
                ? result
                : g.select(g.compare(Comparison.SGE, magnitude, format.infinity()), format.nan(), result);
    }

    private Value shiftedToEven(Value value, Value amount) {
        Value odd = g.and(g.lshr(value, amount), 1);
        return g.lshr(g.add(g.lshr(g.add(g.add(value, -1), odd), g.add(amount, -1)), 1), 1);
    }

    private Value exponent(Value magnitude) {
        return g.add(g.lshr(magnitude, format.fractionBits()), -format.bias());
    }
}
