package hvx.align.pipeline;

import static java.util.Objects.requireNonNull;

import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.Iteration;
import hvx.align.dataflow.LoopExpander;
import hvx.align.dataflow.NodeOperation;
import hvx.align.dataflow.PeeledLoop;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.CountedLoop;
import hvx.align.pipeline.KernelGraph.Advancing;
import hvx.core.emit.Fences;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.MutableMap;

/** Emits a pipelined loop packet by packet, with a post-increment on each access that can have one. */
final class PipelineExpander extends LoopExpander {
    private final MutableMap<Instruction, KernelPointer> pointers = Maps.mutable.empty();

    private PipelineExpander(Schedule schedule, PeeledLoop code) {
        super(schedule, code);
    }

    /** Emits all but the branches, and returns the last value of each result and of each advancing pointer. */
    static MutableMap<Value, Value> emit(CountedLoop loop, KernelSchedule schedule, PeeledLoop code) {
        PipelineExpander expander = new PipelineExpander(schedule.schedule(), code);
        ListIterable<Advancing> leaders =
                advancing(schedule.schedule().sequence()).distinctBy(Advancing::phi);
        leaders.each(expander::setUp);
        for (int step = 0; step < code.unroll(); step++) {
            for (ListIterable<DataflowNode> packet : schedule.packets()) {
                expander.emitPacket(packet, step, schedule.isFenced());
            }
        }
        MutableMap<Value, Value> results = expander.finish();
        leaders.each(leader -> results.put(
                loop.next(leader.phi()),
                expander.pointer(leader).after(code.after() * leader.step(), code.epilogue())));
        return results;
    }

    private static ListIterable<Advancing> advancing(ListIterable<DataflowNode> nodes) {
        return nodes.collect(DataflowNode::operation).selectInstancesOf(Advancing.class);
    }

    private void setUp(Advancing leader) {
        MutableIntList offsets = IntLists.mutable.empty();
        for (int step = 0; step < code.unroll(); step++) {
            for (DataflowNode node : schedule.sequence()) {
                if (node.operation() instanceof Advancing access && access.phi().equals(leader.phi())) {
                    offsets.add(access.offset(step - schedule.stage(node)));
                }
            }
        }
        offsets.add(offsets.getFirst() + code.unroll() * leader.step());
        Value start = code.prologue().offset(code.first().value(leader.phi()), code.before() * leader.step());
        pointers.put(leader.phi(), new KernelPointer(code, start, offsets));
    }

    private void emitPacket(ListIterable<DataflowNode> packet, int step, boolean isFenced) {
        if (isFenced && advancing(packet).isEmpty()) {
            Fences.fence(code.kernel());
        } else if (isFenced) {
            advancing(packet).collect(this::pointer).distinct().each(KernelPointer::conceal);
        }
        packet.each(node -> emitInKernel(node, step));
    }

    @Override
    protected Value emit(NodeOperation operation, Iteration at, ListIterable<Value> inputs) {
        if (!(operation instanceof Advancing access)) {
            return super.emit(operation, at, inputs);
        }
        Builder ir = code.builder(at.part());
        UnaryOperator<Value> atAddress = address -> {
            MutableList<Value> operands = inputs.toList();
            operands.add(access.pointerIndex(), address);
            Instruction copy = access.copy().emit(operands, ir);
            copy.setAttachments(access.copy().original().attachments());
            return copy;
        };
        KernelPointer pointer = pointer(access);
        return switch (at.part()) {
            case PROLOGUE -> atAddress.apply(ir.offset(code.first().value(access.phi()), access.offset(at.index())));
            case KERNEL -> pointer.access(atAddress);
            case EPILOGUE -> atAddress.apply(pointer.after(access.offset(at.index() + code.after()), ir));
        };
    }

    private KernelPointer pointer(Advancing access) {
        return requireNonNull(pointers.get(access.phi()));
    }
}
