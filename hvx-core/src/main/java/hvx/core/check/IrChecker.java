package hvx.core.check;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks that IR is well formed: blocks end in one terminator, types fit, phis match the edges into their block, and
 * definitions dominate their uses. As in LLVM, a use in an unreachable block needs no dominating definition.
 */
public final class IrChecker {
    private final Function function;
    private final boolean[] placedBlocks;
    private final boolean[] landingPads;
    private final boolean[] passed;

    private IrChecker(Function function) {
        this.function = function;
        placedBlocks = new boolean[function.blockIdLimit()];
        landingPads = new boolean[function.blockIdLimit()];
        passed = new boolean[function.valueIdLimit()];
    }

    /** Throws {@link InputException} at the first fault. */
    public static void check(IrModule module) {
        module.definitions().forEach(IrChecker::check);
    }

    /** Throws {@link InputException} at the first fault. */
    public static void check(Function function) {
        if (!function.isDeclaration()) {
            new IrChecker(function).checkBody();
        }
    }

    private void checkBody() {
        function.blocks().forEach(this::note);
        function.blocks().forEach(block -> checkPlace(block.terminator()));
        ControlFlow<Block> flow = function.controlFlow();
        Dominators<Block> dominators = flow.dominators();
        PhiEdges edges = new PhiEdges(function);
        for (Block block : function.blocks()) {
            for (Instruction each = block.first(); each != null; each = each.next()) {
                checkPlace(each);
                refuse(each, typeFault(each));
                if (each.is(Opcode.PHI)) {
                    refuse(each, edges.fault(each));
                }
                checkUses(each, flow, dominators);
                passed[each.id()] = true;
            }
        }
    }

    private void note(Block block) {
        Instruction head = block.first();
        if (head == null) {
            Location file = Location.of(function.module().source().name());
            throw new InputException(file, "the block " + block + " of " + function + " is empty");
        }
        while (head != null && head.is(Opcode.PHI)) {
            head = head.next();
        }
        placedBlocks[block.id()] = true;
        landingPads[block.id()] = head != null && head.is(Opcode.LANDINGPAD);
    }

    private void checkPlace(Instruction instruction) {
        refuse(instruction, placementFault(instruction));
        for (int index = 0; index < instruction.blocks().size(); index++) {
            refuse(instruction, targetFault(instruction, index));
        }
    }

    private static @Nullable String placementFault(Instruction instruction) {
        Instruction previous = instruction.previous();
        boolean leads = instruction.is(Opcode.PHI) || instruction.is(Opcode.LANDINGPAD);
        if (leads && previous != null && !previous.is(Opcode.PHI)) {
            return "only phis may stand before a '" + instruction.opcode() + "' in its block";
        } else if ((instruction.opcode().kind() == Opcode.Kind.TERMINATOR) != (instruction.next() == null)) {
            return "the block " + instruction.block() + " must end with its only terminator";
        }
        return null;
    }

    private @Nullable String targetFault(Instruction instruction, int index) {
        Block target = instruction.blocks().get(index);
        if (!target.function().equals(function) || !placedBlocks[target.id()]) {
            return target + " is not a block of " + function;
        } else if (instruction.is(Opcode.PHI)) {
            return null;
        } else if (target.equals(function.entry())) {
            return "nothing may branch to the entry block " + target;
        } else if (landingPads[target.id()] != (instruction.is(Opcode.INVOKE) && index == 1)) {
            return target + " must start with a 'landingpad' if an 'invoke' unwinds to it, and only then";
        }
        return null;
    }

    private @Nullable String typeFault(Instruction instruction) {
        String fault = TypeRules.fault(UncheckedOperation.of(instruction));
        if (fault != null) {
            return fault;
        } else if (instruction.is(Opcode.RET)) {
            Type returned = instruction.operandCount() == 0
                    ? Type.Special.VOID
                    : instruction.operand(0).type();
            Type result = function.signature().result();
            return returned.equals(result) ? null : function + " returns " + result + ", not " + returned;
        }
        Optional<Function> callee = instruction.callee();
        return callee.isEmpty() ? null : IntrinsicRules.fault(instruction, callee.get());
    }

    private void checkUses(Instruction user, ControlFlow<Block> flow, Dominators<Block> dominators) {
        for (int index = 0; index < user.operandCount(); index++) {
            Value operand = user.operand(index);
            if (!belongsHere(operand)) {
                refuse(user, operand + " is not a value of " + function);
            }
            Block where = user.is(Opcode.PHI) ? user.blocks().get(index) : user.block();
            if (operand instanceof Instruction definition
                    && flow.isReachable(where)
                    && !reaches(definition, user, where, dominators)) {
                refuse(user, definition + " is not defined on every path to this use");
            }
        }
    }

    private boolean belongsHere(Value operand) {
        if (operand instanceof Instruction instruction) {
            return instruction.isPlaced() && instruction.block().function().equals(function);
        }
        return !(operand instanceof Argument) || function.arguments().contains(operand);
    }

    /** A phi uses its operand at the end of the block that it comes from. */
    private boolean reaches(Instruction definition, Instruction user, Block where, Dominators<Block> dominators) {
        Block home = definition.block();
        if (definition.is(Opcode.INVOKE)) {
            Block normal = definition.blocks().getFirst();
            return home.equals(where)
                    ? user.is(Opcode.PHI) && user.block().equals(normal)
                    : dominators.dominates(home, normal) && dominators.dominates(normal, where);
        }
        return (home.equals(where) && !user.is(Opcode.PHI))
                ? passed[definition.id()]
                : dominators.dominates(home, where);
    }

    private void refuse(Instruction instruction, @Nullable String fault) {
        if (fault == null) {
            return;
        }
        String place = function.isChanged()
                ? " (at " + instruction + " in " + instruction.block() + " of " + function + ")"
                : "";
        throw function.module().source().error(instruction.line(), instruction.column(), fault + place);
    }
}
