package hvx.codegen.softfloat;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.LaneOps;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * IEEE sums and products of registers of floats, by integer instructions that every version has. They round to nearest
 * even and keep subnormals. A NaN result is the one that HVX's own IEEE instructions give.
 */
public final class ExactFloats {
    private final FloatLanes floats;
    private final LaneOps ops;
    private final FloatFields format;
    private final int width;
    private final boolean isFinite;

    /** For an operation on vectors, whose flags may rule out infinities and NaNs. */
    public ExactFloats(HvxOps hvx, Instruction operation) {
        FastMath fastMath = FastMath.of(operation);
        this.format = FloatFields.of(operation.type());
        this.width = format.bits();
        this.ops = new LaneOps(hvx, width);
        this.floats = new FloatLanes(ops, format);
        this.isFinite = fastMath.noNans() && fastMath.noInfinities();
    }

    public Value subtract(Value a, Value b) {
        return add(a, ops.xor(b, ops.splat(format.signBit())));
    }

    public Value add(Value a, Value b) {
        Value left = floats.magnitude(a);
        Value right = floats.magnitude(b);
        Value greater = ops.max(left, right);
        Value dominant = ops.mux(ops.isGreater(left, right), a, b);
        Value differences = ops.xor(a, b);
        FloatLanes.Parts large = floats.parts(greater);
        Value term = aligned(floats.parts(ops.min(left, right)), large, ops.isNegative(differences));
        Value sum = ops.addMultiple(term, large.significand(), 1 << floats.guardBits());
        Value magnitude = floats.round(sum, floats.exponent(large)).magnitude();
        Value sign = ops.xor(dominant, greater);
        Value cancels = ops.isEqual(differences, format.signBit());
        if (isFinite) {
            return ops.mux(cancels, ops.splat(0), ops.or(magnitude, sign));
        }
        Value hasNoMagnitude = floats.orIsNan(cancels, greater);
        return ops.mux(
                floats.isNotFinite(greater),
                floats.nanWhere(hasNoMagnitude, dominant),
                ops.mux(hasNoMagnitude, ops.splat(0), ops.or(ops.min(magnitude, format.infinity()), sign)));
    }

    /** A shifted number's floor plus its ceiling is twice that number, with a sticky bit. */
    private Value aligned(FloatLanes.Parts small, FloatLanes.Parts large, Value isNegated) {
        Value distance = ops.lshr(ops.sub(large.scale(), small.scale()), format.fractionBits());
        Value shift = ops.min(ops.add(distance, 1L - floats.guardBits()), width - 1);
        Value plus = small.significand();
        Value minus = ops.sub(0, plus);
        return ops.sub(
                ops.ashr(ops.mux(isNegated, minus, plus), shift), ops.ashr(ops.mux(isNegated, plus, minus), shift));
    }

    public Value multiply(Value a, Value b) {
        FloatProduct product = FloatProduct.of(floats, a, b, isFinite);
        Value high = product.significand().high();
        // For a subnormal result this is negative, so the place of the rounding moves instead of the number.
        Value toNormal = ops.min(ops.spareSignBits(high), product.exponent());
        Value toGuardBit = ops.min(ops.sub(floats.guardBits(), toNormal), width - 1);
        Value lastBit = ops.and(ops.ashr(high, toGuardBit), 2);
        Value tieGoesDown = ops.isEqual(ops.or(lastBit, product.significand().low()), 0);
        Value guarded = ops.ashr(ops.addWhere(tieGoesDown, high, ops.splat(-1)), toGuardBit);
        FloatLanes.Rounded number = floats.pack(ops.halfRoundedUp(guarded), ops.sub(product.exponent(), toNormal));
        Value magnitude =
                ops.mux(product.isZero(), ops.splat(0), isFinite ? number.magnitude() : floats.orInfinity(number));
        Value result = ops.or(magnitude, floats.sign(ops.xor(a, b)));
        return isFinite ? result : floats.nanWhere(product.isNan(floats), result);
    }

    /** {@code a * b + c}, rounded once. The sum is taken with the product's sign left out. */
    public Value multiplyAdd(Value a, Value b, Value c) {
        FloatProduct product = FloatProduct.of(floats, a, b, isFinite);
        Value productSign = floats.sign(ops.xor(a, b));
        Value relative = ops.xor(c, productSign);
        Value addendMagnitude = floats.magnitude(c);
        FloatLanes.Parts parts = floats.parts(addendMagnitude);
        Value scaled = ops.multiple(parts.significand(), 1 << floats.guardBits());
        Value addend = ops.mux(ops.isNegative(relative), ops.sub(0, scaled), scaled);

        Value productExponent = ops.mux(product.isZero(), ops.splat(0), product.exponent());
        Value addendExponent = floats.exponent(parts);
        Value exponent = ops.max(productExponent, addendExponent);
        WideSum sum = sum(
                product.significand(), ops.sub(exponent, productExponent), addend, ops.sub(exponent, addendExponent));

        Value shift = ops.min(ops.spareSignBits(sum.high()), exponent);
        Value top = sum.top(shift, ops);
        FloatLanes.Rounded number = floats.round(ops.saturatedMagnitude(top), ops.sub(exponent, shift));
        Value magnitude = isFinite ? number.magnitude() : floats.orInfinity(number);
        Value result = ops.or(magnitude, ops.xor(floats.sign(top), productSign));
        Value zero = ops.hvx().op(HexagonOp.V6_vand, productSign, c);
        if (isFinite) {
            return ops.mux(ops.isEqual(top, 0), zero, result);
        }
        // The special cases wait in a register. With only four predicates, holding theirs would keep iterations apart.
        Value infinitiesCancel = ops.andIsEqual(product.isNotFinite(), relative, format.signBit() | format.infinity());
        Value isNan = floats.orIsNan(
                ops.hvx().op(HexagonOp.V6_pred_or, product.isNan(floats), infinitiesCancel), addendMagnitude);
        Value special = floats.nanWhere(isNan, ops.mux(floats.isNotFinite(addendMagnitude), c, zero));
        return ops.mux(ops.orIsGreater(ops.isEqual(top, 0), floats.magnitude(special), 0), special, result);
    }

    /** The floor of a signed sum in two lanes, and bits that are not all zero if that is inexact. */
    private record WideSum(Value high, Value low, Value lost) {
        /** The upper lane after a shift to the left, with a sticky bit. */
        Value top(Value shift, LaneOps ops) {
            Value kept = ops.or(ops.shl(high, shift), ops.lshr(low, ops.sub(ops.bits(), shift)));
            Value isExact = ops.isEqual(ops.or(ops.shl(low, shift), lost), 0);
            return ops.mux(isExact, kept, ops.or(kept, ops.splat(1)));
        }
    }

    /**
     * Shifts each term right, one of them by zero. A product that is shifted is less than half the addend, so its low
     * lane can stay as it is: all that will count is whether it is zero.
     */
    private WideSum sum(LaneOps.Wide product, Value productShift, Value addend, Value addendShift) {
        Value boundedProductShift = ops.min(productShift, width - 1);
        Value toLowLane = ops.min(ops.add(addendShift, -width), width - 1);
        Value low = ops.add(product.low(), ops.ashr(addend, toLowLane));
        Value high = ops.add(
                ops.ashr(product.high(), boundedProductShift), ops.ashr(addend, ops.min(addendShift, width - 1)));
        return new WideSum(
                ops.addWhere(ops.isAbove(product.low(), low), high, ops.splat(1)),
                low,
                ops.or(lostBits(product.high(), boundedProductShift), lostBits(addend, ops.max(toLowLane, 0))));
    }

    /** What a shift to the right drops, at the top of the lane. */
    private Value lostBits(Value value, Value shift) {
        return ops.lshr(value, ops.add(shift, -width));
    }
}
