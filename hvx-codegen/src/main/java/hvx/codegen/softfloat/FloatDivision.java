package hvx.codegen.softfloat;

import hvx.codegen.emit.Estimates;
import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * Divides floats with integer instructions. The quotient of the significands is a(r)(1 + e + e^2), where r estimates
 * 1/b and e = 1 - br; that is right to 26 bits. The sign of the remainder then settles the rounding.
 */
record FloatDivision(LaneOps words, FloatFields format, FastMath fastMath) {
    /** A denominator, with the estimate of its reciprocal and the correction that it needs. */
    record Denominator(UnpackedFloats parts, Value reciprocal, Value correction) {
        static Denominator of(LaneOps words, UnpackedFloats parts) {
            Value reciprocal = Estimates.reciprocal(words, parts.significand(), true);
            // The product is nearly 2^30, which this shift drops.
            Value error = words.sub(0, words.shl(words.mulByHighHalf(parts.significand(), reciprocal), 12));
            Value square = words.withLanesOf(Short.SIZE).mulFractions(error, error);
            return new Denominator(parts, reciprocal, words.hvx().op(HexagonOp.V6_vasrw_acc, error, square, 11));
        }
    }

    Value divide(UnpackedFloats a, Denominator denominator) {
        UnpackedFloats b = denominator.parts();
        Value isBelowOne = words.isGreater(b.significand(), a.significand());
        Value numerator = words.mux(isBelowOne, a.significand(), words.lshr(a.significand(), 1));
        Value exponent = words.addWhere(
                isBelowOne, words.add(words.sub(a.exponent(), b.exponent()), format.bias() - 1), words.splat(-1));
        Value estimate = UnpackedFloats.corrected(
                words, words.mulByHighHalf(numerator, denominator.reciprocal()), denominator.correction());
        Value significand = fastMath.mayApproximate()
                ? roundedHalfUp(estimate, shift(exponent, UnpackedFloats.POINT - format.fractionBits()))
                : roundedExactly(estimate, numerator, b.significand(), shift(exponent, 2));
        Value magnitude = UnpackedFloats.pack(words, format, significand, words.max(exponent, 0));
        return words.or(
                withSpecials(magnitude, exponent, a, b), words.and(words.xor(a.word(), b.word()), format.signBit()));
    }

    /** How many bits to round off: more for a subnormal result. */
    private Value shift(Value exponent, int normally) {
        return words.sub(normally, words.max(words.min(exponent, 0), normally - (Integer.SIZE - 1)));
    }

    private Value roundedHalfUp(Value value, Value shift) {
        return words.halfRoundedUp(words.lshr(value, words.add(shift, -1)));
    }

    private Value roundedExactly(Value estimate, Value numerator, Value denominator, Value shift) {
        Value guarded = UnpackedFloats.withGuardBit(words, format, estimate);
        Value remainder =
                words.sub(words.shl(numerator, format.fractionBits() + 2), words.mulLow(guarded, denominator));
        Value exact = UnpackedFloats.withStickyBit(words, guarded, remainder);
        // A tie, which only a subnormal can be, goes down from an even number.
        return roundedHalfUp(words.add(words.add(exact, -1), words.and(words.lshr(exact, shift), 1)), shift);
    }

    private Value withSpecials(Value magnitude, Value exponent, UnpackedFloats a, UnpackedFloats b) {
        Value isZero = words.isEqual(a.magnitude(), 0);
        if (fastMath.noNans() && fastMath.noInfinities()) {
            return words.mux(isZero, words.splat(0), magnitude);
        }
        isZero = words.orIsEqual(isZero, b.magnitude(), format.infinity());
        Value overflows = words.isGreater(exponent, words.splat(2L * format.bias() - 1));
        Value isInfinite =
                words.orIsEqual(words.orIsEqual(overflows, a.magnitude(), format.infinity()), b.magnitude(), 0);
        Value number =
                words.mux(isZero, words.splat(0), words.mux(isInfinite, words.splat(format.infinity()), magnitude));
        if (fastMath.noNans()) {
            return number;
        }
        Value greater = words.max(a.magnitude(), b.magnitude());
        Value isNan = words.orIsGreater(words.hvx().and(isZero, isInfinite), greater, format.infinity());
        return words.mux(isNan, words.splat(format.nan()), number);
    }
}
