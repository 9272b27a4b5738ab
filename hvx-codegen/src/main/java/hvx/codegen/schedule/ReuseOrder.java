package hvx.codegen.schedule;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Operand;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * Delays an op until the value that it is to replace has been read, so that the two can share a register and need no
 * copy. That is a phi's next value, or a tied result. The code is in SSA form.
 */
public final class ReuseOrder {
    private static final int MOST_OPS = 400;

    /** The ops that begin a new value should follow those that read the old one. */
    private record Wish(BitSet readers, BitSet writers) {}

    private final MutableList<Op> ops;
    private final MutableIntIntMap writerOf = IntIntMaps.mutable.empty();
    private final MutableIntObjectMap<BitSet> readersOf = IntObjectMaps.mutable.empty();
    private final MutableList<Wish> wishes = Lists.mutable.empty();

    private ReuseOrder(MachineBlock block) {
        ops = block.ops();
        ops.forEachWithIndex((op, index) -> {
            op.defs().forEach(def -> writerOf.put(def.id(), index));
            op.uses()
                    .forEach(use ->
                            readersOf.getIfAbsentPut(use.id(), BitSet::new).set(index));
        });
        for (int index = 0; index < ops.size(); index++) {
            if (ops.get(index).isTied()) {
                wishForTies(ops.get(index), index);
            }
        }
        for (MachineBlock successor : block.successors().distinct()) {
            for (Phi phi : successor.phis()) {
                if (phi.inputs().get(block) instanceof Reg next
                        && readersOf.containsKey(phi.result().id())) {
                    wishForPhi(phi.result(), next);
                }
            }
        }
    }

    public static void run(MachineModel model) {
        for (MachineBlock block :
                model.function().blocks().select(each -> each.ops().size() <= MOST_OPS)) {
            if (block.successors().contains(block)) {
                copyPhisOfPhis(model, block);
            }
            if (block.ops().size() <= 2
                    || (block.successors().allSatisfy(next -> next.phis().isEmpty())
                            && block.ops().noneSatisfy(Op::isTied))) {
                continue;
            }
            ReuseOrder order = new ReuseOrder(block);
            if (order.wishes.anySatisfy(
                    wish -> wish.readers().length() > wish.writers().nextSetBit(0) + 1)) {
                block.setOps(order.reorder(Dependences.of(ScheduleRegion.of(block.ops(), unit -> true), model)));
            }
        }
    }

    /** A value that is handed from one phi to the next does need a copy, which should have a place among the ops. */
    private static void copyPhisOfPhis(MachineModel model, MachineBlock loop) {
        BitSet results = new BitSet();
        loop.phis().each(phi -> results.set(phi.result().id()));
        for (Phi phi : loop.phis()) {
            if (phi.inputs().get(loop) instanceof Reg next && results.get(next.id()) && next.units() == 1) {
                Reg handed = model.function().newReg(next.type());
                loop.add(Op.copy(handed, next));
                phi.add(loop, handed);
            }
        }
    }

    private void wishForTies(Op op, int index) {
        for (Reg input : tiedInputs(op)) {
            BitSet writer = new BitSet();
            writer.set(index);
            wishes.add(new Wish(readersOf.get(input.id()), writer));
        }
    }

    /** Tied ops keep to one register: the new value begins at the head of its chain, and the old one ends at its tail. */
    private void wishForPhi(Reg old, Reg next) {
        BitSet readers = new BitSet();
        BitSet heads = new BitSet();
        findHeads(next, heads);
        findReaders(old, readers);
        if (!heads.isEmpty()) {
            wishes.add(new Wish(readers, heads));
        }
    }

    private void findHeads(Reg value, BitSet heads) {
        int writer = writerOf.getIfAbsent(value.id(), -1);
        if (writer >= 0 && value.isVirtual()) {
            Op op = ops.get(writer);
            List<Reg> inputs = op.isCombine()
                    ? op.uses()
                    : tiedInputs(op)
                            .select(input ->
                                    input.type().single() == value.type().single());
            heads.set(writer, inputs.isEmpty());
            inputs.stream().distinct().forEach(input -> findHeads(input, heads));
        }
    }

    private void findReaders(Reg value, BitSet readers) {
        readersOf.getIfAbsent(value.id(), BitSet::new).stream().forEach(reader -> {
            if (!readers.get(reader)) {
                readers.set(reader);
                for (Operand operand : ops.get(reader).form().operands()) {
                    if (ops.get(reader).arg(operand) instanceof Arg.Tied tied
                            && tied.input().overlaps(value)) {
                        findReaders(tied.result(), readers);
                    }
                }
            }
        });
    }

    private static MutableList<Reg> tiedInputs(Op op) {
        MutableList<Reg> inputs = Lists.mutable.empty();
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Arg.Tied tied) {
                inputs.add(tied.input());
            }
        }
        return inputs;
    }

    private MutableList<Op> reorder(List<ScheduleNode> nodes) {
        BitSet[] below = new BitSet[nodes.size()];
        for (int i = nodes.size() - 1; i >= 0; i--) {
            below[i] = new BitSet();
            for (ScheduleNode.Edge edge : nodes.get(i).out()) {
                below[i].set(edge.to().index());
                below[i].or(below[edge.to().index()]);
            }
        }
        for (Wish wish : wishes) {
            if (wish.writers().stream().noneMatch(writer -> below[writer].intersects(wish.readers()))) {
                wish.writers().stream().forEach(writer -> grant(wish.readers(), writer, nodes, below));
            }
        }
        return earliestFirst(nodes);
    }

    private static void grant(BitSet readers, int writer, List<ScheduleNode> nodes, BitSet[] below) {
        if (below[writer].intersects(readers)) {
            return;
        }
        readers.stream().filter(reader -> reader != writer).forEach(reader -> nodes.get(reader)
                .precede(nodes.get(writer), 0, 0));
        for (int i = 0; i < below.length; i++) {
            if (i != writer && (readers.get(i) || below[i].intersects(readers))) {
                below[i].set(writer);
                below[i].or(below[writer]);
            }
        }
    }

    private static MutableList<Op> earliestFirst(List<ScheduleNode> nodes) {
        int[] waitingFor = nodes.stream().mapToInt(node -> node.in().size()).toArray();
        Queue<Integer> ready = new PriorityQueue<>();
        nodes.stream().filter(node -> node.in().isEmpty()).forEach(node -> ready.add(node.index()));
        MutableList<Op> ordered = Lists.mutable.empty();
        while (!ready.isEmpty()) {
            ScheduleNode node = nodes.get(ready.remove());
            ordered.add(node.op());
            for (ScheduleNode.Edge edge : node.out()) {
                if (--waitingFor[edge.to().index()] == 0) {
                    ready.add(edge.to().index());
                }
            }
        }
        return ordered;
    }
}
