package hvx.core.transform;

import hvx.core.analysis.Effect;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import org.eclipse.collections.api.list.MutableList;

/** Erases the instructions that no effect depends on, cycles of phis included. */
public final class DeadCode {
    private DeadCode() {}

    public static void eraseFrom(Function function) {
        MutableList<Instruction> instructions = function.instructions();
        Deque<Instruction> pending = new ArrayDeque<>(instructions.select(DeadCode::isRoot));
        BitSet live = new BitSet(function.valueIdLimit());
        while (!pending.isEmpty()) {
            Instruction instruction = pending.pop();
            if (!live.get(instruction.id())) {
                live.set(instruction.id());
                instruction.operands().selectInstancesOf(Instruction.class).each(pending::push);
            }
        }
        instructions.reject(instruction -> live.get(instruction.id())).each(Instruction::erase);
    }

    private static boolean isRoot(Instruction instruction) {
        Effect effect = Effect.of(instruction);
        return instruction.opcode().kind() == Opcode.Kind.TERMINATOR
                || (effect != Effect.NONE && effect != Effect.READ);
    }
}
