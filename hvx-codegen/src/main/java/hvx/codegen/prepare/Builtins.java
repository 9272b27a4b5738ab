package hvx.codegen.prepare;

import hvx.codegen.emit.FloatFields;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** Removes the generic intrinsics that only inform an optimizer, and spells out those that have no instruction. */
final class Builtins {

    private Builtins() {}

    static void expand(Instruction call) {

        Value result =
                switch (call.intrinsic()) {
                    case IS_CONSTANT -> Constant.FALSE;
                    case OBJECTSIZE ->
                        new Constant.Int((Type.Int) call.type(), call.operand(1).equals(Constant.TRUE) ? 0 : -1);
                    case IS_FPCLASS -> isOfClass(call);
                    case CONVERT_FROM_FP16 -> {
                        Builder ir = Builder.before(call);
                        yield ir.cast(Opcode.FPEXT, ir.bitcast(call.operand(0), Type.Floating.HALF), call.type());
                    }
                    case CONVERT_TO_FP16 -> {
                        Builder ir = Builder.before(call);
                        yield ir.integers(ir.cast(Opcode.FPTRUNC, call.operand(0), Type.Floating.HALF));
                    }
                    case VA_COPY -> VariadicReads.copy(call);
                    default ->
                        call.has(IntrinsicTrait.IDLE)
                                ? new Constant.Poison(call.type())
                                : call.has(IntrinsicTrait.IDENTITY) ? call.operand(0) : call;
                };
        if (!result.equals(call)) {
            call.replaceUsesWith(result);
            call.erase();
        }
    }

    private static Value isOfClass(Instruction call) {
        Value tested = call.operand(0);
        return call.operand(1) instanceof Constant.Int classes && Shapes.bits(tested) <= Long.SIZE
                ? FloatFields.of(tested.type()).isOfClass(tested, classes.value(), Builder.before(call))
                : call;
    }
}
