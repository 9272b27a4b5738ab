package hvx.codegen.types;

import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.mentions;
import static java.util.Objects.requireNonNull;

import hvx.codegen.legal.Legalization;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A stage that replaces each value of some types by a list of parts. Phis, freezes and selects on a scalar work part
 * by part; a subclass says what every other instruction becomes.
 */
public abstract class Splitter {
    final Legalization job;
    private final Map<Value, ListIterable<Value>> parts = new HashMap<>();

    Splitter(Legalization job) {
        this.job = job;
    }

    abstract boolean covers(Type type);

    abstract ListIterable<Type> partTypes(Type type);

    /** The parts of a value that no rewrite has given any: a constant, above all. */
    abstract ListIterable<Value> takeApart(Value value, Builder ir);

    /** The parts of the result, or the result itself if its type is not covered; nothing for {@code void}. */
    abstract ListIterable<Value> rewrite(Instruction instruction, Builder ir);

    boolean takes(Instruction instruction) {
        return !job.isPinned(instruction) && touchesCovered(instruction);
    }

    final boolean touchesCovered(Instruction instruction) {
        return mentions(instruction, this::covers);
    }

    final ListIterable<Value> parts(Value value, Builder ir) {
        ListIterable<Value> known = value instanceof Local ? parts.get(value) : null;
        return known != null ? known : takeApart(value, ir);
    }

    final void define(Value value, ListIterable<Value> itsParts) {
        parts.put(value, itsParts);
    }

    public final void run() {
        MutableList<Instruction> taken = job.instructionsInOrder().select(this::takes);
        for (Instruction instruction : taken) {
            Builder ir = Builder.before(instruction);
            ListIterable<Value> result = covers(instruction.type()) && isMove(instruction)
                    ? move(instruction, ir)
                    : rewrite(instruction, ir);
            if (covers(instruction.type())) {
                define(instruction, result);
            } else if (result.notEmpty()) {
                instruction.replaceUsesWith(result.getOnly());
            }
        }
        taken.select(each -> each.is(Opcode.PHI)).forEach(this::connect);
        taken.reject(this::keeps).forEach(Instruction::erase);
    }

    /** Whether the instruction stays, once it has been through {@link #rewrite}. */
    boolean keeps(Instruction instruction) {
        return job.isPinned(instruction);
    }

    private static boolean isMove(Instruction instruction) {
        return instruction.is(Opcode.PHI)
                || instruction.is(Opcode.FREEZE)
                || (instruction.is(Opcode.SELECT) && !isVector(instruction.operand(0)));
    }

    private ListIterable<Value> move(Instruction instruction, Builder ir) {
        if (instruction.is(Opcode.PHI)) {
            return partTypes(instruction.type()).collect(type -> ir.emit(Opcode.PHI, type, Detail.NONE));
        } else if (instruction.is(Opcode.FREEZE)) {
            return parts(instruction.operand(0), ir).collect(ir::freeze);
        }
        ListIterable<Value> ifFalse = parts(instruction.operand(2), ir);
        return parts(instruction.operand(1), ir)
                .collectWithIndex((ifTrue, index) -> ir.select(instruction.operand(0), ifTrue, ifFalse.get(index)));
    }

    private void connect(Instruction phi) {
        ListIterable<Value> phis = requireNonNull(parts.get(phi));
        phi.blocks().forEachWithIndex((from, entry) -> parts(phi.operand(entry), Builder.before(from.terminator()))
                .forEachWithIndex((part, index) -> ((Instruction) phis.get(index)).addIncoming(part, from)));
    }
}
