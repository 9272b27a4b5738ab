package hvx.codegen.qfloat;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.QfloatForms;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The two qfloats, and the ways out of each and back. These take a register or a pair, whatever its type. */
enum QfloatFormat {
    QF32(Integer.SIZE),
    QF16(Short.SIZE);

    private final int bits;

    QfloatFormat(int bits) {
        this.bits = bits;
    }

    static QfloatFormat of(Operand operand) {
        return operand.lanes().bits() == Integer.SIZE ? QF32 : QF16;
    }

    static Optional<QfloatFormat> ofResult(Value value) {
        return formOf(value)
                .filter(QfloatForms::givesQfloat)
                .map(form -> of(form.results().get(0)));
    }

    static Optional<Form> formOf(Value value) {
        return value instanceof Instruction call ? call.hexagonOp().flatMap(HexagonOp::findForm) : Optional.empty();
    }

    Value toIeee(Value qfloats, HvxOps hvx) {
        return byRegisters(qfloats, hvx, register -> convert(register, hvx));
    }

    Value fromIeee(Value floats, HvxOps hvx) {
        return byRegisters(floats, hvx, register -> restore(register, hvx));
    }

    /**
     * The qfloat whose visible bits alone are within a unit in the last place of this one. Those of the original can be
     * wrong by a factor of 2^256. A qf32 cannot show an infinity, so it gets the largest number.
     */
    Value withoutHiddenBits(Value qfloats, HvxOps hvx) {
        return byRegisters(qfloats, hvx, register -> {
            Value floats = convert(register, hvx);
            if (this == QF32) {
                floats = hvx.op(HexagonOp.V6_vmin_sf, floats, hvx.splat(bits, Float.floatToIntBits(Float.MAX_VALUE)));
                floats = hvx.op(HexagonOp.V6_vmax_sf, floats, hvx.splat(bits, Float.floatToIntBits(-Float.MAX_VALUE)));
            }
            Value restored = restore(floats, hvx);
            // Any other write resets the hidden bits.
            return hvx.op(HexagonOp.V6_vmax_sf, restored, restored);
        });
    }

    private Value convert(Value register, HvxOps hvx) {
        return hvx.op(HexagonOp.V6_vconv_sf_qf32.forLanes(bits), register);
    }

    /** Adding a negative zero changes no number. */
    private Value restore(Value register, HvxOps hvx) {
        return hvx.op(HexagonOp.V6_vadd_sf.forLanes(bits), register, hvx.splat(bits, 1L << (bits - 1)));
    }

    private static Value byRegisters(Value value, HvxOps hvx, UnaryOperator<Value> change) {
        if (Layout.storeSize(value.type()) == hvx.vectorBytes()) {
            return hvx.ir().bitcast(change.apply(hvx.ir().bitcast(value, hvx.registerType())), value.type());
        }
        Value pair = hvx.ir().bitcast(value, hvx.pairType());
        return hvx.ir().bitcast(hvx.combine(change.apply(hvx.high(pair)), change.apply(hvx.low(pair))), value.type());
    }
}
