package hvx.codegen.schedule;

import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Where a block's own order needs more vector registers than there are, as when a source loads all its operands first,
 * delays each load, splat and scalar op until something needs it. The schedulers then move ops up again as far as the
 * registers allow.
 */
public final class LateDefinitions {
    private static final int FEWEST_OPS = 16;

    private final MutableList<Op> ordered = Lists.mutable.empty();
    private final BitSet isPlaced = new BitSet();

    private LateDefinitions() {}

    /** For coalesced code. */
    public static void run(MachineModel model) {
        MutableList<MachineBlock> blocks = model.function()
                .blocks()
                .select(block -> block.ops().count(LateDefinitions::readsVector) >= FEWEST_OPS);
        if (blocks.isEmpty()) {
            return;
        }
        Liveness liveness = new Liveness(model.function(), model.function().controlFlow());
        for (MachineBlock block : blocks) {
            ScheduleRegion region = ScheduleRegion.of(block.ops(), unit -> liveness.isLiveOut(block, unit));
            int needed = vectorsNeeded(model, liveness, block, region);
            if (needed > Pressure.capacity(Pressure.VECTORS)) {
                MutableList<Op> lazy = new LateDefinitions().order(Dependences.of(region, model));
                if (vectorsNeeded(model, liveness, block, ScheduleRegion.of(lazy, region.isLiveAtEnd())) < needed) {
                    block.setOps(lazy);
                }
            }
        }
    }

    private static int vectorsNeeded(MachineModel model, Liveness liveness, MachineBlock block, ScheduleRegion region) {
        return new Pressure(region, Pressure.liveOut(model.function(), liveness, block)).peak(Pressure.VECTORS);
    }

    /** Every op precedes the terminator, which therefore draws in those that are left. */
    private MutableList<Op> order(List<ScheduleNode> nodes) {
        for (ScheduleNode node : nodes) {
            if (!node.effect().isRemovable() || readsVector(node.op()) || node.index() == nodes.size() - 1) {
                placeAfterPredecessors(node);
            }
        }
        return ordered;
    }

    private void placeAfterPredecessors(ScheduleNode last) {
        Deque<ScheduleNode> pending = new ArrayDeque<>(List.of(last));
        while (!pending.isEmpty()) {
            ScheduleNode node = pending.element();
            List<ScheduleNode> missing = node.in().stream()
                    .map(ScheduleNode.Edge::from)
                    .filter(from -> !isPlaced.get(from.index()))
                    .sorted(Comparator.comparingInt(from -> -from.index()))
                    .toList();
            missing.forEach(pending::push);
            if (missing.isEmpty() && !isPlaced.get(pending.pop().index())) {
                isPlaced.set(node.index());
                ordered.add(node.op());
                // A store ends a value's life, so it follows at once.
                node.out().stream()
                        .filter(edge -> edge.carriesValue()
                                && edge.to().effect() == OpEffect.STORE
                                && edge.to().in().stream()
                                        .allMatch(other -> isPlaced.get(
                                                        other.from().index())
                                                || !(other.from().effect().touchesMemory()
                                                        || definesVector(
                                                                other.from().op()))))
                        .forEach(edge -> pending.push(edge.to()));
            }
        }
    }

    private static boolean readsVector(Op op) {
        for (Reg use : op.uses()) {
            if (use.type().single() == RegClass.VECTOR) {
                return true;
            }
        }
        return false;
    }

    private static boolean definesVector(Op op) {
        return op.defs().stream().anyMatch(def -> def.type().single() == RegClass.VECTOR);
    }
}
