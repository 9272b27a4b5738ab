package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;

/** The objects that each pointer may be based on, followed through phis and through arithmetic on integers. */
final class Provenance {
    private static final int MOST_ORIGINS = 8;

    private sealed interface Origin {}

    /** An alloca or a {@code noalias} argument: only pointers made from it here can reach it. */
    private record Private(Local object) implements Origin {}

    private record Named(GlobalVariable object) implements Origin {}

    private enum Unknown implements Origin {
        /** Fixed before the function ran. */
        FROM_CALLER,
        /** Read from memory or returned by a call, so it may be any pointer that escaped. */
        FROM_MEMORY,
        ANYTHING
    }

    private final MutableMap<Instruction, ImmutableSet<Origin>> origins = Maps.mutable.empty();
    private final MutableSet<Origin> escaped = Sets.mutable.empty();

    Provenance(ControlFlow<Block> flow) {
        ListIterable<Instruction> instructions = flow.reversePostOrder().flatCollect(Block::instructions);
        ListIterable<Instruction> derived = instructions.select(Provenance::isDerived);
        boolean changed = true;
        while (changed) {
            changed = derived.count(this::update) > 0;
        }
        for (Instruction instruction : instructions.reject(Provenance::isDerived)) {
            leakedBy(instruction).each(value -> escaped.addAllIterable(of(value)));
        }
    }

    /** Whether one of the pointers can never reach a byte that is written through the other. */
    boolean areApart(Value first, Value second) {
        return objectsOf(first).allSatisfy(one -> objectsOf(second).allSatisfy(other -> areApart(one, other)));
    }

    private ImmutableSet<Origin> objectsOf(Value pointer) {
        ImmutableSet<Origin> found = of(pointer);
        return found.isEmpty() ? Sets.immutable.of(Unknown.FROM_MEMORY) : found;
    }

    private boolean areApart(Origin one, Origin other) {
        return !one.equals(other)
                && (hides(one, other) || hides(other, one) || (one instanceof Named && other instanceof Named));
    }

    private boolean hides(Origin object, Origin seeker) {
        boolean hasEscaped = escaped.contains(object) || escaped.contains(Unknown.ANYTHING);
        return object instanceof Private
                && seeker != Unknown.ANYTHING
                && !(seeker == Unknown.FROM_MEMORY && hasEscaped);
    }

    private ImmutableSet<Origin> of(Value value) {
        if (value instanceof Instruction instruction) {
            return isDerived(instruction)
                    ? origins.getIfAbsentValue(instruction, Sets.immutable.empty())
                    : Sets.immutable.of(instruction.is(Opcode.ALLOCA) ? new Private(instruction) : Unknown.FROM_MEMORY);
        } else if (value instanceof Argument argument && argument.attributes().has("noalias")) {
            return Sets.immutable.of(new Private(argument));
        } else if (value instanceof GlobalVariable global && global.kind() != GlobalVariable.Kind.ALIAS) {
            return Sets.immutable.of(new Named(global));
        } else if (value instanceof Constant.Expression expression && expression.opcode() == Opcode.GETELEMENTPTR) {
            return of(expression.operands().getFirst());
        }
        return value instanceof Constant.Int || value instanceof Function
                ? Sets.immutable.empty()
                : Sets.immutable.of(Unknown.FROM_CALLER);
    }

    private static boolean isDerived(Instruction instruction) {
        Opcode.Kind kind = instruction.opcode().kind();
        return Evolution.isWord(instruction.type())
                && ((kind != Opcode.Kind.EFFECT && kind != Opcode.Kind.TERMINATOR)
                        || instruction.calls(Intrinsic.PTRMASK));
    }

    private boolean update(Instruction instruction) {
        ImmutableSet<Origin> before = of(instruction);
        if (before.contains(Unknown.ANYTHING)) {
            return false;
        }
        ImmutableSet<Origin> after =
                sourcesOf(instruction).injectInto(before, (all, source) -> all.newWithAll(of(source)));
        origins.put(instruction, after.size() > MOST_ORIGINS ? Sets.immutable.of(Unknown.ANYTHING) : after);
        return after.size() > before.size();
    }

    private static ListIterable<Value> sourcesOf(Instruction derived) {
        return switch (derived.opcode()) {
            case GETELEMENTPTR, CALL -> Lists.fixedSize.of(derived.operand(0));
            case SELECT -> derived.operands().drop(1);
            default -> derived.operands();
        };
    }

    private static ListIterable<Value> leakedBy(Instruction instruction) {
        return switch (instruction.opcode()) {
            case LOAD, ICMP -> Lists.fixedSize.empty();
            case STORE -> Lists.fixedSize.of(instruction.operand(0));
            default ->
                switch (Effect.of(instruction)) {
                    case NONE, STATUS, BARRIER -> instruction.operands();
                    case ANNOTATION, PREFETCH, READ, WRITE -> Lists.fixedSize.empty();
                };
        };
    }
}
