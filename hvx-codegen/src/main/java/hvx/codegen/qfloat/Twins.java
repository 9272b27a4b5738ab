package hvx.codegen.qfloat;

import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Repeats the moves and the local variables that lead to a value, on changed lanes. */
final class Twins {
    private final QfloatFlow flow;
    private final Set<Local> repeated;
    private final BiFunction<Value, Instruction, Value> change;
    private final Map<Instruction, Instruction> twins = new HashMap<>();
    private final Map<List<Value>, Value> changed = new HashMap<>();
    private final Deque<Runnable> unfinished = new ArrayDeque<>();
    private final MutableList<Instruction> variables = Lists.mutable.empty();

    /** {@code change} takes a value that is not repeated, and an instruction before which it must be ready. */
    Twins(QfloatFlow flow, Set<Local> repeated, BiFunction<Value, Instruction, Value> change) {
        this.flow = flow;
        this.repeated = repeated;
        this.change = change;
    }

    Value of(Value value, Instruction position) {
        if (value instanceof Instruction made
                && repeated.contains(made)
                && (flow.moves(made) || made.is(Opcode.LOAD))) {
            return twinOf(made);
        }
        return QfloatFlow.isZero(value)
                ? value
                : changed.computeIfAbsent(List.of(value, position), key -> change.apply(value, position));
    }

    /** Fills the phis and the variables, which may lie on cycles. */
    void finish() {
        while (!unfinished.isEmpty()) {
            unfinished.remove().run();
        }
    }

    /** Erases the variables whose twins have taken all their readers. */
    void eraseUnread() {
        for (Instruction variable : variables.select(Instruction::isPlaced)) {
            flow.accesses(variable)
                    .filter(accesses -> accesses.allSatisfy(each -> each.users().isEmpty()))
                    .ifPresent(accesses -> accesses.each(Instruction::erase));
        }
    }

    private Instruction twinOf(Instruction made) {
        Instruction twin = twins.get(made);
        if (twin == null) {
            twin = made.is(Opcode.PHI) ? phi(made) : copy(made);
            twins.put(made, twin);
        }
        return twin;
    }

    private Instruction phi(Instruction phi) {
        Instruction twin = Builder.before(phi).phi(phi.type());
        unfinished.add(() -> phi.blocks()
                .forEachWithIndex((from, index) -> twin.addIncoming(of(phi.operand(index), from.terminator()), from)));
        return twin;
    }

    private Instruction copy(Instruction made) {
        if (made.is(Opcode.ALLOCA)) {
            variables.add(made);
            unfinished.add(() -> flow.accesses(made)
                    .orElseThrow()
                    .reject(each -> each.is(Opcode.LOAD))
                    .each(this::twinOf));
        }
        MutableList<Value> operands = made.operands()
                .collectWithIndex((operand, index) -> flow.carries(made, index)
                        ? of(operand, made)
                        : operand instanceof Instruction address && address.type() instanceof Type.Pointer
                                ? twinOf(address)
                                : operand);
        return Builder.before(made).copy(made, operands);
    }
}
