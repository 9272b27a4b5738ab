package hvx.sim.verify.trial;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The values of a function that are sizes, strides or choices, and not data: those that reach a branch or an address. */
final class ControlValues {
    private static final Set<HexagonOp> EQUALITIES = Set.of(HexagonOp.V6_veqb, HexagonOp.V6_veqh, HexagonOp.V6_veqw);

    private final BitSet steers;
    private final BitSet becomesPointer;
    private final Loops<Block> loops;

    /** Where the function's result may steer its caller, {@code isCalled} says so. */
    ControlValues(Function function, boolean isCalled) {
        List<Instruction> all = function.instructions();
        ControlFlow<Block> flow = function.controlFlow();
        loops = flow.loops();
        steers = slice(
                all.stream().flatMap(each -> decisive(each, isCalled).stream()).toList());
        becomesPointer = slice(all.stream()
                .filter(each -> each.is(Opcode.INTTOPTR))
                .map(each -> each.operand(0))
                .toList());
    }

    boolean steers(Local value) {
        return steers.get(value.id());
    }

    boolean becomesPointer(Local value) {
        return becomesPointer.get(value.id());
    }

    boolean hasLoop() {
        return loops.all().notEmpty();
    }

    boolean isInLoop(Local value) {
        return value instanceof Instruction instruction && loops.around(instruction.block()) != null;
    }

    private static BitSet slice(List<Value> ends) {
        BitSet reached = new BitSet();
        Deque<Value> waiting = new ArrayDeque<>(ends);
        while (!waiting.isEmpty()) {
            if (waiting.pop() instanceof Local local && !reached.get(local.id())) {
                reached.set(local.id());
                if (local instanceof Instruction instruction && passesOn(instruction)) {
                    waiting.addAll(instruction.operands());
                }
            }
        }
        return reached;
    }

    /** Kernels compare a vector with itself to make a full mask. */
    private static boolean passesOn(Instruction instruction) {
        return !instruction.is(Opcode.LOAD)
                && !(instruction.callsAny(EQUALITIES) && instruction.operand(0).equals(instruction.operand(1)));
    }

    private static List<Value> decisive(Instruction instruction, boolean isCalled) {
        return switch (instruction.opcode()) {
            case BR, SWITCH, GETELEMENTPTR, INTTOPTR, ALLOCA, INVOKE -> instruction.operands();
            case RET -> isCalled ? instruction.operands() : List.of();
            case SHL, LSHR, ASHR, UDIV, SDIV, UREM, SREM, EXTRACTELEMENT -> List.of(instruction.operand(1));
            case INSERTELEMENT -> List.of(instruction.operand(2));
            // Unoptimized code keeps its arguments in stack slots.
            case STORE ->
                instruction.operand(1) instanceof Instruction slot && slot.is(Opcode.ALLOCA)
                        ? List.of(instruction.operand(0))
                        : List.of();
            case CALL -> decisiveArguments(instruction);
            default -> List.of();
        };
    }

    private static List<Value> decisiveArguments(Instruction call) {
        boolean computes = call.callsIntrinsic()
                && call.type() != Type.Special.VOID
                && call.operands().noneSatisfy(each -> each instanceof Local && each.type() instanceof Type.Pointer);
        return computes
                ? List.of()
                : call.operands()
                        .reject(each -> each.type() instanceof Type.Vector vector
                                && !vector.element().equals(Type.I1));
    }
}
