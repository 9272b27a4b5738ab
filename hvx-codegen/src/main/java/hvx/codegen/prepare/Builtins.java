package hvx.codegen.prepare;

import hvx.codegen.emit.FloatFormat;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** Removes the generic intrinsics that only inform an optimizer, and spells out those that have no instruction. */
final class Builtins {

    private Builtins() {}

    static void expand(Instruction call) {

        Value result =
                switch (GenericIntrinsics.family(call)) {
                    case "lifetime.start",
                            "lifetime.end",
                            "invariant.end",
                            "sideeffect",
                            "donothing",
                            "fake.use",
                            "var.annotation",
                            "va_end",
                            "dbg.value",
                            "dbg.declare",
                            "dbg.label",
                            "dbg.assign",
                            "invariant.start",
                            "pseudoprobe",
                            "set.loop.iterations" -> new Constant.Poison(call.type());
                    case "expect",
                            "expect.with.probability",
                            "annotation",
                            "ptr.annotation",
                            "ssa.copy",
                            "launder.invariant.group",
                            "strip.invariant.group",
                            "threadlocal.address",
                            "arithmetic.fence",
                            "canonicalize" -> call.operand(0);
                    case "is.constant" -> Constant.FALSE;
                    case "objectsize" ->
                        new Constant.Int((Type.Int) call.type(), call.operand(1).equals(Constant.TRUE) ? 0 : -1);
                    case "is.fpclass" -> isOfClass(call);
                    case "convert.from.fp16" -> {
                        Builder ir = Builder.before(call);
                        yield ir.cast(Opcode.FPEXT, ir.bitcast(call.operand(0), Type.Floating.HALF), call.type());
                    }
                    case "convert.to.fp16" -> {
                        Builder ir = Builder.before(call);
                        yield ir.integers(ir.cast(Opcode.FPTRUNC, call.operand(0), Type.Floating.HALF));
                    }
                    case "va_copy" -> VariadicReads.copy(call);
                    default -> call;
                };
        if (!result.equals(call)) {
            call.replaceUsesWith(result);
            call.erase();
        }
    }

    private static Value isOfClass(Instruction call) {
        Value tested = call.operand(0);
        return call.operand(1) instanceof Constant.Int classes && Shapes.bits(tested) <= Long.SIZE
                ? FloatFormat.of(tested.type()).isOfClass(tested, classes.value(), Builder.before(call))
                : call;
    }
}
