package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import hvx.core.analysis.Bits;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;

/** Rounds floats to whole numbers, and takes their fractional parts, exactly, by integer operations on their bits. */
record FloatRounding(Builder ir, FloatFields format) {
    static boolean takes(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case FLOOR, CEIL, TRUNC, ROUND, RINT, NEARBYINT, ROUNDEVEN -> true;
            default -> false;
        };
    }

    /** From one on, adds to the bits below the point and clears them; a carry steps the exponent as it should. */
    Value round(Value x, Intrinsic mode) {
        Value magnitude = ir.and(x, format.magnitudeMask());
        Value wholeBits = ir.min(ir.max(exponent(magnitude), 0), format.fractionBits());
        Value below = ir.lshr(Numbers.of(x.type(), format.hiddenBit() - 1), wholeBits);
        Value zero = Numbers.of(x.type(), 0);
        Value raised =
                switch (mode) {
                    case FLOOR -> ir.add(x, ir.select(ir.compare(Comparison.SLT, x, 0), below, zero));
                    case CEIL -> ir.add(x, ir.select(ir.compare(Comparison.SLT, x, 0), zero, below));
                    case TRUNC -> x;
                    case ROUND -> ir.add(x, ir.lshr(ir.add(below, 1), 1));
                    default -> {
                        Value odd = ir.and(ir.lshr(x, ir.sub(format.fractionBits(), wholeBits)), 1);
                        yield ir.add(x, ir.and(ir.add(ir.lshr(below, 1), odd), below));
                    }
                };
        return ir.select(
                ir.compare(Comparison.SLT, magnitude, format.one()),
                belowOne(x, magnitude, mode),
                ir.and(raised, ir.not(below)));
    }

    private Value belowOne(Value x, Value magnitude, Intrinsic mode) {
        Value sign = ir.and(x, format.signBit());
        if (mode == Intrinsic.TRUNC) {
            return sign;
        }
        Value reachesOne =
                switch (mode) {
                    case FLOOR -> ir.compare(Comparison.UGT, x, format.signBit());
                    case CEIL -> ir.compare(Comparison.SGT, x, 0);
                    default -> ir.compare(Comparison.SGT, magnitude, format.half() - (mode == Intrinsic.ROUND ? 1 : 0));
                };
        return ir.select(reachesOne, ir.or(sign, format.one()), sign);
    }

    /** {@code x - floor(x)}. Its sign bit is clear, even for a NaN. */
    Value fraction(Value x, boolean isFinite) {
        int precision = format.fractionBits() + 1;
        Value magnitude = ir.and(x, format.magnitudeMask());
        Value significand = ir.or(ir.and(x, format.hiddenBit() - 1), format.hiddenBit());
        Value isNegative = ir.compare(Comparison.UGT, x, format.signBit());
        Value scale = ir.add(exponent(magnitude), 1);

        // From a half on, the fraction is a whole number of the units 2^-precision.
        Value signed = ir.select(isNegative, ir.sub(0, significand), significand);
        Value units = ir.and(ir.shl(signed, ir.min(ir.max(scale, 0), precision)), Bits.mask(precision));
        Value toNormal = ir.add(ir.leadingZeros(units), precision - format.bits());
        Value normal =
                ir.add(ir.shl(units, toNormal), ir.shl(ir.sub(format.bias() - 2, toNormal), format.fractionBits()));
        Value large = ir.select(ir.compare(Comparison.EQ, units, 0), 0, normal);

        // Those units are also the steps between the floats below one, to which 1 - |x| is rounded.
        Value complement =
                ir.sub(format.one(), shiftedToEven(significand, ir.min(ir.max(ir.sub(0, scale), 1), precision + 1)));
        Value result = ir.select(
                ir.compare(Comparison.SLT, magnitude, format.half()),
                ir.select(isNegative, complement, magnitude),
                large);
        return isFinite
                ? result
                : ir.select(ir.compare(Comparison.SGE, magnitude, format.infinity()), format.nan(), result);
    }

    private Value shiftedToEven(Value value, Value amount) {
        Value odd = ir.and(ir.lshr(value, amount), 1);
        return ir.lshr(ir.add(ir.lshr(ir.add(ir.add(value, -1), odd), ir.add(amount, -1)), 1), 1);
    }

    private Value exponent(Value magnitude) {
        return ir.add(ir.lshr(magnitude, format.fractionBits()), -format.bias());
    }
}
