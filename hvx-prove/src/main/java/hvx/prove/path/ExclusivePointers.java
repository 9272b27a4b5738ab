package hvx.prove.path;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Finds the {@code noalias} arguments of which it is plain which pointers are based on them. */
final class ExclusivePointers {
    private ExclusivePointers() {}

    /** The space of each such argument, and of each pointer that is based on it. */
    static Map<Value, Space> of(Function function) {
        Map<Value, Space> spaces = new HashMap<>();
        boolean makesPointers = function.instructions()
                .anySatisfy(each -> each.is(Opcode.INTTOPTR) || (each.is(Opcode.CALL) && !each.callsIntrinsic()));
        for (Argument argument :
                function.arguments().select(each -> each.attributes().has("noalias"))) {
            MutableList<Local> based = basedOn(argument);
            Set<Value> members = new HashSet<>(based);
            if (based.allSatisfy(
                    pointer -> pointer.users().allSatisfy(user -> keepsApart(user, members, makesPointers)))) {
                Space space = new Space(argument.toString(), argument);
                based.each(pointer -> spaces.put(pointer, space));
            }
        }
        return spaces;
    }

    private static MutableList<Local> basedOn(Argument argument) {
        MutableList<Local> based = Lists.mutable.of(argument);
        Set<Local> seen = new HashSet<>(based);
        for (int next = 0; next < based.size(); next++) {
            based.addAll(based.get(next)
                    .users()
                    .select(user -> user.type() instanceof Type.Pointer && !user.is(Opcode.LOAD) && seen.add(user)));
        }
        return based;
    }

    private static boolean keepsApart(Instruction user, Set<Value> members, boolean makesPointers) {
        return switch (user.opcode()) {
            case LOAD, ICMP, GETELEMENTPTR, FREEZE, BITCAST, RET ->
                !(user.type() instanceof Type.Vector && Type.scalarOf(user.type()) instanceof Type.Pointer);
            case STORE -> !members.contains(user.operand(0));
            case PHI, SELECT ->
                user.operands().allSatisfy(each -> !(each.type() instanceof Type.Pointer) || members.contains(each));
            case PTRTOINT, PTRTOADDR -> !makesPointers;
            case CALL -> user.callsIntrinsic();
            default -> false;
        };
    }
}
