package hvx.align.recast;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.emit.LoopHints;
import hvx.core.emit.Vectors;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * A loop on short vectors, written out lane by lane beside itself, so that it can be vectorized anew. clang leaves such loops
 * to finish what its wide loop began.
 */
public final class ScalarCopy {
    private static final int MOST_LANES = 32;
    private static final int MOST_INSTRUCTIONS = 600;

    private ScalarCopy() {}

    static Optional<Supplier<Trial>> plan(Nest nest) {
        return nest.tripCount(nest.loop()).map(counted -> () -> make(nest));
    }

    /** Whether it has one block, whose accesses would each leave half a register empty. */
    public static boolean suits(Loop<Block> loop, Target target) {
        ListIterable<Instruction> body = loop.header().instructions();
        ListIterable<Instruction> vectors = body.select(each -> Shapes.mentions(each, Type.Vector.class::isInstance));
        return loop.blocks().size() == 1
                && vectors.notEmpty()
                && !LoopHints.isFallback(loop)
                && body.sumOfInt(each -> Shapes.lanes(each.accessedType())) <= MOST_INSTRUCTIONS
                && vectors.allSatisfy(each -> canPart(each, target)
                        && (!Shapes.isVector(each)
                                || each.users().allSatisfy(user -> user.block().equals(loop.header()))));
    }

    private static boolean canPart(Instruction each, Target target) {
        Type type = each.accessedType();
        return Shapes.lanes(type) <= MOST_LANES
                && switch (each.opcode()) {
                    case LOAD, STORE ->
                        Shapes.bits(type) == Shapes.laneFor(Shapes.bits(type))
                                && 2 * Layout.storeSize(type) <= target.vectorBytes();
                    case SHUFFLEVECTOR -> true;
                    case EXTRACTELEMENT, INSERTELEMENT ->
                        each.operands().getLast() instanceof Constant.Int lane
                                && lane.value() >= 0
                                && lane.value() < Shapes.lanes(each.operand(0));
                    default ->
                        Vectors.isLaneWise(each)
                                || (each.has(IntrinsicTrait.REDUCTION)
                                        && Shapes.isInteger(each)
                                        && Shapes.lanes(each.operand(0)) <= MOST_LANES);
                };
    }

    private static Trial make(Nest nest) {
        Entry entry = Entry.open(nest);
        Builder body = entry.newBlockLike(nest.header());
        Builder end = entry.newBlock("parted");
        MutableMap<Value, ListIterable<Value>> made = Maps.mutable.empty();
        Function<Value, ListIterable<Value>> lanes =
                value -> made.getIfAbsentPut(value, () -> lanesOf(value, entry.ir()));
        Instruction branch = nest.latch().terminator();
        for (Instruction each :
                nest.instructions().reject(each -> each.equals(branch) || Effect.of(each) == Effect.ANNOTATION)) {
            made.put(
                    each,
                    each.is(Opcode.PHI)
                            ? Lists.fixedSize.of(body.onBehalfOf(each).phi(each.type()))
                            : part(each, each.operands().collect(lanes::apply), body.onBehalfOf(each), nest));
        }
        for (Instruction phi : nest.header().phis()) {
            Instruction copy = (Instruction) lanes.apply(phi).getOnly();
            phi.blocks()
                    .each(from -> copy.addIncoming(
                            lanes.apply(phi.incoming(from)).getOnly(), nest.contains(from) ? body.block() : from));
        }
        ListIterable<Block> targets =
                branch.blocks().collect(target -> nest.contains(target) ? body.block() : end.block());
        body.branch(lanes.apply(branch.operand(0)).getOnly(), targets.getFirst(), targets.getLast())
                .setAttachments(branch.attachments());
        entry.leave(end, value -> lanes.apply(value).getOnly());
        entry.close(Constant.TRUE, body.block());
        return Trial.of(entry, body.block());
    }

    private static ListIterable<Value> lanesOf(Value outside, Builder ir) {
        return !Shapes.isVector(outside)
                ? Lists.fixedSize.of(outside)
                : Shapes.listOf(Shapes.lanes(outside), lane -> Shapes.splatted(outside)
                        .orElseGet(() -> ir.extract(outside, lane)));
    }

    private static ListIterable<Value> part(
            Instruction whole, ListIterable<ListIterable<Value>> operands, Builder ir, Nest nest) {
        Type element = Type.scalarOf(whole.type());
        ListIterable<Value> first = operands.getFirst();
        if (AccessOrder.isPlain(whole)) {
            return Shapes.listOf(Shapes.lanes(whole.accessedType()), lane -> access(whole, lane, operands, ir, nest));
        } else if (whole.has(IntrinsicTrait.REDUCTION)) {
            Operator base = whole.intrinsic().base();
            return Lists.fixedSize.of(first.reduce((left, right) -> base instanceof Opcode opcode
                            ? ir.binary(opcode, left, right)
                            : ir.call((Intrinsic) base, left, right))
                    .orElseThrow());
        }
        int named = operands.getLast().getFirst() instanceof Constant.Int lane ? (int) lane.value() : 0;
        return switch (whole.opcode()) {
            case SHUFFLEVECTOR ->
                whole.detail(Detail.Indices.class)
                        .values()
                        .collect(lane -> lane < 0
                                ? new Constant.Poison(element)
                                : operands.get(lane / first.size()).get(lane % first.size()));
            case EXTRACTELEMENT -> Lists.fixedSize.of(first.get(named));
            case INSERTELEMENT ->
                first.collectWithIndex(
                        (old, lane) -> lane == named ? operands.get(1).getOnly() : old);
            default ->
                !Shapes.isVector(whole)
                        ? Lists.fixedSize.of(ir.copy(whole, operands.collect(ListIterable::getOnly)))
                        : Shapes.listOf(
                                Shapes.lanes(whole),
                                lane -> ir.retyped(
                                        whole,
                                        element,
                                        operands.take(whole.arguments().size())
                                                .collect(each -> each.get(Math.min(lane, each.size() - 1)))));
        };
    }

    private static Value access(
            Instruction whole, int lane, ListIterable<ListIterable<Value>> operands, Builder ir, Nest nest) {
        Type element = Type.scalarOf(whole.accessedType());
        int size = (int) Layout.storeSize(element);
        int alignment = Math.min(size, whole.detail(Detail.Memory.class).alignment());
        Value pointer = ir.offset(operands.getLast().getOnly(), lane * size);
        Instruction one = whole.is(Opcode.LOAD)
                ? ir.load(element, pointer, alignment)
                : ir.store(operands.getFirst().get(lane), pointer, alignment);
        one.setAttachments(one.attachments()
                .newWithAll(whole.attachments().select(each -> Nest.isScope(each) && nest.hasLastingScopes())));
        return one;
    }
}
