package hvx.core.analysis;

import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import hvx.core.isa.StatusUse;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** What an instruction does besides giving a result. */
public enum Effect {
    NONE,
    /** Tells the compiler something, and may be dropped. */
    ANNOTATION,
    /** Warms a cache: worth keeping, but ordered with nothing. */
    PREFETCH,
    /** Is an intrinsic that may set a sticky flag in USR. It runs where it stands, even if its result is not used. */
    STATUS,
    /** Reads through its {@link #pointers} alone. */
    READ,
    /** Writes, and perhaps reads, through its {@link #pointers} alone. */
    WRITE,
    /** Is volatile, atomic or unknown, or may not return. No access moves past it. */
    BARRIER;

    public static Effect of(Instruction instruction) {
        if (instruction.has(Flag.VOLATILE) || instruction.has(Flag.ATOMIC)) {
            return BARRIER;
        }
        return switch (instruction.opcode()) {
            case LOAD -> READ;
            case STORE -> WRITE;
            case BR, SWITCH -> NONE;
            case CALL -> ofCall(instruction);
            default ->
                switch (instruction.opcode().kind()) {
                    case BINARY, CAST, PURE -> NONE;
                    case EFFECT, TERMINATOR -> BARRIER;
                };
        };
    }

    /** Whether the instruction may run where the program did not run it, on any operands. */
    public static boolean isSpeculatable(Instruction instruction) {
        return switch (instruction.opcode()) {
            case PHI, BR, SWITCH, FREEZE, UDIV, SDIV, UREM, SREM -> false;
            case CALL -> instruction.callsIntrinsic() && ofCall(instruction) == NONE;
            default -> of(instruction) == NONE;
        };
    }

    /** Whether it is scalar float arithmetic. IR lets that run anywhere, but the flags that it raises would show. */
    public static boolean raisesFloatFlags(Instruction instruction) {
        return switch (instruction.opcode()) {
            case FADD, FSUB, FMUL, FDIV, FREM, FCMP, FPTRUNC, FPEXT, FPTOSI, FPTOUI, SITOFP, UITOFP, CALL ->
                instruction.type() instanceof Type.Floating
                        || instruction.operand(0).type() instanceof Type.Floating;
            default -> false;
        };
    }

    /** The pointers through which an instruction that reads or writes does so. */
    public static ListIterable<Value> pointers(Instruction instruction) {
        if (instruction.is(Opcode.CALL)) {
            return instruction
                    .operands()
                    .take(instruction.operandCount() - 1)
                    .select(operand -> operand.type() instanceof Type.Pointer);
        }
        return Lists.fixedSize.of(instruction.operand(instruction.is(Opcode.STORE) ? 1 : 0));
    }

    public boolean touchesMemory() {
        return compareTo(READ) >= 0;
    }

    public boolean mayWrite() {
        return compareTo(WRITE) >= 0;
    }

    private static Effect ofCall(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        if (call.hexagonOp().isPresent()) {
            return ofHexagon(call.hexagonOp().get(), call);
        } else if (intrinsic.has(IntrinsicTrait.PURE)) {
            return NONE;
        } else if (intrinsic.has(IntrinsicTrait.ANNOTATION)) {
            return ANNOTATION;
        } else if (intrinsic.has(IntrinsicTrait.CONTIGUOUS)) {
            return isVolatile(call) ? BARRIER : intrinsic.has(IntrinsicTrait.STORES) ? WRITE : READ;
        }
        return intrinsic == Intrinsic.PREFETCH
                ? PREFETCH
                : intrinsic.has(IntrinsicTrait.LIFETIME) ? WRITE : declared(call);
    }

    /** The flag is the only {@code i1} that an intrinsic on memory takes. */
    private static boolean isVolatile(Instruction call) {
        return call.operands().anySatisfy(each -> each.type().equals(Type.I1) && !each.equals(Constant.FALSE));
    }

    private static Effect ofHexagon(HexagonOp op, Instruction call) {
        if (op.has(Property.PREFETCH)) {
            return PREFETCH;
        } else if (op.has(Property.ACCESS) && !op.has(Property.ORDERED)) {
            return op.has(Property.WRITES) ? WRITE : READ;
        }
        boolean takesPointer =
                call.detail(Detail.Call.class).signature().parameters().anySatisfy(Type.Pointer.class::isInstance);
        return op.touchesMemory() || takesPointer ? BARRIER : op.statusUse() == StatusUse.NONE ? NONE : STATUS;
    }

    private static Effect declared(Instruction call) {
        Attributes stated = call.callee().map(Function::attributes).orElse(Attributes.NONE);
        Detail.Call form = call.detail(Detail.Call.class);
        boolean isPure = stated.value("memory").filter("none"::equals).isPresent()
                && stated.has("willreturn")
                && stated.has("nounwind")
                && form.bundles().isEmpty()
                && form.arguments().noneSatisfy(argument -> argument.has("sret"));
        return isPure ? NONE : BARRIER;
    }
}
