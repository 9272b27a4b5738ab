package hvx.sim.interpreter.access;

import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.sim.interpreter.compute.Floats;
import hvx.sim.interpreter.compute.PureIntrinsics;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.CellOperation;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The functions of the C library that the interpreter runs itself: block copies, comparisons and maths. */
public final class CLibrary {
    private static final Map<String, Operator> RENAMED =
            Map.of("fmin", Intrinsic.MINNUM, "fmax", Intrinsic.MAXNUM, "fmod", Opcode.FREM);
    private static final Pattern BULK = Pattern.compile("mem(cpy|move|set|cmp)|bcmp");
    private static final Pattern MATHS = Pattern.compile("fabs|copysign|ll?(rint|round)|sqrt|cbrt|hypot|pow|ldexp"
            + "|fma|fmod|fmin|fmax|floor|ceil|trunc|rint|nearbyint|round|roundeven"
            + "|a?(sin|cos|tan)|(sin|cos|tan)h|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?");

    private CLibrary() {}

    /** Whether the interpreter runs this declared function, and never asks its environment. */
    public static boolean supplies(Function declaration) {
        Type.Signature type = declaration.signature();
        if (BULK.matcher(declaration.name()).matches()) {
            return type.parameters().size() == 3;
        }
        return isMaths(declaration.name())
                && type.parameters().notEmpty()
                && type.parameters().getFirst() instanceof Type.Floating;
    }

    /** The operator that a call computes, be it of an intrinsic or of the C function that does the same. */
    public static Operator operator(Instruction call) {
        if (call.callee().filter(CLibrary::supplies).isEmpty()) {
            return call.operator();
        }
        String name = stem(call.calleeName());
        return RENAMED.getOrDefault(name, IntrinsicTable.named(name));
    }

    public static Optional<Runnable> decode(Activation frame, Instruction call, CellOperation node) {
        CellOperation maths = new CellOperation(
                operator(call),
                stem(node.name()),
                node.detail(),
                node.flags(),
                node.result(),
                node.operands(),
                node.rounding());
        if (BULK.matcher(node.name()).matches()) {
            BulkAccesses bulk = new BulkAccesses(frame, call);
            return maths.intrinsic() == Intrinsic.UNKNOWN ? Optional.of(bulk.compare(node)) : bulk.decode(maths);
        }
        return node.result().type() instanceof Type.Floating
                ? Floats.arithmetic(maths)
                : Optional.ofNullable(PureIntrinsics.rounding(maths));
    }

    private static boolean isMaths(String name) {
        return MATHS.matcher(stem(name)).matches();
    }

    /** {@code sqrtf} is {@code sqrt} for floats. */
    private static String stem(String name) {
        return name.replaceFirst("f$", "");
    }
}
