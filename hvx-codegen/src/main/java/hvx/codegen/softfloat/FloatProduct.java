package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.ir.Value;

/**
 * The exact product of two magnitudes, in two lanes. Its high half and its exponent are a number as {@link FloatLanes}
 * has them, with the leading one below the unit bit. An infinite or NaN factor gives an exponent that overflows.
 *
 * <p>Only the lesser factor is scaled if it is subnormal. Where the greater is too, any product so tiny rounds alike.
 */
record FloatProduct(LaneOps.Wide significand, Value exponent, Value greater, Value isZero, Value isNotFinite) {
    static FloatProduct of(FloatLanes floats, Value a, Value b, boolean isFinite) {
        LaneOps ops = floats.ops();
        FloatFields format = floats.format();
        Value left = floats.magnitude(a);
        Value right = floats.magnitude(b);
        Value greater = ops.max(left, right);
        Value lesser = ops.min(left, right);

        long unit = 1L << floats.unitBit();
        Value first = ops.or(ops.and(ops.shl(greater, floats.guardBits()), unit - 1), ops.splat(unit));
        FloatLanes.Parts second = floats.parts(lesser);
        Value shift = ops.spareSignBits(second.significand());
        Value fields = ops.lshr(ops.add(greater, second.scale()), format.fractionBits());
        Value exponent = ops.sub(ops.add(fields, floats.guardBits() + 4L - format.bias()), shift);
        Value isNotFinite = floats.isNotFinite(greater);
        return new FloatProduct(
                ops.mulWide(first, ops.shl(second.significand(), shift)),
                isFinite ? exponent : ops.mux(isNotFinite, ops.splat(4L * format.bias()), exponent),
                greater,
                ops.isEqual(lesser, 0),
                isNotFinite);
    }

    /** Where a factor is a NaN, or zero meets infinity. */
    Value isNan(FloatLanes floats) {
        LaneOps ops = floats.ops();
        return ops.isAbove(
                ops.addWhere(isZero, greater, ops.splat(1)),
                ops.splat(floats.format().infinity()));
    }
}
