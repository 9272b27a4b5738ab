package hvx.codegen.softfloat;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** From v79 on a chip may lack the IEEE instructions, so their intrinsics become qfloat where that gives the same numbers. */
public final class IeeeIntrinsics {
    private static final int HALF_ONE = 0x3c00;

    private final HvxOps hvx;
    private final ExactQfloats floats;

    private IeeeIntrinsics(HvxOps hvx) {
        this.hvx = hvx;
        this.floats = new ExactQfloats(hvx, Integer.SIZE);
    }

    public static boolean mayBeIn(Function function, Target target) {
        return function.instructions().anySatisfy(each -> mayReplace(each, target));
    }

    public static void replace(Function function, Target target) {
        for (Instruction call : function.instructions().select(each -> mayReplace(each, target))) {
            Value same = new IeeeIntrinsics(HvxOps.before(call, target)).inQfloat(call);
            if (same != null) {
                call.replaceUsesWith(same);
                call.erase();
            }
        }
    }

    private static boolean mayReplace(Instruction call, Target target) {
        return call.has(Property.IEEE)
                && FloatFreedom.hasExactQfloat(call, target)
                && call.callee().orElseThrow().intrinsicVectorBytes() == target.vectorBytes();
    }

    private @Nullable Value inQfloat(Instruction call) {
        HexagonOp op = call.hexagonOp().orElseThrow();
        int bits = op.lanes().bits();
        ExactQfloats exact = new ExactQfloats(hvx, bits);
        Value x = call.operand(0);
        Value u = call.operand(op.accumulates() ? 1 : 0);
        Value v = call.arguments().getLast();
        return switch (op) {
            case V6_vadd_sf_sf, V6_vadd_hf_hf -> exact.add(u, v);
            case V6_vsub_sf_sf, V6_vsub_hf_hf -> exact.subtract(u, v);
            case V6_vmpy_sf_sf, V6_vmpy_hf_hf -> exact.multiply(u, v);
            case V6_vabs_sf, V6_vabs_hf -> hvx.op(HexagonOp.V6_vand, u, hvx.splat(bits, (1L << (bits - 1)) - 1));
            case V6_vfneg_sf, V6_vfneg_hf -> hvx.op(HexagonOp.V6_vxor, u, hvx.splat(bits, 1L << (bits - 1)));
            case V6_vassign_fp -> u;
            case V6_vcvt_sf_hf -> widened(u);
            case V6_vcvt_hf_sf -> hvx.op(HexagonOp.V6_vconv_hf_qf32, hvx.combine(asQfloats(v), asQfloats(u)));
            case V6_vadd_sf_hf -> byHalves(widened(u), widened(v), floats::add);
            case V6_vsub_sf_hf -> byHalves(widened(u), widened(v), floats::subtract);
            case V6_vmpy_sf_hf -> products(u, v);
            case V6_vmpy_sf_hf_acc -> byHalves(x, products(u, v), floats::add);
            case V6_vdmpy_sf_hf -> sumOfHalves(products(u, v));
            case V6_vdmpy_sf_hf_acc -> floats.add(x, sumOfHalves(products(u, v)));
            default -> null;
        };
    }

    /** A float holds the product of two halves exactly. */
    private Value products(Value u, Value v) {
        Value pair = hvx.op(HexagonOp.V6_vmpy_qf32_hf, u, v);
        return hvx.combine(floats.converted(hvx.high(pair)), floats.converted(hvx.low(pair)));
    }

    private Value widened(Value halves) {
        return products(halves, hvx.splat(Short.SIZE, HALF_ONE));
    }

    private Value asQfloats(Value register) {
        return hvx.op(HexagonOp.V6_vadd_sf, register, hvx.splat(Integer.SIZE, Integer.MIN_VALUE));
    }

    private Value byHalves(Value a, Value b, BinaryOperator<Value> operation) {
        return hvx.combine(operation.apply(hvx.high(a), hvx.high(b)), operation.apply(hvx.low(a), hvx.low(b)));
    }

    private Value sumOfHalves(Value pair) {
        return floats.add(hvx.low(pair), hvx.high(pair));
    }
}
