package hvx.codegen.legal;

import static hvx.core.ir.Shapes.isVector;

import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.MutableList;

/**
 * A call of one of the {@code llvm.masked.*} intrinsics.
 *
 * @param data what is stored, or what a load gives in the lanes that are off
 */
public record MaskedAccess(Instruction call, Value pointer, Value mask, Value data, int alignment) {
    /** Up to LLVM 21 the alignment is an argument after the pointer; from 22 on it is the pointer's attribute. */
    private static final int ARGUMENTS_WITH_ALIGNMENT = 4;

    public static MaskedAccess of(Instruction call, Legalization job) {
        MutableList<Value> arguments = call.arguments();
        int count = arguments.size();
        boolean isStore = call.type() == Type.Special.VOID;
        int pointer = isStore ? 1 : 0;
        Value data = arguments.get(isStore ? 0 : count - 1);
        int stated = count == ARGUMENTS_WITH_ALIGNMENT
                ? Math.max(1, Numbers.lane(arguments.get(pointer + 1), 0).intValue())
                : call.detail(Detail.Call.class).arguments().get(pointer).alignment();
        return new MaskedAccess(
                call,
                arguments.get(pointer),
                arguments.get(isStore ? count - 1 : count - 2),
                data,
                isVector(arguments.get(pointer)) ? stated : PartialAccess.trusted(stated, data.type(), job));
    }

    public boolean isStore() {
        return call.type() == Type.Special.VOID;
    }

    public boolean isContiguous() {
        return call.has(IntrinsicTrait.CONTIGUOUS);
    }

    /** The arguments of a like call on other data. */
    public Value[] arguments(Value otherData, Value otherMask) {
        MutableList<Value> arguments = call.arguments();
        int last = arguments.size() - 1;
        arguments.set(isStore() ? 0 : last, otherData);
        arguments.set(isStore() ? last : last - 1, otherMask);
        return arguments.toArray(new Value[0]);
    }
}
