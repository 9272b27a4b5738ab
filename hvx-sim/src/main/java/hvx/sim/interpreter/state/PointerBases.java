package hvx.sim.interpreter.state;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value that each pointer of a function is based on, through offsets, casts and merges. */
public final class PointerBases {
    private final @Nullable Value[] origins;

    PointerBases(Function function) {
        origins = new Value[function.valueIdLimit()];
        List<Instruction> pointers = function.instructions().select(each -> each.type() instanceof Type.Pointer);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Instruction pointer : pointers) {
                changed |= refine(pointer);
            }
        }
    }

    /** An argument, a global or an alloca; where there is no single one, some other value. */
    public Value of(Value pointer) {
        Value origin = soFar(pointer);
        return origin == null ? pointer : origin;
    }

    /** An origin only ever goes from none, to one, to the pointer itself; so the search ends. */
    private boolean refine(Instruction pointer) {
        Value before = origins[pointer.id()];
        List<Value> sources = sources(pointer);
        Value after = sources.isEmpty() ? pointer : before;
        for (Value source : sources) {
            Value origin = soFar(source);
            if (origin != null) {
                after = after == null || after.equals(origin) ? origin : pointer;
            }
        }
        origins[pointer.id()] = after;
        return after != null && !after.equals(before);
    }

    private @Nullable Value soFar(Value pointer) {
        if (pointer instanceof Constant.Expression expression && expression.opcode() == Opcode.GETELEMENTPTR) {
            return soFar(expression.operands().getFirst());
        }
        return pointer instanceof Instruction instruction ? origins[instruction.id()] : pointer;
    }

    private static List<Value> sources(Instruction pointer) {
        return switch (pointer.opcode()) {
            case GETELEMENTPTR, BITCAST, ADDRSPACECAST, FREEZE -> List.of(pointer.operand(0));
            case SELECT -> List.of(pointer.operand(1), pointer.operand(2));
            case PHI -> pointer.operands();
            default -> pointer.calls(Intrinsic.PTRMASK) ? List.of(pointer.operand(0)) : List.of();
        };
    }
}
