package hvx.codegen.softfloat;

import hvx.codegen.emit.Estimates;
import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * Takes square roots, and their reciprocals, with integer instructions. With y an estimate of 1/sqrt(m) and e = 1 -
 * my^2, the factor 1 + e/2 + 3e^2/8 makes both y and my right to 26 bits. No root is subnormal or overflows.
 */
record FloatRoots(LaneOps words, FloatFields format, FastMath fastMath) {
    private static final int THREE_QUARTERS = 0x6000;

    /** The float is {@code significand * 4^exponent}, with a significand from one to four. */
    private record Reduced(Value significand, Value exponent, Value reciprocalRoot, Value root, Value correction) {}

    Value root(UnpackedFloats x) {
        Reduced reduced = reduce(x);
        Value estimate = UnpackedFloats.corrected(words, reduced.root(), reduced.correction());
        Value significand = fastMath.mayApproximate()
                ? rounded(estimate, UnpackedFloats.POINT - format.fractionBits())
                : roundedExactly(estimate, reduced.significand());
        Value number =
                UnpackedFloats.pack(words, format, significand, words.add(reduced.exponent(), format.bias() - 1));
        Value isOwnRoot = words.isEqual(x.magnitude(), 0);
        if (!fastMath.noInfinities()) {
            isOwnRoot = words.orIsEqual(isOwnRoot, x.word(), format.infinity());
        }
        return words.mux(isOwnRoot, x.word(), withNans(number, x));
    }

    /** Always an approximation. */
    Value reciprocalRoot(UnpackedFloats x) {
        Reduced reduced = reduce(x);
        Value twice = words.lshr(words.and(reduced.reciprocalRoot(), -1L << Short.SIZE), 1);
        Value significand = rounded(
                UnpackedFloats.corrected(words, twice, reduced.correction()),
                UnpackedFloats.POINT - format.fractionBits());
        Value number = withNans(
                UnpackedFloats.pack(words, format, significand, words.sub(format.bias() - 2, reduced.exponent())), x);
        if (fastMath.noInfinities()) {
            return number;
        }
        Value isExtreme = words.orIsEqual(words.isEqual(x.magnitude(), 0), x.word(), format.infinity());
        return words.mux(isExtreme, words.xor(x.word(), words.splat(format.infinity())), number);
    }

    private Reduced reduce(UnpackedFloats x) {
        Value exponent = words.add(x.exponent(), UnpackedFloats.offset(format) - format.bias());
        Value isEven = words.isEqual(words.and(exponent, 1), 0);
        Value significand = words.mux(isEven, words.lshr(x.significand(), 1), x.significand());
        Value y = Estimates.reciprocalRoot(words, significand);
        Value root = words.mulByHighHalf(significand, y);
        // The product is nearly 2^29, which this shift drops.
        Value halfError = words.sub(0, words.shl(words.mulByHighHalf(root, y), 12));
        LaneOps halves = words.withLanesOf(Short.SIZE);
        Value square = halves.mulFractions(halves.mulFractions(halfError, halves.splat(THREE_QUARTERS)), halfError);
        Value correction = words.hvx().op(HexagonOp.V6_vasrw_acc, halfError, square, 10);
        return new Reduced(significand, words.ashr(exponent, 1), y, root, correction);
    }

    private Value rounded(Value value, int dropped) {
        return words.lshr(words.add(value, 1L << (dropped - 1)), dropped);
    }

    /** A root is never a tie. */
    private Value roundedExactly(Value estimate, Value significand) {
        Value guarded = UnpackedFloats.withGuardBit(words, format, estimate);
        int toSquare = 2 * (format.fractionBits() + 1) - UnpackedFloats.POINT;
        Value square = toSquare > 0 ? words.shl(significand, toSquare) : words.lshr(significand, -toSquare);
        return rounded(
                UnpackedFloats.withStickyBit(words, guarded, words.sub(square, words.mulLow(guarded, guarded))), 2);
    }

    /** Read as unsigned, negative numbers lie above the NaNs. */
    private Value withNans(Value number, UnpackedFloats x) {
        return fastMath.noNans()
                ? number
                : words.mux(words.isAbove(x.word(), words.splat(format.infinity())), words.splat(format.nan()), number);
    }
}
