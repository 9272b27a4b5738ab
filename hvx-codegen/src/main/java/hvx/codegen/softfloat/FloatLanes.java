package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * Takes floats apart and rounds them again, in integer lanes of their own width.
 *
 * <p>In between, a number is an integer and an exponent. With the integer's leading one in the {@link #unitBit}, the
 * exponent is the float's biased one. The integer's last bit is sticky: it is set if any lower bit was lost.
 */
record FloatLanes(LaneOps ops, FloatFields format) {
    /**
     * A magnitude, as the sum of two numbers. Subnormals are not scaled.
     *
     * @param scale the exponent field in its place, less the one that a hidden bit adds
     */
    record Parts(Value scale, Value significand) {}

    /** A rounded magnitude, which is of no use if the exponent {@link #overflows}. */
    record Rounded(Value magnitude, Value exponent) {}

    /** Leaves room for a carry and a sign. */
    int unitBit() {
        return format.bits() - 3;
    }

    /** How many bits lie below a significand that starts at the {@link #unitBit}. */
    int guardBits() {
        return unitBit() - format.fractionBits();
    }

    Value magnitude(Value floats) {
        return ops.and(floats, format.magnitudeMask());
    }

    Value sign(Value floats) {
        return ops.and(floats, format.signBit());
    }

    Parts parts(Value magnitude) {
        // The exponent lies within one halfword, and words do not saturate on every version.
        Value lessOne = ops.hvx().op(HexagonOp.V6_vsubuhsat, magnitude, ops.splat(format.hiddenBit()));
        Value scale = ops.and(lessOne, format.infinity());
        return new Parts(scale, ops.sub(magnitude, scale));
    }

    Value exponent(Parts parts) {
        return ops.add(ops.lshr(parts.scale(), format.fractionBits()), 1);
    }

    /** To nearest even. The exponent is not negative, and keeps a subnormal from being shifted all the way. */
    Rounded round(Value integer, Value exponent) {
        int dropped = guardBits() + 1;
        Value shift = ops.min(ops.spareSignBits(integer), exponent);
        Value normal = ops.shl(integer, shift);
        Value nearlyHalfUp = ops.add(normal, (1L << guardBits()) - 1);
        Value raised = ops.addShiftedRight(nearlyHalfUp, ops.and(normal, 1L << dropped), dropped);
        return pack(ops.lshr(raised, dropped), ops.sub(exponent, shift));
    }

    /** The exponent is one short, since the significand's leading one adds to it. */
    Rounded pack(Value significand, Value exponent) {
        return new Rounded(ops.addShiftedLeft(significand, exponent, format.fractionBits()), exponent);
    }

    Value orInfinity(Rounded number) {
        return ops.mux(overflows(number), ops.splat(format.infinity()), number.magnitude());
    }

    /** Just below this, a carry out of the significand gives an infinity by itself. */
    private Value overflows(Rounded number) {
        return ops.isGreater(number.exponent(), ops.splat(2L * format.bias() - 1));
    }

    Value isNotFinite(Value magnitude) {
        return ops.isGreater(magnitude, ops.splat(format.infinity() - 1));
    }

    Value orIsNan(Value predicate, Value magnitude) {
        return ops.orIsGreater(predicate, magnitude, format.infinity());
    }

    Value nanWhere(Value predicate, Value otherwise) {
        return ops.mux(predicate, ops.splat(format.nan()), otherwise);
    }
}
