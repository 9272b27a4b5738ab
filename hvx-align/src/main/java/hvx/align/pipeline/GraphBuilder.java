package hvx.align.pipeline;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Work;
import hvx.align.loop.Body;
import hvx.align.loop.CountedLoop;
import hvx.align.loop.Phase;
import hvx.align.loop.Reduction;
import hvx.align.pipeline.Node.Ref;
import hvx.core.analysis.Effect;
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
 * Builds the {@link Graph} of a loop in one phase. An iteration loads only the blocks that are new to it, and makes
 * only the windows that are; it has the others from the iterations before.
 */
final class GraphBuilder {
    private record Member(Track track, Access access) {
        /** How far above the start of window 0 it lies. */
        int start() {
            return track.stream().offsetOf(access) + track.lead();
        }
    }

    private record Key(Operation operation, ListIterable<Ref> inputs) {}

    private final CountedLoop loop;
    private final AddressInfo info;
    private final Phase phase;
    private final int vectorBytes;
    private final MutableMap<Instruction, Member> members = Maps.mutable.empty();
    private final MutableMap<Value, Ref> values = Maps.mutable.empty();
    private final MutableMap<Key, Ref> shared = Maps.mutable.empty();
    private final MutableList<Node> nodes = Lists.mutable.empty();

    private GraphBuilder(CountedLoop loop, AddressInfo info, Phase phase) {
        this.loop = loop;
        this.info = info;
        this.phase = phase;
        this.vectorBytes = info.target().vectorBytes();
    }

    static Graph build(CountedLoop loop, Body body, Phase phase, AddressInfo info) {
        return new GraphBuilder(loop, info, phase).build(body);
    }

    private Graph build(Body body) {
        ImmutableList<Track> tracks = body.streams().collect(stream -> Track.of(stream, phase, info));
        for (Track track : tracks) {
            track.stream().members().each(access -> members.put(access.instruction(), new Member(track, access)));
        }
        MutableList<Node> roots = Lists.mutable.empty();
        for (Instruction instruction : loop.instructions()) {
            Member member = members.get(instruction);
            if (member != null && member.access().isStore()) {
                roots.addAll(store(member));
            } else if (member == null && body.others().contains(instruction) && hasEffect(instruction)) {
                roots.add(value(instruction).node());
            }
        }
        MutableMap<Value, Ref> results = body.results().toMap(result -> result, this::value);
        keepInOrder(body.others().select(other -> Effect.of(other).touchesMemory()));
        return new Graph(phase, tracks, nodes.toImmutable(), roots.toImmutable(), results.toImmutable());
    }

    private static boolean hasEffect(Instruction instruction) {
        return Effect.of(instruction) == Effect.WRITE || Effect.of(instruction) == Effect.PREFETCH;
    }

    private void keepInOrder(ListIterable<Instruction> operations) {
        if (operations.anySatisfy(GraphBuilder::hasEffect)) {
            Ref previous = value(operations.getLast()).earlier(1);
            for (Ref operation : operations.collect(this::value)) {
                operation.node().follows.add(previous);
                previous = operation;
            }
        }
    }

    private Ref value(Value value) {
        Ref known = values.get(value);
        if (known == null) {
            known = translate(value);
            values.put(value, known);
        }
        return known;
    }

    private Ref translate(Value value) {
        if (loop.isInvariant(value)) {
            return share(new Operation.Invariant(value, phase.rotated().contains(value)), Work.NONE);
        }
        Instruction instruction = (Instruction) value;
        Member member = members.get(instruction);
        if (member != null) {
            return load(member);
        } else if (instruction.is(Opcode.BITCAST)) {
            // Each reader casts for itself, so that one register is not carried under two types.
            return value(instruction.operand(0));
        } else if (instruction.is(Opcode.PHI)) {
            return carry(instruction);
        }
        Work work = Work.of(instruction, info);
        Optional<Ref> factored = Reduction.of(instruction, vectorBytes).flatMap(tree -> factor(tree, work));
        if (factored.isPresent()) {
            return factored.get();
        }
        Ref copy = add(new Operation.Copy(instruction, phase.isShifted(), hasEffect(instruction)), work);
        // Known before its operands are, which may lead back to it through a phi.
        values.put(instruction, copy);
        copy.node().inputs.addAll(instruction.operands().collect(this::value));
        return copy;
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
        Operation operation = new Operation.Copy(tree.root(), true, false);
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

    private Ref carry(Instruction phi) {
        Ref carry = add(new Operation.Carry(phi), Work.NONE);
        values.put(phi, carry.earlier(1));
        carry.node().inputs.add(value(loop.next(phi)));
        return carry.earlier(1);
    }

    private Ref load(Member member) {
        Ref[] registers = new Ref[member.access().size() / vectorBytes];
        for (int index = 0; index < registers.length; index++) {
            int first = index;
            registers[index] = slide(slide(member), next -> window(member, first + next));
        }
        return registers.length == 1
                ? registers[0]
                : share(new Operation.Join(member.access().type()), Work.NONE, registers);
    }

    /** The register that starts so many bytes into window 0, and runs on into window 1. */
    private Ref slide(int bytes, IntFunction<Ref> window) {
        Ref low = window.apply(0);
        return bytes == 0 ? low : share(new Operation.Slide(bytes), Work.one(Demand.PERMUTE), window.apply(1), low);
    }

    private int slide(Member load) {
        return load.start() % vectorBytes;
    }

    /** Counts from the window in which the load starts. */
    private Ref window(Member load, int index) {
        return window(load.track(), load.start() / vectorBytes + index);
    }

    private Ref window(Track track, int index) {
        int last = (track.lead() + track.stream().length() - 1) / vectorBytes;
        int firstNew = track.stream().step() > 0 ? last + 1 - track.windowsPerIteration() : 0;
        if (track.isAligned()) {
            return block(track, index, firstNew);
        }
        int firstNewBlock = track.stream().step() > 0 ? firstNew : -1;
        return recurring(
                track,
                index,
                firstNew,
                own -> share(
                        new Operation.ToWindow(track),
                        Work.one(Demand.PERMUTE),
                        block(track, own, firstNewBlock),
                        block(track, own - 1, firstNewBlock)));
    }

    private Ref block(Track track, int index, int firstNew) {
        return recurring(track, index, firstNew, own -> share(new Operation.Load(track, own), Work.one(Demand.LOAD)));
    }

    /** Finds the iteration to which an index is new, given the first of those that are new to this one. */
    private static Ref recurring(Track track, int index, int firstNew, IntFunction<Ref> own) {
        int distance = Math.floorDiv(index - firstNew, track.windowsPerIteration());
        return own.apply(index - distance * track.windowsPerIteration())
                .earlier(-distance * Integer.signum(track.stream().step()));
    }

    /** The stores of the blocks that this member is the last to feed. */
    private MutableList<Node> store(Member member) {
        Track track = member.track();
        boolean isMasked = track.stream().members().anySatisfy(Access::isMasked);
        int first = track.stream().offsetOf(member.access()) / vectorBytes
                + (track.isAligned() || track.stream().step() > 0 ? 0 : 1);
        return Interval.fromTo(first, first + member.access().size() / vectorBytes - 1)
                .collect(block -> {
                    Ref data = toBlock(track, block, window -> dataWindow(track, window));
                    Operation store = new Operation.Store(track, block);
                    return isMasked
                            ? share(store, Work.one(Demand.STORE.plus(Demand.SCALAR)), data, predicate(track, block))
                            : share(store, Work.one(Demand.STORE), data);
                })
                .collect(Ref::node)
                .toList();
    }

    private Ref toBlock(Track track, int block, IntFunction<Ref> window) {
        Ref high = recurring(track, block, 0, window);
        return track.isAligned()
                ? high
                : share(
                        new Operation.ToBlock(track, block),
                        Work.one(Demand.PERMUTE),
                        high,
                        recurring(track, block - 1, 0, window));
    }

    private Ref dataWindow(Track track, int window) {
        Access store = memberAt(track, window);
        Ref stored = value(store.storedValue());
        int index = window - track.stream().offsetOf(store) / vectorBytes;
        if (store.size() == vectorBytes) {
            return stored;
        }
        return stored.node().operation() instanceof Operation.Join
                ? stored.node().inputs.get(index).earlier(stored.lag())
                : share(new Operation.Part(index), Work.NONE, stored);
    }

    private Ref predicate(Track track, int block) {
        Access store = memberAt(track, Math.min(block, track.windowsPerIteration() - 1));
        if (track.isAligned()
                && store.size() == vectorBytes
                && Type.scalarOf(store.type()).equals(Type.I8)) {
            return value(store.mask());
        }
        Ref bytes = toBlock(track, block, window -> maskWindow(track, window));
        return share(new Operation.ToPredicate(), Work.one(Demand.MULTIPLY), bytes);
    }

    private Ref maskWindow(Track track, int window) {
        Access store = memberAt(track, window);
        int index = window - track.stream().offsetOf(store) / vectorBytes;
        return share(new Operation.MaskPart(store.type(), index), Work.one(Demand.ALU), value(store.mask()));
    }

    private Access memberAt(Track track, int window) {
        return track.stream()
                .members()
                .select(store -> track.stream().offsetOf(store) <= window * vectorBytes)
                .maxBy(Access::offset);
    }

    private Ref share(Operation operation, Work work, Ref... inputs) {
        return shared.getIfAbsentPut(new Key(operation, Lists.immutable.of(inputs)), () -> {
            Ref added = add(operation, work);
            added.node().inputs.addAll(Lists.fixedSize.of(inputs));
            return added;
        });
    }

    private Ref add(Operation operation, Work work) {
        nodes.add(new Node(nodes.size(), operation, operation.type(vectorBytes), work));
        return new Ref(nodes.getLast(), 0);
    }
}
