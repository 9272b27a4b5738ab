package hvx.core.emit;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;

/** Empty inline assembly. It makes no code, but {@code llc} ends a packet there and schedules nothing across it. */
public final class Fences {
    private static final Value EMPTY = new Value.InlineAssembly("asm sideeffect \"\", \"\"");
    private static final Value IDENTITY = new Value.InlineAssembly("asm sideeffect \"\", \"=r,0\"");

    private Fences() {}

    public static void fence(Builder ir) {
        Type.Signature signature = new Type.Signature(Type.Special.VOID, Lists.immutable.empty(), false);
        ir.emit(Opcode.CALL, Type.Special.VOID, Detail.Call.plain(signature), EMPTY);
    }

    /** A fence that gives the scalar back, in such a way that {@code llc} knows nothing about it. */
    public static Value conceal(Builder ir, Value scalar) {
        Type.Signature signature = new Type.Signature(scalar.type(), Lists.immutable.of(scalar.type()), false);
        return ir.emit(Opcode.CALL, scalar.type(), Detail.Call.plain(signature), scalar, IDENTITY);
    }

    /** Whether one of the methods above made it. What clang makes of a user's assembly has attributes. */
    public static boolean isFence(Instruction instruction) {
        return instruction.detail() instanceof Detail.Call call
                && call.function().all().isEmpty()
                && Lists.fixedSize.of(EMPTY, IDENTITY).contains(instruction.operand(instruction.operandCount() - 1));
    }

    public static void erase(Instruction fence) {
        fence.replaceUsesWith(fence.operand(0));
        fence.erase();
    }
}
