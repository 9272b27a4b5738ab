package hvx.align.dataflow;

import hvx.align.dataflow.DataflowNode.Ref;
import hvx.align.dataflow.Iteration.Part;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.api.tuple.Pair;

/**
 * Expands a {@link Schedule} into the straight-line code of a {@link PeeledLoop}. The kernel holds every node of some
 * steps, and has older values from phis. The prologue and epilogue hold just the instances that are needed.
 */
public class LoopExpander {
    /** No effect lies more iterations than this outside the input's own. */
    public static final int OVERHANG = 2;

    private record Instance(DataflowNode node, Iteration at) {
        Instance moved(Part part, int by) {
            return new Instance(node, new Iteration(part, at.index() + by));
        }
    }

    private record Cast(Value value, Type type, Part part) {}

    private record Carried(Instance instance, Instruction phi) {}

    protected final PeeledLoop code;
    protected final Schedule schedule;
    private final MutableMap<Instance, Value> emitted = Maps.mutable.empty();
    private final MutableMap<Cast, Value> casts = Maps.mutable.empty();
    private final MutableList<Carried> carried = Lists.mutable.empty();

    public LoopExpander(Schedule schedule, PeeledLoop code) {
        this.schedule = schedule;
        this.code = code;
    }

    /** Emits one instance, given the inputs that it reads. A subclass adds the operations that its graph has. */
    protected Value emit(NodeOperation operation, Iteration at, ListIterable<Value> inputs) {
        if (operation instanceof NodeOperation.Copy copy) {
            return copy.emit(
                    inputs.collectWithIndex((input, index) ->
                            cast(input, copy.original().operand(index).type(), at.part())),
                    code.builder(at.part()));
        } else if (operation instanceof NodeOperation.Carry carry) {
            return at.isReal() ? inputs.getOnly() : code.first().value(carry.phi());
        }
        return code.first().value(((NodeOperation.Invariant) operation).value());
    }

    /** The caller takes each step's nodes in the schedule's sequence. */
    public final Value emitInKernel(DataflowNode node, int step) {
        return value(new Instance(node, new Iteration(Part.KERNEL, step - schedule.stage(node))));
    }

    /** Emits the rest but for the branches, and returns the last value of each of the graph's results. */
    public final MutableMap<Value, Value> finish() {
        ListIterable<Pair<Instruction, Ref>> wanted = schedule.graph().results();
        emitNeeded(effects(Part.EPILOGUE).withAll(wanted.collect(result -> last(result.getTwo()))));
        MutableMap<Value, Value> results = wanted.toMap(Pair::getOne, result -> code.epilogue()
                .reinterpret(value(last(result.getTwo())), result.getOne().type()));
        closePhis();
        return results;
    }

    /** What has been emitted for these nodes in one part, in no order. */
    public final MutableList<Instruction> instances(SetIterable<DataflowNode> nodes, Part part) {
        return emitted.select((instance, value) ->
                        nodes.contains(instance.node()) && instance.at().part() == part && !needsPhi(instance))
                .selectInstancesOf(Instruction.class)
                .toList();
    }

    /** Once for all readers, so that vector selection sees that they read the same. */
    private Value cast(Value value, Type type, Part part) {
        return casts.getIfAbsentPut(
                new Cast(value, type, part), () -> code.builder(part).reinterpret(value, type));
    }

    private static Instance last(Ref result) {
        return new Instance(result.node(), new Iteration(Part.EPILOGUE, -1 - result.lag()));
    }

    private MutableList<Instance> effects(Part part) {
        MutableList<Instance> effects = Lists.mutable.empty();
        for (DataflowNode root : schedule.graph().roots()) {
            int from = part == Part.PROLOGUE ? -OVERHANG : -code.after() - schedule.stage(root);
            int to = part == Part.PROLOGUE ? code.before() - schedule.stage(root) : OVERHANG;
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
            feed(carried.get(index), Part.KERNEL, code.unroll());
        }
        emitNeeded(effects(Part.PROLOGUE)
                .withAll(carried.collect(each -> each.instance().moved(Part.PROLOGUE, code.before()))));
        carried.each(each -> feed(each, Part.PROLOGUE, code.before()));
    }

    private void feed(Carried each, Part from, int steps) {
        Builder ir = code.builder(from);
        each.phi()
                .addIncoming(
                        ir.reinterpret(
                                value(each.instance().moved(from, steps)),
                                each.phi().type()),
                        ir.block());
    }

    private Value value(Instance instance) {
        if (instance.node().isInvariant()) {
            return once(new Instance(instance.node(), new Iteration(Part.PROLOGUE, 0)));
        }
        return once(ranInKernel(instance) ? instance.moved(Part.KERNEL, code.after() + code.unroll()) : instance);
    }

    private Value once(Instance instance) {
        Value value = emitted.get(instance);
        if (value == null) {
            if (needsPhi(instance)) {
                carried.add(
                        new Carried(instance, code.kernel().phi(instance.node().type())));
                value = carried.getLast().phi();
            } else {
                value = emit(
                        instance.node().operation(),
                        instance.at(),
                        inputs(instance).collect(this::value));
            }
            emitted.put(instance, value);
        }
        return value;
    }

    /** A phi of the input needs none of its own once the prologue has used up its start. */
    private boolean needsPhi(Instance instance) {
        boolean isPassedOn = instance.node().operation() instanceof NodeOperation.Carry
                && instance.at().index() + code.before() >= 0;
        return instance.at().part() == Part.KERNEL && step(instance) < 0 && !isPassedOn;
    }

    private MutableList<Instance> inputs(Instance instance) {
        return instance.node()
                .inputs()
                .selectWithIndex((input, index) -> instance.node().operation().reads(index, instance.at()))
                .collect(input -> new Instance(input.node(), instance.at().earlier(input.lag())));
    }

    private boolean ranInKernel(Instance instance) {
        return instance.at().part() == Part.EPILOGUE && step(instance) < -code.after();
    }

    private int step(Instance instance) {
        return instance.at().index() + schedule.stage(instance.node());
    }
}
