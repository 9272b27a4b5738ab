package hvx.align.widen;

import hvx.core.analysis.AccessOrder;
import hvx.core.ir.Block;
import hvx.align.carry.Carrier;
import hvx.align.carry.Carriers;
import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.factory.Lists;
import hvx.align.nest.Lockstep;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.core.ir.Opcode;
import hvx.align.nest.Reference;
import hvx.core.ir.Shapes;
import hvx.align.nest.Strides;
import hvx.align.nest.Strip;
import hvx.core.api.Target;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/**
 * What each lane of a nest's vector form does, however many lanes there are.
 *
 * @param work in the order of the nest
 * @param copies how many lanes make one iteration of the input
 * @param references those that have strides
 */
public record LaneWork(Nest nest, Strides strides, ListIterable<Instruction> work, int copies, ListIterable<Carrier> carriers, ListIterable<Reference> references, Target target) {
    /** Throws {@link Obstacle.Found} at what lanes cannot do. */
    public static LaneWork of(Nest nest, Target target) {
        Strides strides = new Strides(nest);
        ListIterable<Reference> all = Reference.all(nest);
        all.each(each -> Obstacle.SCATTERED.unless(!strides.varies(each.pointer()), each.access()));
        Unrolling unrolling = Unrolling.find(nest, strides, all, Carriers.find(nest, strides, all));
        LaneWork lanes = new LaneWork(nest, strides,
                nest.instructions().select(each -> unrolling.work().contains(each) && Effect.of(each) != Effect.ANNOTATION && each.opcode().kind() != Opcode.Kind.TERMINATOR),
                unrolling.copies(), unrolling.carriers(), all.select(each -> unrolling.work().contains(each.instruction())), target);
        lanes.references.each(lanes::check);
        lanes.work.select(strides::varies).each(LaneWork::check);
        Obstacle.NO_GAIN.unless(lanes.strips().notEmpty(), nest.latch().terminator());
        return lanes;
    }

    /** The bytes from one lane's address to the next's. */
    public int stride(Reference reference) { return strides.of(reference.pointer()).orElseThrow() / copies; }

    public ListIterable<Strip> strips() { return strips(references); }

    /** The strips that these would make, which are its references or are moved from them. */
    public ListIterable<Strip> strips(ListIterable<Reference> some) { return Strip.among(some.select(each -> stride(each) != 0), this::stride, this::isConditional); }

    /** As many lanes as fill a register with the narrowest element in memory. */
    public int mostLanes() { return target.vectorBytes() / strips().collectInt(strip -> strip.leader().size()).min(); }

    /** Whether a whole step reads the gap after its last lane, which only a later iteration vouches for. */
    boolean readsPastLastLane() { return strips().anySatisfy(strip -> !strip.isStore() && strip.held().length() < Math.abs(strip.stride())); }

    /** Whether steps may run in any order, and iterations twice. A nest is too much code to have once more. */
    boolean isRepeatable() {
        return carriers.isEmpty() && nest.loop().isInnermost() && !readsPastLastLane() && strips().select(Strip::isStore).allSatisfy(stores ->
                references.reject(stores.members()::contains).allSatisfy(other -> stores.members().allSatisfy(store -> store.isApartFrom(other, nest))));
    }

    /** Throws {@link Obstacle.Found} if so many lanes would break a dependence. */
    public Lockstep lockstep(int lanes) {
        MutableMap<Reference, Reference> leaders = Maps.mutable.empty();
        strips().each(strip -> strip.members().each(member -> leaders.put(member, strip.leader())));
        return new Lockstep(nest, references, lanes, each -> nest.position(leaders.getIfAbsentValue(each, each).instruction()), copies);
    }

    /** A load may ignore its condition if each iteration touches those bytes anyway. */
    private boolean isConditional(Reference reference) {
        Block block = reference.access().block();
        return strides.isDivergent(block) && (reference.isStore() || references.noneSatisfy(other ->
                other.address().equals(reference.address()) && other.size() >= reference.size() && nest.alwaysRuns(other.access().block()) && nest.level(other.access().block()).equals(nest.level(block))));
    }

    private void check(Reference reference) {
        Instruction access = reference.access();
        int stride = stride(reference);
        if (stride == 0) {
            Obstacle.ONE_PLACE.unless(!reference.isStore(), access);
            Obstacle.GUARDED_LOAD.unless(!strides.isDivergent(access.block()), access);
        } else {
            Obstacle.OPERATION.unless(hasLanes(reference.type()) && Layout.bits(reference.type()) == Shapes.laneFor(Shapes.bits(reference.type())), access);
            Obstacle.SCATTERED.unless(stride % reference.size() == 0 && Math.abs((long) stride) <= target.vectorBytes(), access);
        }
    }

    private static void check(Instruction varying) {
        boolean isLaneWise = switch (varying.opcode()) {
            case STORE -> true;
            case CALL -> varying.has(IntrinsicTrait.PURE) && varying.has(IntrinsicTrait.LANE_WISE);
            default -> !varying.is(Opcode.FREM);
        };
        ListIterable<Value> data = AccessOrder.isPlain(varying) ? Lists.fixedSize.empty() : varying.arguments().with(varying);
        Obstacle.OPERATION.unless(isLaneWise && data.allSatisfy(each -> hasLanes(each.type())), varying);
    }

    private static boolean hasLanes(Type type) {
        return (type instanceof Type.Int && Layout.bits(type) <= Long.SIZE) || (type instanceof Type.Floating && Layout.bits(type) <= Integer.SIZE);
    }
}
