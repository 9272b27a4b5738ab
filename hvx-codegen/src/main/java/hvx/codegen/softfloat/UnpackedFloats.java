package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * A register of floats, one to a word, taken apart. Subnormals are scaled, so every significand has its leading one in
 * bit 30; since nothing is computed in floats, no input is too tiny or too huge.
 *
 * @param exponent the biased exponent, less {@link #offset}
 */
record UnpackedFloats(Value word, Value magnitude, Value exponent, Value significand) {
    /** An estimate of a significand from one to two has this many bits below its point. */
    static final int POINT = 29;

    static UnpackedFloats of(LaneOps words, FloatFields format, Value word) {
        Value magnitude = words.and(word, format.magnitudeMask());
        Value shift = words.max(words.leadingZeros(magnitude), offset(format));
        Value top = words.or(words.shl(magnitude, shift), words.splat(Integer.MIN_VALUE));
        Value exponent = words.sub(words.max(words.lshr(magnitude, format.fractionBits()), 1), shift);
        return new UnpackedFloats(word, magnitude, exponent, words.lshr(top, 1));
    }

    static int offset(FloatFields format) {
        return Integer.SIZE - 1 - format.fractionBits();
    }

    /** The nearest number with one bit more than the format has. */
    static Value withGuardBit(LaneOps words, FloatFields format, Value estimate) {
        int dropped = POINT - format.fractionBits() - 1;
        return words.lshr(words.add(estimate, 1L << (dropped - 1)), dropped);
    }

    /** Appends a sticky bit to a number that is within one of the truth, given on which side of it the truth lies. */
    static Value withStickyBit(LaneOps words, Value guarded, Value remainder) {
        return words.add(words.add(guarded, guarded), words.min(words.max(remainder, -1), 1));
    }

    /** Multiplies by one plus a correction that is given in units of 2^-42. */
    static Value corrected(LaneOps words, Value estimate, Value correction) {
        return words.hvx().op(HexagonOp.V6_vasrw_acc, estimate, words.mulFractions(estimate, correction), 11);
    }

    /** Joins a rounded significand, whose leading one adds one to the exponent, to an exponent that is one short. */
    static Value pack(LaneOps words, FloatFields format, Value significand, Value exponent) {
        return words.hvx().op(HexagonOp.V6_vaslw_acc, significand, exponent, format.fractionBits());
    }
}
