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
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.transform.Edges;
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

    static Optional<Supplier<Tryout>> plan(Nest nest) {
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
                && vectors.allSatisfy(each -> each.is(Opcode.PHI)
                        ? reduction(each).isPresent() && Shapes.lanes(each) <= MOST_LANES
                        : canPart(each, target)
                                && (!Shapes.isVector(each)
                                        || each.users()
                                                .allSatisfy(user -> user.block().equals(loop.header()))
                                        || isTotal(each)));
    }

    /** The reduction after the loop that alone reads what a vector phi gathers. One scalar can then stand for all its lanes. */
    private static Optional<Instruction> reduction(Instruction phi) {
        if (phi.users().size() != 1
                || !phi.incoming(phi.block()).equals(phi.users().getOnly())
                || !Shapes.isInteger(phi)) {
            return Optional.empty();
        }
        Instruction next = phi.users().getOnly();
        ListIterable<Instruction> readers = next.users().reject(phi::equals);
        return readers.detectOptional(reader -> readers.size() == 1
                && !reader.block().equals(phi.block())
                && reader.has(IntrinsicTrait.REDUCTION)
                && reader.intrinsic().base().equals(next.operator()));
    }

    private static boolean isTotal(Instruction next) {
        return next.users().anySatisfy(phi -> phi.is(Opcode.PHI) && phi.block().equals(next.block()));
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

    private static Tryout make(Nest nest) {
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
                            ? Lists.fixedSize.of(body.onBehalfOf(each).phi(Type.scalarOf(each.type())))
                            : Shapes.isVector(each) && isTotal(each)
                                    ? Lists.fixedSize.of(combine(
                                            each.operator(),
                                            each.arguments()
                                                    .sortThisByInt(operand ->
                                                            lanes.apply(operand).size())
                                                    .flatCollect(lanes::apply),
                                            body.onBehalfOf(each)))
                                    : part(each, each.operands().collect(lanes::apply), body.onBehalfOf(each), nest));
        }
        for (Instruction phi : nest.header().phis()) {
            Instruction copy = (Instruction) lanes.apply(phi).getOnly();
            phi.blocks()
                    .each(from -> copy.addIncoming(
                            combine(
                                    nest.next(phi) instanceof Instruction next ? next.operator() : Opcode.PHI,
                                    lanes.apply(phi.incoming(from)),
                                    entry.ir()),
                            nest.contains(from) ? body.block() : from));
        }
        ListIterable<Block> targets =
                branch.blocks().collect(target -> nest.contains(target) ? body.block() : end.block());
        body.branch(lanes.apply(branch.operand(0)).getOnly(), targets.getFirst(), targets.getLast())
                .setAttachments(branch.attachments());
        ListIterable<Instruction> totals = nest.header().phis().select(Shapes::isVector);
        ListIterable<Instruction> reductions =
                totals.collect(phi -> reduction(phi).orElseThrow());
        entry.leave(
                end,
                value -> Shapes.isVector(value)
                        ? new Constant.Poison(value.type())
                        : lanes.apply(value).getOnly());
        totals.forEachInBoth(
                reductions,
                (phi, reduction) -> bypass(
                        reduction, nest.next(phi), lanes.apply(nest.next(phi)).getOnly(), end.block(), nest));
        entry.close(Constant.TRUE, body.block());
        return Tryout.of(entry, body.block());
    }

    /** Leaves a reduction to the input's loop alone, and merges its result with the copy's total. */
    private static void bypass(Instruction reduction, Value vector, Value total, Block end, Nest nest) {
        Block joint = end.successors().getOnly();
        Block own = nest.exit().equals(joint) ? Edges.gather(Lists.fixedSize.of(nest.latch()), joint) : nest.exit();
        Instruction merged = Builder.atEndOf(joint, reduction).phi(reduction.type());
        reduction.replaceUsesWith(merged);
        reduction.setOperand(0, vector);
        own.insert(reduction, own.terminator());
        merged.addIncoming(reduction, own);
        merged.addIncoming(total, end);
    }

    private static Value combine(Operator operator, ListIterable<Value> values, Builder ir) {
        return values.reduce((left, right) -> operator instanceof Opcode opcode
                        ? ir.binary(opcode, left, right)
                        : ir.call((Intrinsic) operator, left, right))
                .orElseThrow();
    }

    private static ListIterable<Value> lanesOf(Value outside, Builder ir) {
        if (outside instanceof Instruction insert
                && insert.is(Opcode.INSERTELEMENT)
                && insert.operand(0) instanceof Constant rest
                && Numbers.is(insert.operand(2), 0)) {
            return lanesOf(rest, ir).collectWithIndex((old, lane) -> lane == 0 ? insert.operand(1) : old);
        }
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
            return Lists.fixedSize.of(combine(whole.intrinsic().base(), first, ir));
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
