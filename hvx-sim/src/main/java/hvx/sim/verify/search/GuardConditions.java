package hvx.sim.verify.search;

import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.sim.interpreter.compute.Integers;
import hvx.sim.verify.feedback.ComparedPair.Order;
import hvx.sim.verify.feedback.ComparisonLog.CompareId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a guard asks of the comparisons behind its condition. Compilers merge checks with logic and selects, and Halide
 * gathers dozens into the bits of one word, so the way that the branch must go is followed back through those.
 */
final class GuardConditions {
    private final Map<CompareId, Set<Order>> wanted = new LinkedHashMap<>();
    private final Set<Value> seen = new HashSet<>();

    private GuardConditions() {}

    /** For each comparison, how its operands should stand for the branch to go a good way. */
    static Map<CompareId, Set<Order>> of(Instruction branch, Predicate<Block> isGood) {
        GuardConditions demands = new GuardConditions();
        demands.steer(branch, isGood);
        return demands.wanted;
    }

    /** All that a value is computed from, back to arguments, loads and constants. */
    static Set<Value> sources(Value value) {
        Set<Value> found = new LinkedHashSet<>();
        Deque<Value> waiting = new ArrayDeque<>(List.of(value));
        while (!waiting.isEmpty()) {
            Value next = waiting.poll();
            if (found.add(next) && next instanceof Instruction instruction && !instruction.is(Opcode.LOAD)) {
                waiting.addAll(instruction.operands());
            }
        }
        return found;
    }

    private void steer(Instruction branch, Predicate<Block> isGood) {
        if (branch.is(Opcode.SWITCH) && !wantNoFlag(branch.operand(0))) {
            choose(branch, isGood);
        } else if (branch.is(Opcode.BR) && branch.blocks().size() > 1) {
            want(branch.operand(0), isGood.test(branch.blocks().get(0)));
        }
    }

    /** Returns whether the value is the number of the first check that failed, and if so wants none to. */
    private boolean wantNoFlag(Value value) {
        if (value instanceof Instruction count && count.calls(Intrinsic.CTTZ)) {
            want(count.operand(0), false);
            return true;
        }
        return value instanceof Instruction cast && cast.is(Opcode.TRUNC) && wantNoFlag(cast.operand(0));
    }

    /** A constant that will not do, such as an error code, is avoided by not coming from its block. */
    private void wantPhi(Instruction phi, boolean nonzero) {
        for (int index = 0; index < phi.operandCount(); index++) {
            if (phi.operand(index) instanceof Constant.Int number && (number.value() != 0) != nonzero) {
                avoid(phi.blocks().get(index), phi.block());
            } else {
                want(phi.operand(index), nonzero);
            }
        }
    }

    private void avoid(Block from, Block to) {
        if (from.successors().size() > 1) {
            steer(from.terminator(), next -> !next.equals(to));
        } else if (seen.add(from.terminator())) {
            from.function()
                    .blocks()
                    .select(each -> each.successors().contains(from))
                    .each(each -> avoid(each, from));
        }
    }

    /** Unoptimized code passes its answers through stack slots. */
    private void wantStored(Instruction load, boolean nonzero) {
        if (load.operand(0) instanceof Instruction slot && slot.is(Opcode.ALLOCA)) {
            for (Instruction store : slot.users().select(user -> user.is(Opcode.STORE))) {
                if (store.operand(0) instanceof Constant.Int number && (number.value() != 0) != nonzero) {
                    avoid(store.block(), store.block());
                } else {
                    want(store.operand(0), nonzero);
                }
            }
        }
    }

    /** The first good case, or else none of the cases. */
    private void choose(Instruction choice, Predicate<Block> isGood) {
        boolean wantsDefault = isGood.test(choice.blocks().get(0));
        for (int index = 1; index < choice.operandCount(); index++) {
            if (isGood.test(choice.blocks().get(index)) && !wantsDefault) {
                wanted.put(new CompareId(choice, index), EnumSet.of(Order.EQUAL));
                return;
            } else if (!isGood.test(choice.blocks().get(index)) && wantsDefault) {
                wanted.put(new CompareId(choice, index), EnumSet.of(Order.BELOW, Order.ABOVE));
            }
        }
    }

    private void want(Value value, boolean nonzero) {
        if (!(value instanceof Instruction instruction) || !seen.add(value)) {
            return;
        }
        switch (instruction.opcode()) {
            case ICMP, FCMP -> wantComparison(instruction, nonzero);
            case XOR ->
                want(instruction.operand(0), nonzero != instruction.operand(1).equals(Constant.TRUE));
            case PHI -> wantPhi(instruction, nonzero);
            case LOAD -> wantStored(instruction, nonzero);
            case AND, OR -> instruction.operands().each(operand -> want(operand, nonzero));
            case ZEXT, SEXT, TRUNC, SHL, FREEZE, BITCAST, EXTRACTELEMENT -> want(instruction.operand(0), nonzero);
            case SELECT -> wantSelect(instruction, nonzero);
            case CALL -> wantResult(instruction, nonzero);
            default -> {}
        }
    }

    private void wantComparison(Instruction compare, boolean holds) {
        if (wantNoFlag(compare.operand(0))) {
            return;
        }
        Detail.Comparison comparison = compare.detail(Detail.Comparison.class);
        Set<Order> orders = EnumSet.noneOf(Order.class);
        Map.of(Order.BELOW, -1, Order.EQUAL, 0, Order.ABOVE, 1).forEach((order, sign) -> {
            if (Integers.holds(comparison, sign) == holds) {
                orders.add(order);
            }
        });
        wanted.put(new CompareId(compare, 0), orders);
        // A word of flags is compared with zero, and the bits of a vector's answers with all ones too.
        if ((comparison == Detail.Comparison.EQ || comparison == Detail.Comparison.NE)
                && compare.operand(1) instanceof Constant.Int number
                && Math.abs(number.value()) <= 1) {
            want(compare.operand(0), orders.contains(Order.EQUAL) == (number.value() != 0));
        }
    }

    private void wantSelect(Instruction select, boolean nonzero) {
        for (int arm = 1; arm <= 2; arm++) {
            if (select.operand(arm) instanceof Constant.Int number) {
                boolean suits = (number.value() != 0) == nonzero;
                want(select.operand(0), suits == (arm == 1));
            } else {
                want(select.operand(arm), nonzero);
            }
        }
    }

    private void wantResult(Instruction call, boolean nonzero) {
        if (call.calls(Intrinsic.EXPECT)
                || call.calls(Intrinsic.EXPECT_WITH_PROBABILITY)
                || call.calls(Intrinsic.VECTOR_REDUCE_OR)
                || call.calls(Intrinsic.VECTOR_REDUCE_AND)) {
            want(call.operand(0), nonzero);
        } else if (call.type() instanceof Type.Int) {
            call.callee().filter(callee -> !callee.isDeclaration()).stream()
                    .flatMap(callee -> callee.instructions().select(each -> each.is(Opcode.RET)).stream())
                    .forEach(exit -> want(exit.operand(0), nonzero));
        }
    }
}
