package hvx.sim.verify;

import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.sim.verify.feedback.Comparisons.Site;
import hvx.sim.verify.feedback.Operands.Order;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a guard asks of the comparisons behind its condition. Compilers merge checks with logic and selects, and Halide
 * gathers dozens into the bits of one word, so the way that the branch must go is followed back through those.
 */
final class Demands {
    private final Map<Site, Set<Order>> wanted = new LinkedHashMap<>();
    private final Set<Value> seen = new HashSet<>();

    private Demands() {}

    /** For each comparison, how its operands should stand for the branch to go a good way. */
    static Map<Site, Set<Order>> of(Instruction branch, Predicate<Block> isGood) {
        Demands demands = new Demands();
        if (branch.is(Opcode.BR)) {
            demands.want(branch.operand(0), isGood.test(branch.blocks().get(0)));
        } else if (branch.operand(0) instanceof Instruction count
                && count.calleeName().startsWith("llvm.cttz")) {
            demands.want(count.operand(0), false);
        } else {
            demands.choose(branch, isGood);
        }
        return demands.wanted;
    }

    /** The arguments, loads and calls that an instruction's operands are computed from. */
    static Set<Local> sources(Instruction instruction) {
        Set<Local> found = new HashSet<>();
        addSources(instruction, found);
        return found;
    }

    private static void addSources(Instruction instruction, Set<Local> found) {
        for (Local operand : instruction.operands().selectInstancesOf(Local.class)) {
            if (found.add(operand) && operand instanceof Instruction earlier && !earlier.is(Opcode.LOAD)) {
                addSources(earlier, found);
            }
        }
    }

    /** The first good case, or else none of the cases. */
    private void choose(Instruction choice, Predicate<Block> isGood) {
        boolean wantsDefault = isGood.test(choice.blocks().get(0));
        for (int index = 1; index < choice.operandCount(); index++) {
            if (isGood.test(choice.blocks().get(index)) && !wantsDefault) {
                wanted.put(new Site(choice, index), EnumSet.of(Order.EQUAL));
                return;
            } else if (!isGood.test(choice.blocks().get(index)) && wantsDefault) {
                wanted.put(new Site(choice, index), EnumSet.of(Order.BELOW, Order.ABOVE));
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
            case AND, OR, PHI -> instruction.operands().each(operand -> want(operand, nonzero));
            case ZEXT, SEXT, TRUNC, SHL, FREEZE, BITCAST, EXTRACTELEMENT -> want(instruction.operand(0), nonzero);
            case SELECT -> wantSelect(instruction, nonzero);
            case CALL -> wantResult(instruction, nonzero);
            default -> {}
        }
    }

    private void wantComparison(Instruction compare, boolean holds) {
        String name = compare.detail(Detail.Comparison.class).name();
        Set<Order> orders = EnumSet.noneOf(Order.class);
        Map.of(Order.BELOW, ".?(LT|LE|NE)|ORD", Order.EQUAL, ".?(LE|GE|EQ)|ORD", Order.ABOVE, ".?(GT|GE|NE)|ORD")
                .forEach((order, predicates) -> {
                    if (name.matches(predicates) == holds) {
                        orders.add(order);
                    }
                });
        wanted.put(new Site(compare, 0), orders);
        // A word of flags is compared with zero, and the bits of a vector's answers with all ones too.
        if (name.matches("EQ|NE")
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
        if (call.calleeName().matches("llvm\\.(expect|vector\\.reduce\\.(or|and))\\..*")) {
            want(call.operand(0), nonzero);
        } else if (call.type() instanceof Type.Int) {
            call.callee().filter(callee -> !callee.isDeclaration()).stream()
                    .flatMap(callee -> callee.instructions().select(each -> each.is(Opcode.RET)).stream())
                    .forEach(exit -> want(exit.operand(0), nonzero));
        }
    }
}
