package hvx.align.widen;

import hvx.align.carry.Carrier;
import hvx.align.carry.Carriers;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.align.nest.Strip;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.eclipse.collections.api.set.MutableSet;

/**
 * What each lane of a nest's vector form does, however many lanes there are.
 *
 * @param work in the order of the nest
 * @param copies how many lanes make one iteration of the input
 * @param references those that have strides
 */
public record LaneWork(
        Nest nest,
        Strides strides,
        ListIterable<Instruction> work,
        int copies,
        ListIterable<Carrier> carriers,
        ListIterable<Reference> references,
        ListIterable<Lookup> lookups,
        Map<Loop<Block>, NarrowRows> narrowRows,
        Target target) {
    /** Fewer would be handed to the scalar unit. */
    public static final int FEWEST_LANES = 8;

    /** Throws {@link Obstacle.Found} at what lanes cannot do. */
    public static LaneWork of(Nest nest, Target target) {
        Strides strides = new Strides(nest);
        ListIterable<Reference> all = Reference.all(nest);
        PartitionList<Reference> scattered = all.partition(each -> strides.varies(each.pointer()));
        ListIterable<Lookup> lookups = scattered.getSelected().collect(each -> Lookup.of(each, nest));
        Unrolling unrolling = Unrolling.find(nest, strides, all, Carriers.find(nest, strides, all));
        Map<Loop<Block>, NarrowRows> narrowRows = new HashMap<>();
        nest.blocks().collect(nest::level).distinct().drop(1).each(inner -> NarrowRows.of(inner, nest, strides, target)
                .ifPresent(rows -> narrowRows.put(inner, rows)));
        ListIterable<Instruction> work = nest.instructions()
                .select(each -> unrolling.work().contains(each)
                        && Effect.of(each) != Effect.ANNOTATION
                        && each.opcode().kind() != Opcode.Kind.TERMINATOR)
                .reject(each -> strides.varies(each)
                        && each.isUsed()
                        && each.users().allSatisfy(user -> isControl(user, nest, lookups)));
        LaneWork lanes = new LaneWork(
                nest,
                strides,
                work,
                unrolling.copies(),
                unrolling.carriers(),
                scattered.getRejected().select(each -> unrolling.work().contains(each.instruction())),
                lookups,
                narrowRows,
                target);
        lanes.references.reject(lanes::isInNarrowRow).each(lanes::check);
        work.select(strides::varies).each(LaneWork::check);
        Obstacle.NO_GAIN.unless(
                lanes.references.anySatisfy(each -> lanes.stride(each) != 0),
                nest.latch().terminator());
        lanes.survey().ifPresent(lanes::checkSurvey);
        return lanes;
    }

    /** The bytes from one lane's address to the next's. */
    public int stride(Reference reference) {
        return strides.of(reference.pointer()).orElseThrow() / copies;
    }

    public ListIterable<Strip> strips() {
        return strips(references);
    }

    /** The strips that these would make, which are its references or are moved from them. */
    public ListIterable<Strip> strips(ListIterable<Reference> some) {
        return Strip.among(
                some.select(each -> stride(each) != 0 && !isInNarrowRow(each)), this::stride, this::isConditional);
    }

    /** As many lanes as fill a register with the narrowest element in memory. A narrow row counts as one. */
    public int mostLanes() {
        int narrowest = references
                .select(each -> stride(each) != 0)
                .collectInt(each -> isInNarrowRow(each) ? Integer.lowestOneBit(stride(each)) : each.size())
                .min();
        return Math.max(FEWEST_LANES, target.vectorBytes() / narrowest);
    }

    /** The values whose lanes are computed with, or stored. */
    public ListIterable<Value> data() {
        return work.select(each -> each.is(Opcode.STORE)
                        || (strides.varies(each) && !each.is(Opcode.LOAD) && !nest.isHeaderPhi(each)))
                .flatCollect(each -> each.is(Opcode.STORE) ? each.operands().take(1) : each.arguments())
                .toList()
                .withAll(lookups.collect(Lookup::index));
    }

    /** Throws {@link Obstacle.Found} if so many lanes would break a dependence. */
    public Lockstep lockstep(int lanes) {
        MutableMap<Reference, Reference> leaders = Maps.mutable.empty();
        strips().each(strip -> strip.members().each(member -> leaders.put(member, strip.leader())));
        ListIterable<Reference> early = survey().map(LaneWork::references).orElse(Lists.fixedSize.empty());
        return new Lockstep(
                nest,
                references.toList().withAll(inMemory().collect(Lookup::table)),
                new Lockstep.Order(
                        lanes,
                        copies,
                        each -> nest.position(
                                leaders.getIfAbsentValue(each, each).instruction()),
                        early));
    }

    /** Whether a whole step reads the gap after its last lane, which only a later iteration vouches for. */
    boolean readsPastLastLane() {
        return strips().anySatisfy(strip -> !strip.isStore() && strip.held().length() < Math.abs(strip.stride()));
    }

    /** Whether steps may run in any order, and iterations twice.  */
    boolean isRepeatable() {
        return carriers.isEmpty()
                && !readsPastLastLane()
                && strips().select(Strip::isStore).allSatisfy(stores -> references
                        .reject(stores.members()::contains)
                        .allSatisfy(other -> stores.members().allSatisfy(store -> store.isApartFrom(other, nest))));
    }

    /** The lookups whose tables must be loaded. */
    ListIterable<Lookup> inMemory() {
        return lookups.select(lookup -> lookup.contents().isEmpty());
    }

    /** The work of a loop ahead of this one, which finds the blocks of those tables that the input touches. */
    public Optional<LaneWork> survey() {
        MutableSet<Value> needed = inMemory().collect(Lookup::index).toSet();
        ListIterable<Instruction> loaded = references.collect(Reference::instruction);
        work.toReversed()
                .each(each ->
                        needed.addAll(needed.contains(each) && !loaded.contains(each) ? each.operands() : List.of()));
        return needed.isEmpty()
                ? Optional.empty()
                : Optional.of(new LaneWork(
                        nest,
                        strides,
                        work.select(needed::contains),
                        copies,
                        inMemory().collect(lookup -> lookup.survey(target)),
                        references.select(each -> needed.contains(each.instruction())),
                        Lists.fixedSize.empty(),
                        narrowRows,
                        target));
    }

    /** Whether it needs no lanes of its operand: it ends the loop, or takes a lookup's address. */
    private static boolean isControl(Instruction user, Nest nest, ListIterable<Lookup> lookups) {
        return user.equals(nest.latch().terminator())
                || lookups.anySatisfy(lookup -> lookup.load().equals(user));
    }

    static boolean isElement(Type type) {
        return hasLanes(type) && Layout.bits(type) == Shapes.laneFor(Shapes.bits(type));
    }

    private boolean isInNarrowRow(Reference reference) {
        return narrowRows.containsKey(nest.level(reference.access().block()));
    }

    private boolean isConditional(Reference reference) {
        return strides.isDivergent(reference.access().block())
                && voucher(reference).isEmpty();
    }

    /** For a load under a condition, an access that touches its bytes in each iteration anyway. It may then ignore the condition. */
    Optional<Reference> voucher(Reference load) {
        Block block = load.access().block();
        return references.detectOptional(other -> !load.isStore()
                && strides.isDivergent(block)
                && other.address().equals(load.address())
                && other.size() >= load.size()
                && nest.alwaysRuns(other.access().block())
                && nest.level(other.access().block()).equals(nest.level(block)));
    }

    /** The indices must follow from loads alone, in every iteration. */
    private void checkSurvey(LaneWork survey) {
        ListIterable<Instruction> unknown =
                carriers.flatCollect(Carrier::members).toList().withAll(lookups.collect(Lookup::load));
        Obstacle.SCATTERED.unless(
                nest.blocks().size() == 1 && survey.work.noneSatisfy(unknown::contains),
                inMemory().getFirst().load());
    }

    private void check(Reference reference) {
        Instruction access = reference.access();
        int stride = stride(reference);
        if (stride == 0) {
            Obstacle.ONE_PLACE.unless(!reference.isStore(), access);
            Obstacle.GUARDED_LOAD.unless(!strides.isDivergent(access.block()), access);
        } else {
            Obstacle.OPERATION.unless(isElement(reference.type()), access);
            Obstacle.SCATTERED.unless(
                    stride % reference.size() == 0 && Math.abs((long) stride) <= target.vectorBytes(), access);
        }
    }

    private static void check(Instruction varying) {
        boolean isLaneWise =
                switch (varying.opcode()) {
                    case CALL -> varying.has(IntrinsicTrait.PURE) && varying.has(IntrinsicTrait.LANE_WISE);
                    default -> !varying.is(Opcode.FREM);
                };
        ListIterable<Value> data = AccessOrder.isPlain(varying)
                ? Lists.fixedSize.empty()
                : varying.arguments().with(varying);
        Obstacle.OPERATION.unless(isLaneWise && data.allSatisfy(each -> hasLanes(each.type())), varying);
    }

    private static boolean hasLanes(Type type) {
        return (type instanceof Type.Int && Layout.bits(type) <= Long.SIZE)
                || (type instanceof Type.Floating && Layout.bits(type) <= Integer.SIZE);
    }
}
