package hvx.align.stream;

import static java.util.Objects.requireNonNull;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.align.dataflow.DataflowGraph;
import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.DataflowNode.Ref;
import hvx.align.dataflow.GraphBuilder;
import hvx.align.dataflow.NodeOperation;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Phase;
import hvx.align.loop.Reduction;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.impl.list.Interval;

/**
 * Builds the {@link DataflowGraph} of a loop in one phase. An iteration loads only the blocks that are new to it, and makes
 * only the windows that are; it has the others from the iterations before.
 */
final class StreamGraph extends GraphBuilder {
    private record Member(Track layout, Access access) {
        /** How far above the start of window 0 it lies. */
        int start() {
            return layout.stream().offsetOf(access) + layout.lead();
        }
    }

    private record Key(NodeOperation operation, ListIterable<Ref> inputs) {}

    private final Phase phase;
    private final int vectorBytes;
    private final MutableMap<Value, Member> members = Maps.mutable.empty();

    private final MutableMap<Key, Ref> shared = Maps.mutable.empty();

    private StreamGraph(CountedLoop loop, AddressInfo info, Phase phase) {
        super(loop, info);
        this.phase = phase;
        this.vectorBytes = info.target().vectorBytes();
    }

    static RealignedBody build(CountedLoop loop, Body body, Phase phase, AddressInfo info) {
        return new StreamGraph(loop, info, phase).build(body);
    }

    private RealignedBody build(Body body) {
        ImmutableList<Track> layouts = body.streams().collect(stream -> Track.of(stream, phase, info));
        for (Track layout : layouts) {
            layout.stream().members().each(access -> members.put(access.instruction(), new Member(layout, access)));
        }
        MutableList<DataflowNode> roots = Lists.mutable.empty();
        for (Instruction instruction : loop.instructions()) {
            Member member = members.get(instruction);
            if (member != null && member.access().isStore()) {
                roots.addAll(store(member));
            } else if (member == null
                    && body.others().contains(instruction)
                    && NodeOperation.Copy.hasEffect(instruction)) {
                roots.add(value(instruction).node());
            }
        }
        keepInOrder(body.others());
        return new RealignedBody(phase, layouts, Schedule.sequential(finish(roots, body.results())));
    }

    @Override
    protected Ref translate(Value value) {
        if (phase.rotated().contains(value)) {
            return add(new BlockOperation.Rotated(value), value.type(), Work.NONE);
        } else if (members.containsKey(value)) {
            return load(requireNonNull(members.get(value)));
        } else if (value instanceof Instruction work
                && !loop.isInvariant(work)
                && !work.is(Opcode.BITCAST)
                && !work.is(Opcode.PHI)) {
            return Reduction.of(work, vectorBytes)
                    .flatMap(tree -> factor(tree, Work.of(work, info)))
                    .orElseGet(() -> copy(work, new NodeOperation.Copy(work, phase.isShifted()), work.operands()));
        }
        return super.translate(value);
    }

    /** Combines the terms that one amount slides, and then slides once: a 3 x 3 filter needs two slides, not six. */
    private Optional<Ref> factor(Reduction tree, Work work) {
        Map<Integer, MutableList<Member>> bySlide = new TreeMap<>();
        for (Value term : tree.terms()) {
            Member load = members.get(term);
            if (load == null || slide(load) % tree.laneBytes() != 0) {
                return Optional.empty();
            }
            bySlide.computeIfAbsent(slide(load), bytes -> Lists.mutable.empty()).add(load);
        }
        if (bySlide.entrySet().stream()
                .noneMatch(group -> group.getKey() != 0 && group.getValue().size() > 1)) {
            return Optional.empty();
        }
        MutableList<Ref> slid = Lists.mutable.empty();
        bySlide.forEach((bytes, loads) ->
                slid.add(slide(bytes, next -> combine(tree, work, loads.collect(load -> window(load, next))))));
        return Optional.of(combine(tree, work, slid));
    }

    /** The same terms give the same nodes, from whichever iteration they are taken. */
    private Ref combine(Reduction tree, Work work, MutableList<Ref> terms) {
        int lag = terms.collectInt(Ref::lag).min();
        NodeOperation operation = new NodeOperation.Copy(tree.root(), true);
        MutableList<Ref> callee = tree.root().operands().drop(2).collect(this::value);
        return terms.collect(term -> term.earlier(-lag))
                .sortThisByInt(term -> term.node().id())
                .reduce((left, right) -> share(
                        operation,
                        work,
                        Lists.mutable.of(left, right).withAll(callee).toArray(new Ref[0])))
                .orElseThrow()
                .earlier(lag);
    }

    private Ref load(Member member) {
        Ref[] registers = new Ref[member.access().size() / vectorBytes];
        for (int index = 0; index < registers.length; index++) {
            int first = index;
            registers[index] = slide(slide(member), next -> window(member, first + next));
        }
        return registers.length == 1
                ? registers[0]
                : share(new BlockOperation.Join(member.access().type()), Work.NONE, registers);
    }

    /** The register that starts so many bytes into window 0, and runs on into window 1. */
    private Ref slide(int bytes, IntFunction<Ref> window) {
        Ref low = window.apply(0);
        return bytes == 0
                ? low
                : share(new BlockOperation.Slide(bytes), Work.one(Demand.PERMUTE), window.apply(1), low);
    }

    private int slide(Member load) {
        return load.start() % vectorBytes;
    }

    /** Counts from the window in which the load starts. */
    private Ref window(Member load, int index) {
        return window(load.layout(), load.start() / vectorBytes + index);
    }

    private Ref window(Track layout, int index) {
        int last = (layout.lead() + layout.stream().length() - 1) / vectorBytes;
        int firstNew = layout.stream().step() > 0 ? last + 1 - layout.windowsPerIteration() : 0;
        if (layout.isAligned()) {
            return block(layout, index, firstNew);
        }
        int firstNewBlock = layout.stream().step() > 0 ? firstNew : -1;
        return recurring(
                layout,
                index,
                firstNew,
                own -> share(
                        new BlockOperation.ToWindow(layout),
                        Work.one(Demand.PERMUTE),
                        block(layout, own, firstNewBlock),
                        block(layout, own - 1, firstNewBlock)));
    }

    private Ref block(Track layout, int index, int firstNew) {
        return recurring(
                layout, index, firstNew, own -> share(new BlockOperation.Load(layout, own), Work.one(Demand.LOAD)));
    }

    /** Finds the iteration to which an index is new, given the first of those that are new to this one. */
    private static Ref recurring(Track layout, int index, int firstNew, IntFunction<Ref> own) {
        int distance = Math.floorDiv(index - firstNew, layout.windowsPerIteration());
        return own.apply(index - distance * layout.windowsPerIteration())
                .earlier(-distance * Integer.signum(layout.stream().step()));
    }

    /** The stores of the blocks that this member is the last to feed. */
    private MutableList<DataflowNode> store(Member member) {
        Track layout = member.layout();
        boolean isMasked = layout.stream().members().anySatisfy(Access::isMasked);
        int first = layout.stream().offsetOf(member.access()) / vectorBytes
                + (layout.isAligned() || layout.stream().step() > 0 ? 0 : 1);
        return Interval.fromTo(first, first + member.access().size() / vectorBytes - 1)
                .collect(block -> {
                    Ref data = toBlock(layout, block, window -> dataWindow(layout, window));
                    NodeOperation store = new BlockOperation.Store(layout, block);
                    return isMasked
                            ? share(store, Work.one(Demand.STORE.plus(Demand.SCALAR)), data, predicate(layout, block))
                            : share(store, Work.one(Demand.STORE), data);
                })
                .collect(Ref::node)
                .toList();
    }

    private Ref toBlock(Track layout, int block, IntFunction<Ref> window) {
        Ref high = recurring(layout, block, 0, window);
        return layout.isAligned()
                ? high
                : share(
                        new BlockOperation.ToBlock(layout, block),
                        Work.one(Demand.PERMUTE),
                        high,
                        recurring(layout, block - 1, 0, window));
    }

    private Ref dataWindow(Track layout, int window) {
        Access store = memberAt(layout, window);
        Ref stored = value(store.storedValue());
        int index = window - layout.stream().offsetOf(store) / vectorBytes;
        if (store.size() == vectorBytes) {
            return stored;
        }
        return stored.node().operation() instanceof BlockOperation.Join
                ? stored.node().inputs().get(index).earlier(stored.lag())
                : share(new BlockOperation.RegisterOf(index), Work.NONE, stored);
    }

    private Ref predicate(Track layout, int block) {
        Access store = memberAt(layout, Math.min(block, layout.windowsPerIteration() - 1));
        if (layout.isAligned()
                && store.size() == vectorBytes
                && Type.scalarOf(store.type()).equals(Type.I8)) {
            return value(store.mask());
        }
        Ref bytes = toBlock(layout, block, window -> maskWindow(layout, window));
        return share(new BlockOperation.ToPredicate(), Work.one(Demand.MULTIPLY), bytes);
    }

    private Ref maskWindow(Track layout, int window) {
        Access store = memberAt(layout, window);
        int index = window - layout.stream().offsetOf(store) / vectorBytes;
        return share(
                new BlockOperation.MaskRegisterOf((Type.Vector) store.type(), index),
                Work.one(Demand.ALU),
                value(store.mask()));
    }

    private Access memberAt(Track layout, int window) {
        return layout.stream()
                .members()
                .select(store -> layout.stream().offsetOf(store) <= window * vectorBytes)
                .maxBy(Access::offset);
    }

    private Ref share(NodeOperation operation, Work work, Ref... inputs) {
        return shared.getIfAbsentPut(new Key(operation, Lists.immutable.of(inputs)), () -> {
            Ref added = add(operation, typeOf(operation), work);
            added.node().inputs().addAll(Lists.fixedSize.of(inputs));
            return added;
        });
    }

    private Type typeOf(NodeOperation operation) {
        HvxOps hvx = new HvxOps(Builder.before(loop.body().terminator()), info.target());
        if (operation instanceof NodeOperation.Copy copy) {
            return copy.original().type();
        } else if (operation instanceof BlockOperation.Join join) {
            return join.joined();
        }
        return operation instanceof BlockOperation.ToPredicate ? hvx.predicateType() : hvx.registerType();
    }
}
