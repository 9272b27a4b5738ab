package hvx.codegen.prepare;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** Removes the generic intrinsics that only inform an optimizer, and spells out those that have no instruction. */
final class Builtins {
    /** For each bit of {@code llvm.is.fpclass} from the third on, its class of magnitudes; the first four are negative. */
    private static final int[] MAGNITUDES = {3, 2, 1, 0, 0, 1, 2, 3};

    private Builtins() {}

    static void expand(Instruction call) {
        if (call.callsHexagon()) {
            return;
        }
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
                    case "va_copy" -> VariadicReads.copy(call);
                    default -> call;
                };
        if (!result.equals(call)) {
            call.replaceUsesWith(result);
            call.erase();
        }
    }

    private static Value isOfClass(Instruction call) {
        Type.Floating format = (Type.Floating) Type.scalarOf(call.operand(0).type());
        if (!(call.operand(1) instanceof Constant.Int classes) || format == Type.Floating.FP128) {
            return call;
        }
        Builder ir = Builder.before(call);
        Type.Int lane = new Type.Int(format.bits());
        Type type = call.type() instanceof Type.Vector vector ? new Type.Vector(vector.lanes(), lane) : lane;
        long sign = 1L << (format.bits() - 1);
        long normal = 1L << format.fractionBits();
        long infinity = sign - normal;
        long[] starts = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};
        Value bits = ir.cast(Opcode.BITCAST, call.operand(0), type);
        Value found = ir.compare(Comparison.NE, constant(type, 0), constant(type, 0));
        for (int bit = 0; bit < 2 + MAGNITUDES.length; bit++) {
            if ((classes.value() >> bit & 1) != 0) {
                int kind = bit < 2 ? 4 + bit : MAGNITUDES[bit - 2];
                Value tested = bit < 2 ? ir.binary(Opcode.AND, bits, constant(type, sign - 1)) : bits;
                Value offset =
                        ir.binary(Opcode.SUB, tested, constant(type, starts[kind] + (bit >= 2 && bit < 6 ? sign : 0)));
                found = ir.binary(
                        Opcode.OR,
                        found,
                        ir.compare(Comparison.ULT, offset, constant(type, starts[kind + 1] - starts[kind])));
            }
        }
        return found;
    }

    private static Constant constant(Type type, long value) {
        Constant.Int lane = new Constant.Int((Type.Int) Type.scalarOf(type), value);
        return type instanceof Type.Vector vector ? new Constant.Splat(vector, lane) : lane;
    }
}
