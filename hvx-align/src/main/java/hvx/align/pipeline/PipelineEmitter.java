package hvx.align.pipeline;

import static java.util.Objects.requireNonNull;

import hvx.align.loop.Stream;
import hvx.align.pipeline.Iteration.Part;
import hvx.core.emit.Fences;
import hvx.core.emit.Hvx;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Expands a {@link Pipeline} into straight-line code for its three parts. The kernel holds every node of some steps,
 * and has older values from phis. The prologue and epilogue hold just the instances that are needed, in schedule order.
 */
final class PipelineEmitter {
    /** No effect lies more iterations than this outside the input's own. */
    private static final int OVERHANG = 2;

    private record Instance(Node node, Iteration at) {}

    private record Carried(Instance instance, Instruction phi) {}

    private final Pipeline pipeline;
    private final Schedule schedule;
    private final Graph graph;
    private final Map<Part, Hvx> parts;
    private final FirstIteration first;
    private final MutableMap<Track, Cursor> cursors = Maps.mutable.empty();
    private final MutableMap<Track, KernelPointer> pointers = Maps.mutable.empty();
    private final MutableMap<Node, Value> invariants = Maps.mutable.empty();
    private final MutableMap<Instance, Value> emitted = Maps.mutable.empty();
    private final MutableList<Carried> carried = Lists.mutable.empty();
    private final Map<Part, OperationEmitter> emitters = new EnumMap<>(Part.class);

    PipelineEmitter(Pipeline pipeline, Map<Part, Hvx> parts, FirstIteration first) {
        this.pipeline = pipeline;
        this.schedule = pipeline.schedule();
        this.graph = schedule.graph();
        this.parts = parts;
        this.first = first;
        parts.forEach((part, hvx) -> emitters.put(part, new OperationEmitter(hvx, cursors, first, this::address)));
    }

    /** Emits all but the branches, for so many iterations, and returns the last value of each of the graph's results. */
    MutableMap<Value, Value> emit(Value iterations) {
        setUp(iterations);
        for (int step = 0; step < pipeline.unroll(); step++) {
            for (ListIterable<Node> packet : schedule.packets()) {
                emitPacket(packet, step);
            }
        }
        emitNeeded(effects(Part.EPILOGUE).withAll(graph.results().valuesView().collect(this::last)));
        MutableMap<Value, Value> results = Maps.mutable.empty();
        graph.nodes().each(node -> graph.results().forEachKeyValue((original, result) -> {
            if (result.node().equals(node)) {
                results.put(original, builder(Part.EPILOGUE).reinterpret(value(last(result)), original.type()));
            }
        }));
        closePhis();
        return results;
    }

    private void emitPacket(ListIterable<Node> packet, int step) {
        ListIterable<KernelPointer> moving = packet.collect(Node::operation)
                .selectInstancesOf(Operation.BlockAccess.class)
                .collect(this::pointer);
        if (pipeline.isFenced() && moving.isEmpty()) {
            Fences.fence(builder(Part.KERNEL));
        } else if (pipeline.isFenced()) {
            moving.each(KernelPointer::conceal);
        }
        packet.each(node -> value(new Instance(node, new Iteration(Part.KERNEL, step - schedule.stage(node)))));
        moving.each(KernelPointer::advance);
    }

    private void setUp(Value iterations) {
        Hvx hvx = hvx(Part.PROLOGUE);
        Builder kernel = builder(Part.KERNEL);
        for (Track track : graph.tracks().select(graph::accesses)) {
            int step = track.stream().step();
            Cursor cursor = Cursor.emit(track, phase(step), iterations, hvx, first);
            Value start = hvx.ir().offset(cursor.firstBlock(), pipeline.before() * step);
            cursors.put(track, cursor);
            pointers.put(track, new KernelPointer(hvx.ir(), kernel, start, kernelOffsets(track)));
        }
        for (Node node : graph.nodes()) {
            if (node.operation() instanceof Operation.Invariant invariant) {
                Value value = first.value(invariant.value());
                invariants.put(
                        node, invariant.isRotated() ? hvx.vlalign(value, value, phase(hvx.vectorBytes())) : value);
            }
        }
    }

    /** By how many bytes the phase moves something that advances by this step. */
    private Value phase(int step) {
        Stream anchor = graph.phase().anchor();
        if (anchor == null) {
            return Constant.i32(0);
        }
        Builder ir = builder(Part.PROLOGUE);
        Value own = ir.binary(Opcode.AND, ir.address(anchor.emitStart(ir, first)), anchor.vectorBytes() - 1);
        int wider = Integer.numberOfTrailingZeros(step) - Integer.numberOfTrailingZeros(anchor.step());
        return ir.binary(wider > 0 ? Opcode.SHL : Opcode.LSHR, own, Math.abs(wider));
    }

    private int[] kernelOffsets(Track track) {
        MutableIntList offsets = IntLists.mutable.empty();
        for (int step = 0; step < pipeline.unroll(); step++) {
            for (Node node : schedule.sequence()) {
                if (node.operation() instanceof Operation.BlockAccess access
                        && access.track().equals(track)) {
                    offsets.add(access.offset(step - schedule.stage(node)));
                }
            }
        }
        return offsets.with(
                        offsets.getFirst() + pipeline.unroll() * track.stream().step())
                .toArray();
    }

    private Value address(Operation.BlockAccess access, Iteration at) {
        Builder ir = builder(at.part());
        return switch (at.part()) {
            case PROLOGUE ->
                ir.offset(requireNonNull(cursors.get(access.track())).firstBlock(), access.offset(at.index()));
            case KERNEL -> pointer(access).current();
            case EPILOGUE -> pointer(access).after(access.offset(at.index() + pipeline.after()), ir);
        };
    }

    private KernelPointer pointer(Operation.BlockAccess access) {
        return requireNonNull(pointers.get(access.track()));
    }

    private Instance last(Node.Ref result) {
        return new Instance(result.node(), new Iteration(Part.EPILOGUE, -1 - result.lag()));
    }

    private MutableList<Instance> effects(Part part) {
        MutableList<Instance> effects = Lists.mutable.empty();
        for (Node root : graph.roots()) {
            int from = part == Part.PROLOGUE ? -OVERHANG : -pipeline.after() - schedule.stage(root);
            int to = part == Part.PROLOGUE ? pipeline.before() - schedule.stage(root) : OVERHANG;
            for (int index = from; index < to; index++) {
                effects.add(new Instance(root, new Iteration(part, index)));
            }
        }
        return effects.select(effect -> effect.node().operation().acts(effect.at()));
    }

    private void emitNeeded(ListIterable<Instance> wanted) {
        MutableSet<Instance> seen = Sets.mutable.empty();
        MutableList<Instance> needed = Lists.mutable.empty();
        Deque<Instance> pending = new ArrayDeque<>(wanted.toList());
        while (!pending.isEmpty()) {
            Instance instance = pending.pop();
            if (!instance.node().isInvariant() && !ranInKernel(instance) && seen.add(instance)) {
                needed.add(instance);
                pending.addAll(inputs(instance));
            }
        }
        needed.sortThisByLong(instance ->
                        schedule.moment(instance.node(), instance.at().index()))
                .each(this::value);
    }

    private void closePhis() {
        // The value that a phi gets from the kernel's end may be an older phi, which then joins the list.
        for (int index = 0; index < carried.size(); index++) {
            Carried each = carried.get(index);
            Instance next =
                    new Instance(each.instance().node(), each.instance().at().earlier(-pipeline.unroll()));
            each.phi()
                    .addIncoming(
                            cast(Part.KERNEL, value(next), each.phi()),
                            builder(Part.KERNEL).block());
        }
        MutableList<Instance> starts = carried.collect(each -> new Instance(
                each.instance().node(),
                new Iteration(Part.PROLOGUE, each.instance().at().index() + pipeline.before())));
        emitNeeded(effects(Part.PROLOGUE).withAll(starts));
        carried.forEachInBoth(starts, (each, start) -> each.phi()
                .addIncoming(
                        cast(Part.PROLOGUE, value(start), each.phi()),
                        builder(Part.PROLOGUE).block()));
    }

    private Value value(Instance instance) {
        Node node = instance.node();
        if (node.isInvariant()) {
            return requireNonNull(invariants.get(node));
        } else if (ranInKernel(instance)) {
            int index = instance.at().index() + pipeline.after() + pipeline.unroll();
            return value(new Instance(node, new Iteration(Part.KERNEL, index)));
        }
        Value value = emitted.get(instance);
        if (value == null) {
            value = instance.at().part() == Part.KERNEL && step(instance) < 0 ? carry(instance) : compute(instance);
            emitted.put(instance, value);
        }
        return value;
    }

    private Value compute(Instance instance) {
        MutableList<Value> inputs = inputs(instance).collect(this::value);
        return requireNonNull(emitters.get(instance.at().part()))
                .emit(instance.node().operation(), instance.at(), inputs);
    }

    private Value carry(Instance instance) {
        carried.add(
                new Carried(instance, builder(Part.KERNEL).phi(instance.node().type())));
        return carried.getLast().phi();
    }

    private MutableList<Instance> inputs(Instance instance) {
        return instance.node()
                .inputs
                .selectWithIndex((input, index) -> instance.node().operation().reads(index, instance.at()))
                .collect(input -> new Instance(input.node(), instance.at().earlier(input.lag())));
    }

    private boolean ranInKernel(Instance instance) {
        return instance.at().part() == Part.EPILOGUE && step(instance) < -pipeline.after();
    }

    private int step(Instance instance) {
        return instance.at().index() + schedule.stage(instance.node());
    }

    private Value cast(Part part, Value value, Value like) {
        return builder(part).reinterpret(value, like.type());
    }

    private Hvx hvx(Part part) {
        return requireNonNull(parts.get(part));
    }

    private Builder builder(Part part) {
        return hvx(part).ir();
    }
}
