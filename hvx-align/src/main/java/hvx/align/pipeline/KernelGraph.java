package hvx.align.pipeline;

import static java.util.Objects.requireNonNull;

import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.DataflowNode.Ref;
import hvx.align.dataflow.GraphBuilder;
import hvx.align.dataflow.Iteration;
import hvx.align.dataflow.NodeOperation;
import hvx.align.loop.CountedLoop;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Evolution;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.LoopFacts;
import hvx.core.timing.Demand;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.SetIterable;

/** The graph of a loop that is to be pipelined, with an edge wherever two accesses must keep their order. */
final class KernelGraph extends GraphBuilder {
    /** A vector access at a constant offset from a phi that moves by a constant step. */
    record Advancing(NodeOperation.Copy copy, int pointerIndex, Instruction phi, int step, int offset)
            implements NodeOperation {
        @Override
        public boolean isPlain(Iteration at) {
            return copy.isPlain(at);
        }

        @Override
        public boolean acts(Iteration at) {
            return copy.acts(at);
        }

        int offset(int iteration) {
            return offset + iteration * step;
        }
    }

    private final MutableMap<Instruction, Advancing> advancing = Maps.mutable.empty();

    private KernelGraph(CountedLoop loop, AddressInfo info) {
        super(loop, info);
    }

    /** A pointer that accesses advance is no result, as the pipelined loop keeps its own. */
    static DataflowGraph of(CountedLoop loop, AddressInfo info) {
        KernelGraph builder = new KernelGraph(loop, info);
        ListIterable<DataflowNode> roots = loop.instructions()
                .select(NodeOperation.Copy::hasEffect)
                .collect(effect -> builder.value(effect).node());
        ListIterable<Instruction> accesses =
                loop.instructions().select(each -> Effect.of(each).touchesMemory());
        accesses.each(builder::value);
        accesses.forEachWithIndex((first, one) ->
                accesses.forEachWithIndex((second, other) -> builder.order(first, second, one < other ? 0 : 1)));
        SetIterable<Value> pointers =
                builder.advancing.collect(access -> loop.next(access.phi())).toSet();
        return builder.finish(roots, loop.liveOut().reject(pointers::contains));
    }

    @Override
    protected Ref translate(Value value) {
        if (value instanceof Instruction access && loop.defines(access) && isClearedBlock(access)) {
            Value pointer = Effect.pointers(access).getFirst();
            Value base = pointer instanceof Instruction sum && sum.is(Opcode.GETELEMENTPTR) ? sum.operand(0) : pointer;
            Evolution evolution = info.analyses().evolution();
            OptionalInt offset = evolution.of(pointer).minus(evolution.of(base)).asConstant();
            if (base instanceof Instruction phi
                    && phi.is(Opcode.PHI)
                    && loop.defines(phi)
                    && phi.type().equals(Type.PTR)
                    && loop.step(phi).isPresent()
                    && offset.isPresent()) {
                int index = access.operands().indexOf(pointer);
                advancing.put(
                        access,
                        new Advancing(
                                new NodeOperation.Copy(access, false),
                                index,
                                phi,
                                loop.step(phi).getAsInt(),
                                offset.getAsInt()));
                return copy(
                        access,
                        requireNonNull(advancing.get(access)),
                        access.operands().rejectWithIndex((operand, at) -> at == index));
            }
        }
        return super.translate(value);
    }

    private boolean isClearedBlock(Instruction instruction) {
        Demand demand = Work.of(instruction, info).each();
        return instruction.attachment(LoopFacts.KIND).isPresent() && demand.loads() + demand.stores() == 1;
    }

    /** Makes the second wait for the first, which ran at least so many iterations earlier. */
    private void order(Instruction first, Instruction second, int lag) {
        boolean firstWrites = Effect.of(first) == Effect.WRITE;
        boolean secondWrites = Effect.of(second) == Effect.WRITE;
        if (!first.equals(second) && (firstWrites || secondWrites) && !areApart(first, second)) {
            int cleared = firstWrites ? LoopFacts.clearance(first, second) + 1 : 0;
            value(second).node().follow(value(first).earlier(Math.max(lag, cleared)));
        }
    }

    private boolean areApart(Instruction first, Instruction second) {
        Advancing one = advancing.get(first);
        Advancing other = advancing.get(second);
        if (one != null && other != null && one.phi().equals(other.phi()) && one.step() != 0) {
            int distance = Math.floorMod(one.offset() - other.offset(), Math.abs(one.step()));
            int size = info.target().vectorBytes()
                    * Math.max(
                            Work.of(first, info).count(), Work.of(second, info).count());
            return Math.min(distance, Math.abs(one.step()) - distance) >= size;
        }
        return info.analyses().aliasing().areApartThroughout(loop.loop(), first, second);
    }
}
