package hvx.align.dataflow;

import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.align.dataflow.DataflowNode.Ref;
import hvx.align.loop.CountedLoop;
import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.BitSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.tuple.Tuples;

/** Builds the {@link DataflowGraph} of a loop. A subclass puts operations of its own in the place of some values. */
public class GraphBuilder {
    protected final CountedLoop loop;
    protected final AddressInfo info;
    private final MutableMap<Value, Ref> values = Maps.mutable.empty();
    private final MutableList<DataflowNode> nodes = Lists.mutable.empty();

    public GraphBuilder(CountedLoop loop, AddressInfo info) {
        this.loop = loop;
        this.info = info;
    }

    public final Ref value(Value value) {
        Ref known = values.get(value);
        if (known == null) {
            known = translate(value);
            values.put(value, known);
        }
        return known;
    }

    protected Ref translate(Value value) {
        if (loop.isInvariant(value)) {
            return add(new NodeOperation.Invariant(value), value.type(), Work.NONE);
        }
        Instruction instruction = (Instruction) value;
        if (instruction.is(Opcode.BITCAST)) {
            // Each reader casts for itself, so that one register is not carried under two types.
            return value(instruction.operand(0));
        } else if (instruction.is(Opcode.PHI)) {
            Ref carry = add(new NodeOperation.Carry(instruction), instruction.type(), Work.NONE);
            return connect(instruction, carry.earlier(1), Lists.fixedSize.of(loop.next(instruction)));
        }
        return copy(instruction, new NodeOperation.Copy(instruction, false), instruction.operands());
    }

    /** A node that does the instruction's work. */
    protected final Ref copy(Instruction instruction, NodeOperation operation, ListIterable<Value> operands) {
        return connect(instruction, add(operation, instruction.type(), Work.of(instruction, info)), operands);
    }

    /** The result is known before the operands are, which may lead back to it through a phi. */
    private Ref connect(Instruction instruction, Ref result, ListIterable<Value> operands) {
        values.put(instruction, result);
        result.node().inputs().addAllIterable(operands.collect(this::value));
        return result;
    }

    protected final Ref add(NodeOperation operation, Type type, Work work) {
        nodes.add(new DataflowNode(nodes.size(), operation, type, work));
        return new Ref(nodes.getLast(), 0);
    }

    /** Chains those of the instructions that touch memory, unless they only read. */
    public final void keepInOrder(ListIterable<Instruction> instructions) {
        ListIterable<Instruction> accesses =
                instructions.select(each -> Effect.of(each).touchesMemory());
        if (accesses.anySatisfy(NodeOperation.Copy::hasEffect)) {
            accesses.drop(1)
                    .forEachWithIndex((access, index) -> value(access).node().follow(value(accesses.get(index))));
        }
    }

    public final DataflowGraph finish(ListIterable<DataflowNode> roots, ListIterable<Instruction> liveOut) {
        ImmutableList<Pair<Instruction, Ref>> results =
                liveOut.collect(result -> Tuples.pair(result, value(result))).toImmutableList();
        MutableList<DataflowNode> order = Lists.mutable.empty();
        BitSet seen = new BitSet();
        roots.toList().withAll(nodes).each(node -> visit(node, seen, order));
        return new DataflowGraph(nodes.toImmutable(), roots.toImmutableList(), order.toImmutable(), results);
    }

    private static void visit(DataflowNode node, BitSet seen, MutableList<DataflowNode> order) {
        if (!node.isInvariant() && !seen.get(node.id())) {
            seen.set(node.id());
            node.sources().select(source -> source.lag() == 0).each(source -> visit(source.node(), seen, order));
            order.add(node);
        }
    }
}
