package hvx.core.transform;

import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Guards;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/**
 * Folds by {@link Algebra}, and shares common subexpressions: an operation is replaced by an equal one that dominates
 * it. Within a block, a load is shared too while nothing between may write, and takes what was just stored.
 */
public final class Values {
    private static final int MOST_REWRITES = 8;

    /** {@code context} tells apart the phis of different blocks, and the loads on either side of a write. */
    private record Key(Opcode opcode, Type type, Object what, ListIterable<Value> operands, int context) {}

    private final Dominators<Block> dominators;
    private final Guards guards;
    private Algebra algebra;
    private final MutableMap<Key, Instruction> known = Maps.mutable.empty();
    private int writes;
    private @Nullable Instruction lastStore;

    private Values(ControlFlow<Block> flow) {
        this.dominators = flow.dominators();
        this.guards = new Guards(flow);
        this.algebra = new Algebra(guards);
    }

    public static void simplify(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        Values values = new Values(flow);
        dropNeedlessPhis(flow.reversePostOrder().flatCollect(Block::phis));
        // In preorder, an entry that does not dominate this block will dominate no later one either.
        Deque<Block> pending = new ArrayDeque<>(List.of(function.entry()));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            values.writes++;
            values.lastStore = null;
            block.instructions().each(instruction -> values.visit(instruction, MOST_REWRITES));
            values.dominators.children(block).reverseForEach(pending::push);
        }
    }

    private static void dropNeedlessPhis(ListIterable<Instruction> phis) {
        Deque<Instruction> pending = new ArrayDeque<>(phis.toList());
        while (!pending.isEmpty()) {
            Instruction phi = pending.pop();
            Value sole = phi.isPlaced() ? Algebra.soleIncoming(phi) : null;
            if (sole != null) {
                pending.addAll(phi.users().select(user -> user.is(Opcode.PHI)));
                replace(phi, sole);
            }
        }
    }

    private void visit(Instruction instruction, int rewrites) {
        Instruction previous = instruction.previous();
        Value simpler = rewrites > 0 ? simpler(instruction) : null;
        if (simpler == null) {
            share(instruction);
            return;
        }
        MutableList<Instruction> added = Lists.mutable.empty();
        for (Instruction each = instruction.previous();
                each != null && !each.equals(previous);
                each = each.previous()) {
            added.add(each);
        }
        replace(instruction, simpler);
        added.reverseForEach(each -> visit(each, rewrites - 1));
    }

    private @Nullable Value simpler(Instruction instruction) {
        if (lastStore == null
                || !instruction.is(Opcode.LOAD)
                || !AccessOrder.isPlain(instruction)
                || !instruction.operand(0).equals(lastStore.operand(1))) {
            return algebra.simplify(instruction);
        }
        Value stored = lastStore.operand(0);
        if (stored.type().equals(instruction.type())) {
            return stored;
        }
        return isWholeBytes(stored)
                        && isWholeBytes(instruction)
                        && AccessOrder.size(lastStore) == AccessOrder.size(instruction)
                ? Builder.before(instruction).bitcast(stored, instruction.type())
                : null;
    }

    private static boolean isWholeBytes(Value vector) {
        return vector.type() instanceof Type.Vector type
                && !(type.element() instanceof Type.Pointer)
                && Shapes.bits(type) % Byte.SIZE == 0;
    }

    private void share(Instruction instruction) {
        Effect effect = Effect.of(instruction);
        if (effect == Effect.WRITE || effect == Effect.BARRIER) {
            writes++;
            if (!instruction.has(IntrinsicTrait.LIFETIME)) {
                lastStore = instruction.is(Opcode.STORE) && AccessOrder.isPlain(instruction) ? instruction : null;
            }
        } else if ((effect == Effect.NONE || instruction.is(Opcode.LOAD))
                && instruction.type() != Type.Special.VOID
                && !instruction.is(Opcode.FREEZE)) {
            Key key = keyOf(instruction);
            Instruction twin = known.get(key);
            if (twin == null || !dominators.dominates(twin.block(), instruction.block())) {
                known.put(key, instruction);
            } else {
                if (!twin.flags().allSatisfy(instruction::has)) {
                    twin.setFlags(twin.flags().select(instruction::has));
                    // Known bits may have rested on a flag that is gone.
                    algebra = new Algebra(guards);
                }
                replace(instruction, twin);
            }
        }
    }

    private Key keyOf(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        if (instruction.opcode().commutes()
                && operands.get(0) instanceof Local left
                && operands.get(1) instanceof Local right
                && left.id() > right.id()) {
            operands.reverseThis();
        }
        Object what = instruction.is(Opcode.PHI)
                ? instruction.blocks()
                : instruction.is(Opcode.CALL) ? Detail.NONE : instruction.detail();
        int context = instruction.is(Opcode.PHI) || instruction.is(Opcode.LOAD) ? writes : 0;
        return new Key(instruction.opcode(), instruction.type(), what, operands, context);
    }

    private static void replace(Instruction instruction, Value value) {
        instruction.replaceUsesWith(value);
        instruction.erase();
    }
}
