package hvx.codegen.shuffle;

import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.SetIterable;

/**
 * A choice of lanes, pushed down through lane-wise operations. Where all the lanes come from like operations, they are
 * one such operation on the same choice of its operands' lanes. What cannot be pushed further is a <i>leaf</i>.
 */
final class LaneTree {
    /** Lanes that like operations make, and the lanes of each vector operand. */
    private record Branch(ListIterable<Instruction> originals, ListIterable<ImmutableList<Pick>> operands) {}

    private final ImmutableList<Pick> top;
    private final SetIterable<Instruction> owned;
    private final Map<ImmutableList<Pick>, Branch> branches = new LinkedHashMap<>();
    private final MutableList<ImmutableList<Pick>> leaves = Lists.mutable.empty();

    /** Passes so many levels of the instructions that nothing else needs. */
    LaneTree(ImmutableList<Pick> top, SetIterable<Instruction> owned, int depth) {
        this.top = top;
        this.owned = owned;
        grow(top, depth);
    }

    int lanes() {
        return top.size();
    }

    ListIterable<ImmutableList<Pick>> leaves() {
        return leaves;
    }

    /** For each new operation, those that it stands for. */
    ListIterable<ListIterable<Instruction>> operations() {
        return Lists.mutable.withAll(branches.values()).collect(Branch::originals);
    }

    Value emit(Builder ir) {
        return emit(top, ir, Maps.mutable.empty());
    }

    private void grow(ImmutableList<Pick> picks, int depth) {
        if (branches.containsKey(picks) || leaves.contains(picks)) {
            return;
        }
        ListIterable<Value> sources =
                picks.reject(Pick::isUndefined).collect(Pick::value).distinct();
        ListIterable<Instruction> originals = sources.selectInstancesOf(Instruction.class);
        if (depth == 0
                || sources.isEmpty()
                || originals.size() < sources.size()
                || !originals.allSatisfy(each ->
                        owned.contains(each) && Vectors.isLaneWise(each) && areAlike(originals.getFirst(), each))) {
            leaves.add(picks);
            return;
        }
        Instruction model = originals.getFirst();
        MutableList<ImmutableList<Pick>> operands = Lists.mutable.empty();
        model.operands().forEachWithIndex((operand, index) -> {
            if (operand.type() instanceof Type.Vector type) {
                operands.add(picks.collect(pick -> pick.value() instanceof Instruction original
                        ? Pick.follow(original.operand(index), pick.lane(), shuffle -> shuffle.block()
                                .equals(model.block()))
                        : Pick.undefined(type.element())));
            }
        });
        branches.put(picks, new Branch(originals, operands));
        operands.each(operand -> grow(operand, depth - 1));
    }

    private static boolean areAlike(Instruction first, Instruction other) {
        return first.opcode() == other.opcode()
                && first.type().equals(other.type())
                && first.detail().equals(other.detail())
                && first.attachment("fpmath").equals(other.attachment("fpmath"))
                && first.operands()
                        .corresponds(
                                other.operands(),
                                (one, two) -> one.type() instanceof Type.Vector
                                        ? one.type().equals(two.type())
                                        : one.equals(two));
    }

    private Value emit(ImmutableList<Pick> picks, Builder ir, MutableMap<ImmutableList<Pick>, Value> emitted) {
        Value value = emitted.get(picks);
        if (value == null) {
            Branch branch = branches.get(picks);
            value = branch == null
                    ? assemble(picks, ir)
                    : operate(branch, branch.operands().collect(operand -> emit(operand, ir, emitted)), ir);
            emitted.put(picks, value);
        }
        return value;
    }

    private static Value operate(Branch branch, ListIterable<Value> operands, Builder ir) {
        Instruction operation = Vectors.resized(ir, branch.originals().getFirst(), operands);
        operation.setFlags(operation.flags().select(flag -> branch.originals().allSatisfy(each -> each.has(flag))));
        return operation;
    }

    private static Value assemble(ImmutableList<Pick> picks, Builder ir) {
        Type element = Type.scalarOf(picks.getFirst().value().type());
        Type.Vector type = new Type.Vector(picks.size(), element);
        MutableList<Value> sources =
                picks.reject(Pick::isConstant).collect(Pick::value).distinct().toList();
        ListIterable<Value> known =
                picks.reject(Pick::isUndefined).collect(Pick::value).distinct();
        Value constants = known.size() == 1 && sources.isEmpty()
                ? new Constant.Splat(type, (Constant) known.getOnly())
                : new Constant.Aggregate(
                        type,
                        picks.collect(
                                pick -> pick.isConstant() ? (Constant) pick.value() : new Constant.Poison(element)));
        if (sources.isEmpty()) {
            return constants;
        } else if (known.size() > sources.size()) {
            sources.add(constants);
        }
        int[] starts = new int[sources.size()];
        IntStream.range(1, starts.length)
                .forEach(index -> starts[index] = starts[index - 1] + Shapes.lanes(sources.get(index - 1)));
        return ir.shuffle(ir.concatenate(sources), picks.size(), lane -> {
            Pick pick = picks.get(lane);
            if (pick.isConstant()) {
                return pick.isUndefined() ? -1 : starts[starts.length - 1] + lane;
            }
            return starts[sources.indexOf(pick.value())] + pick.lane();
        });
    }
}
