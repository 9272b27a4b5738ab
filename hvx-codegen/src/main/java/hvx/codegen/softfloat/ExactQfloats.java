package hvx.codegen.softfloat;

import hvx.core.api.Cpu;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;

/**
 * IEEE sums and products of registers of {@code float} or {@code half}, by the qfloat of v79 and later. As the HVX
 * manual prescribes, each result is converted at once, and factors are normalised or widened.
 */
public record ExactQfloats(HvxOps hvx, int bits) {
    public Value add(Value a, Value b) {
        return converted(hvx.op(HexagonOp.V6_vadd_sf.forLanes(bits), a, b));
    }

    public Value subtract(Value a, Value b) {
        return converted(hvx.op(HexagonOp.V6_vsub_sf.forLanes(bits), a, b));
    }

    public Value multiply(Value a, Value b) {
        return bits == Short.SIZE
                ? hvx.op(HexagonOp.V6_vconv_hf_qf32, hvx.op(HexagonOp.V6_vmpy_qf32_hf, a, b))
                : converted(hvx.op(HexagonOp.V6_vmpy_qf32, normalized(a), normalized(b)));
    }

    /** A sum is normalised down to the lesser exponent, and a product of zeros has one below any subnormal's. */
    private Value normalized(Value floats) {
        if (hvx.isAtLeast(Cpu.V81)) {
            return hvx.op(HexagonOp.V6_vconv_qf32_sf, floats);
        }
        Value zero = hvx.op(HexagonOp.V6_vmpy_qf32_sf, hvx.zero(), hvx.splat(bits, Integer.MIN_VALUE));
        return hvx.op(HexagonOp.V6_vadd_qf32_mix, zero, floats);
    }

    Value converted(Value qfloats) {
        return hvx.op(HexagonOp.V6_vconv_sf_qf32.forLanes(bits), qfloats);
    }
}
