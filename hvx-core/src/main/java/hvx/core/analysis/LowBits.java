package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * The known low bits of pointers and integers, from attributes, assumptions, allocas, globals and arithmetic.
 *
 * <p>The fixed point starts optimistic, so a phi keeps what its start and its step have in common: a pointer that
 * starts at a multiple of 128 and steps by 160 is a multiple of 32.
 */
public final class LowBits {
    private final @Nullable Congruence[] known;
    private final Assumptions assumptions;

    public LowBits(Function function, ControlFlow<Block> flow) {
        known = new Congruence[function.valueIdLimit()];
        for (Argument argument : function.arguments()) {
            known[argument.id()] = Congruence.multipleOf(argument.attributes().alignment());
        }
        ListIterable<Instruction> instructions = flow.reversePostOrder().flatCollect(Block::instructions);
        assumptions = new Assumptions(function, instructions, flow.dominators());
        ListIterable<Instruction> numbers = instructions.select(each -> Evolution.isWord(each.type()));
        boolean changed = true;
        while (changed) {
            changed = numbers.count(this::update) > 0;
        }
    }

    /** What is known of the value where the instruction runs. */
    public Congruence of(Value value, Instruction at) {
        if (value instanceof Local local) {
            Congruence computed = known[local.id()];
            return assumptions.about(local, at).both(computed == null ? Congruence.UNKNOWN : computed);
        } else if (value instanceof Constant.Int number) {
            return Congruence.exactly((int) number.value());
        } else if (value instanceof GlobalVariable global) {
            return Congruence.multipleOf(global.alignment());
        } else if (value instanceof Constant.Expression expression && isSum(expression)) {
            return sum(expression.detail(), expression.operands(), at);
        }
        return Congruence.UNKNOWN;
    }

    public Congruence of(Linear linear, Instruction at) {
        Congruence sum = Congruence.exactly(linear.constant());
        for (LinearTerm term : linear.terms()) {
            sum = sum.plus(of(term, at).times(linear.coefficient(term)));
        }
        return sum;
    }

    private Congruence of(LinearTerm term, Instruction at) {
        if (term instanceof LinearTerm.Symbol symbol) {
            return of(symbol.value(), at);
        } else if (term instanceof LinearTerm.Steps steps) {
            return Congruence.UNKNOWN.times(of(steps.stride(), at));
        }
        // An assumption about the phi speaks of one iteration, and not of its start.
        Congruence start = known[((LinearTerm.Start) term).phi().id()];
        return start == null ? Congruence.UNKNOWN : start;
    }

    private static boolean isSum(Constant.Expression expression) {
        return expression.opcode() == Opcode.GETELEMENTPTR && Evolution.isWord(expression.type());
    }

    private boolean update(Instruction instruction) {
        Congruence before = known[instruction.id()];
        Congruence after = before == null ? compute(instruction) : before.either(compute(instruction));
        known[instruction.id()] = after;
        return !after.equals(before);
    }

    private Congruence compute(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ADD -> operand(instruction, 0).plus(operand(instruction, 1));
            case SUB -> operand(instruction, 0).plus(operand(instruction, 1).times(-1));
            case MUL -> operand(instruction, 0).times(operand(instruction, 1));
            case SHL ->
                instruction.operand(1) instanceof Constant.Int amount
                        ? operand(instruction, 0).times(Evolution.shiftFactor(amount))
                        : operand(instruction, 0).times(Congruence.UNKNOWN);
            case AND -> operand(instruction, 0).and(operand(instruction, 1));
            case OR -> operand(instruction, 0).or(operand(instruction, 1));
            case SELECT -> operand(instruction, 1).either(operand(instruction, 2));
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR, BITCAST, ADDRSPACECAST ->
                Evolution.isWord(instruction.operand(0).type()) ? operand(instruction, 0) : Congruence.UNKNOWN;
            case GETELEMENTPTR -> sum(instruction.detail(), instruction.operands(), instruction);
            case ALLOCA ->
                Congruence.multipleOf(
                        Math.max(1, instruction.detail(Detail.Allocation.class).alignment()));
            case PHI -> merge(instruction);
            case CALL -> result(instruction);
            default -> Congruence.UNKNOWN;
        };
    }

    private Congruence operand(Instruction instruction, int index) {
        return of(instruction.operand(index), instruction);
    }

    private Congruence sum(Detail indexing, ListIterable<? extends Value> operands, Instruction at) {
        return Indexing.addends(indexing, operands)
                .collect(addend -> of(addend.value(), at).times(addend.scale()))
                .reduce(Congruence::plus)
                .orElseThrow();
    }

    private Congruence merge(Instruction phi) {
        Congruence merged = null;
        for (int index = 0; index < phi.operandCount(); index++) {
            Value incoming = phi.operand(index);
            if (!(incoming instanceof Local local) || known[local.id()] != null) {
                Congruence next = of(incoming, phi.blocks().get(index).terminator());
                merged = merged == null ? next : merged.either(next);
            }
        }
        return merged == null ? Congruence.UNKNOWN : merged;
    }

    private Congruence result(Instruction call) {
        if (call.calls(Intrinsic.PTRMASK)) {
            return operand(call, 0).and(operand(call, 1));
        }
        return call.type() instanceof Type.Pointer
                ? Congruence.multipleOf(call.detail(Detail.Call.class).result().alignment())
                : Congruence.UNKNOWN;
    }
}
