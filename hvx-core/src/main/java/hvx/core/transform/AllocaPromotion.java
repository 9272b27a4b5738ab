package hvx.core.transform;

import hvx.core.analysis.Effect;
import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Keeps in SSA values the variables that are only ever loaded and stored whole. Each block that a variable is live into
 * gets a phi, and {@link Values} then drops the phis that merge nothing (Aycock and Horspool, CC 2000).
 */
public final class AllocaPromotion {
    private final Instruction variable;
    private final Type type;
    private final ControlFlow<Block> flow;
    private final MutableMap<Block, Instruction> lastStores = Maps.mutable.empty();
    private final MutableMap<Block, Instruction> phis = Maps.mutable.empty();
    private final Deque<Instruction> unfilled = new ArrayDeque<>();

    private AllocaPromotion(Instruction variable, ControlFlow<Block> flow) {
        this.variable = variable;
        this.type = variable.detail(Detail.Allocation.class).allocated();
        this.flow = flow;
    }

    /**
     * Takes a function with no unreachable code.
     *
     * @param merged is told each variable's phis
     */
    public static void run(Function function, BiConsumer<Instruction, Instruction> merged) {
        MutableList<Instruction> variables = function.entry().instructions().select(AllocaPromotion::isPromotable);
        if (variables.isEmpty() || function.instructions().anySatisfy(AllocaPromotion::returnsTwice)) {
            return;
        }
        ControlFlow<Block> flow = function.controlFlow();
        int[] order = new int[function.valueIdLimit()];
        function.instructions().forEachWithIndex((instruction, index) -> order[instruction.id()] = index);
        for (Instruction variable : variables) {
            AllocaPromotion promotion = new AllocaPromotion(variable, flow);
            promotion.promote(variable.users().sortThisByInt(user -> order[user.id()]));
            promotion.phis.forEachValue(phi -> merged.accept(variable, phi));
        }
    }

    private static boolean returnsTwice(Instruction call) {
        return call.callee()
                .filter(callee -> callee.attributes().has("returns_twice"))
                .isPresent();
    }

    public static boolean isPromotable(Instruction alloca) {
        if (!(alloca.detail() instanceof Detail.Allocation allocation)
                || !alloca.operands().allSatisfy(Constant.i32(1)::equals)) {
            return false;
        }
        return alloca.users().allSatisfy(user -> switch (user.opcode()) {
            case LOAD -> Effect.of(user) == Effect.READ && user.type().equals(allocation.allocated());
            case STORE ->
                Effect.of(user) == Effect.WRITE
                        && !user.operand(0).equals(alloca)
                        && user.operand(0).type().equals(allocation.allocated());
            default -> user.has(IntrinsicTrait.LIFETIME);
        });
    }

    private void promote(MutableList<Instruction> users) {
        for (Instruction user : users) {
            if (user.is(Opcode.STORE)) {
                lastStores.put(user.block(), user);
            } else if (user.is(Opcode.LOAD)) {
                user.replaceUsesWith(latestIn(user.block()));
            }
        }
        while (!unfilled.isEmpty()) {
            Instruction phi = unfilled.pop();
            for (Block source : flow.predecessors(phi.block())) {
                source.successors().select(phi.block()::equals).each(edge -> phi.addIncoming(latestIn(source), source));
            }
        }
        users.each(Instruction::erase);
        variable.erase();
    }

    private Value latestIn(Block block) {
        Instruction store = lastStores.get(block);
        if (store != null) {
            return store.operand(0);
        } else if (flow.predecessors(block).isEmpty()) {
            return new Constant.Undef(type);
        }
        return phis.getIfAbsentPut(block, () -> {
            unfilled.push(Builder.atEndOf(block, variable).phi(type));
            return unfilled.getFirst();
        });
    }
}
