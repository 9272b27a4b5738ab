package hvx.align.shield;

import hvx.core.analysis.Effect;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.impl.factory.Multimaps;

/** What kind of access LLVM may make of each instruction of a module. A call stands for what inlining would bring. */
final class AccessForms {

    private final MutableSet<Function> withVectors = Sets.mutable.empty();

    AccessForms(ListIterable<Function> functions) {
        MutableListMultimap<Function, Function> callers = Multimaps.mutable.list.empty();
        functions.each(caller ->
                caller.instructions().each(call -> inlinable(call).ifPresent(callee -> callers.put(callee, caller))));
        Deque<Function> found = new ArrayDeque<>(functions
                .select(function -> function.instructions().anySatisfy(this::accessesVector))
                .toList());
        while (!found.isEmpty()) {
            Function function = found.pop();
            if (withVectors.add(function)) {
                found.addAll(callers.get(function));
            }
        }
    }

    boolean accessesVectors(Function function) {
        return withVectors.contains(function);
    }

    boolean accessesMemory(Instruction instruction) {
        return instruction.is(Opcode.LOAD)
                || instruction.is(Opcode.STORE)
                || inlinable(instruction).isPresent()
                || (instruction.callsIntrinsic()
                        && !instruction.has(IntrinsicTrait.LIFETIME)
                        && Effect.of(instruction).touchesMemory());
    }

    boolean accessesVector(Instruction instruction) {
        if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE)) {
            return instruction.accessedType() instanceof Type.Vector vector && Layout.storeSize(vector) > Long.BYTES;
        }
        return (instruction.callsHvx() && Effect.of(instruction).touchesMemory())
                || inlinable(instruction).filter(withVectors::contains).isPresent();
    }

    boolean storesVector(Instruction instruction) {
        return !instruction.is(Opcode.LOAD) && accessesVector(instruction) && Effect.of(instruction) != Effect.READ;
    }

    boolean storesScalar(Instruction instruction, int vectorBytes) {
        if (instruction.is(Opcode.STORE)) {
            return !(instruction.accessedType() instanceof Type.Vector vector
                    && Layout.storeSize(vector) % vectorBytes == 0);
        } else if (instruction.callsHexagon()) {
            return !instruction.callsHvx()
                    && instruction
                            .hexagonOp()
                            .filter(op -> !op.touchesMemory() || op.unit() == Unit.LD0)
                            .isEmpty();
        }
        // llc expands these into scalar stores.
        return instruction.has(IntrinsicTrait.STORES)
                || (instruction.calls(Intrinsic.UNKNOWN)
                        && Effect.of(instruction).touchesMemory())
                || inlinable(instruction).isPresent();
    }

    private static Optional<Function> inlinable(Instruction call) {
        return call.callee()
                .filter(callee ->
                        !callee.isDeclaration() && !callee.attributes().has("noinline"));
    }
}
