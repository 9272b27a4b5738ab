package hvx.codegen.shuffle;

import static hvx.core.ir.Shapes.listOf;
import static java.util.Objects.requireNonNull;

import hvx.core.analysis.Effect;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ListIterable;

/**
 * A vector that is put together lane by lane would go through the stack. Where its lanes are alike functions of other
 * vectors' lanes, or a few scalars over and over, it is computed whole.
 */
public final class LaneChains {
    private static final int FEWEST_LANES = 5;
    private static final int DEEPEST = 6;
    /** A scalar costs a splat and a select, which is worth so many stores of lanes. */
    private static final int LANES_PER_SCALAR = 4;

    private LaneChains() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        instructions.select(LaneChains::endsChain).each(last -> join(last, context));
    }

    private static boolean isLink(Value value) {
        return value instanceof Instruction insert
                && insert.is(Opcode.INSERTELEMENT)
                && Origins.isRoutable(insert.type())
                && Tracer.laneNamed(insert, 2) >= 0;
    }

    private static boolean endsChain(Instruction last) {
        return isLink(last) && !(last.hasOneUse() && isLink(last.users().getOnly()));
    }

    private static void join(Instruction last, PassContext context) {
        Map<Integer, Value> inserted = new HashMap<>();
        Value base = last;
        while (base instanceof Instruction insert && isLink(insert) && (insert.equals(last) || insert.hasOneUse())) {
            inserted.putIfAbsent(Tracer.laneNamed(insert, 2), insert.operand(1));
            base = insert.operand(0);
        }
        int count = Shapes.lanes(last);
        ListIterable<Value> lanes = listOf(count, lane -> inserted.getOrDefault(lane, last.operand(1)));
        // Lanes that only move are for the permutes.
        if (inserted.size() >= FEWEST_LANES && !areMoved(lanes) && canPack(lanes, inserted.size(), DEEPEST)) {
            Builder ir = Builder.before(last);
            context.remark(last, inserted.size() + " lanes that were inserted one by one are computed together");
            Value packed = pack(lanes, inserted.size(), ir);
            last.replaceUsesWith(
                    inserted.size() == count
                            ? packed
                            : ir.shuffle(
                                    base, packed, count, lane -> inserted.containsKey(lane) ? count + lane : lane));
        }
    }

    private static boolean areMoved(ListIterable<Value> lanes) {
        return lanes.allSatisfy(lane -> lane instanceof Instruction extract
                && extract.is(Opcode.EXTRACTELEMENT)
                && Origins.isRoutable(extract.operand(0).type())
                && Tracer.laneNamed(extract, 1) >= 0);
    }

    private static boolean areFew(ListIterable<Value> lanes, int wanted) {
        return lanes.distinct().size() * LANES_PER_SCALAR <= wanted;
    }

    private static boolean canPack(ListIterable<Value> lanes, int wanted, int depth) {
        return lanes.allSatisfy(Constant.Int.class::isInstance)
                || areMoved(lanes)
                || areFew(lanes, wanted)
                || (depth > 0
                        && lanes.allSatisfy(lane -> areAlike(lanes.getFirst(), lane))
                        && columns(lanes).allSatisfy(column -> canPack(column, wanted, depth - 1)));
    }

    /** Floats are left out, since a vector of them may round in another way. */
    private static boolean areAlike(Value first, Value lane) {
        return first instanceof Instruction model
                && lane instanceof Instruction other
                && (model.opcode().kind() == Opcode.Kind.BINARY
                        || model.opcode().kind() == Opcode.Kind.CAST
                        || model.is(Opcode.ICMP)
                        || model.is(Opcode.SELECT)
                        || model.has(IntrinsicTrait.MINIMUM)
                        || model.has(IntrinsicTrait.MAXIMUM))
                && Effect.isSpeculatable(model)
                && other.opcode() == model.opcode()
                && other.type().equals(model.type())
                && other.type() instanceof Type.Int
                && (model.is(Opcode.CALL)
                        ? other.calls(model.intrinsic())
                        : other.detail().equals(model.detail()))
                && other.arguments()
                        .corresponds(
                                model.arguments(),
                                (own, modelled) -> own.type() instanceof Type.Int
                                        && own.type().equals(modelled.type()));
    }

    private static ListIterable<ListIterable<Value>> columns(ListIterable<Value> lanes) {
        return listOf(
                ((Instruction) lanes.getFirst()).arguments().size(),
                index -> lanes.collect(lane -> ((Instruction) lane).operand(index)));
    }

    private static Value pack(ListIterable<Value> lanes, int wanted, Builder ir) {
        Type type = new Type.Vector(lanes.size(), lanes.getFirst().type());
        if (lanes.allSatisfy(Constant.Int.class::isInstance)) {
            return ir.vectorOf(type, lanes);
        } else if (areMoved(lanes)) {
            return ir.vectorOf(
                    type,
                    lanes.collect(Instruction.class::cast)
                            .collect(lane -> ir.extract(lane.operand(0), Tracer.laneNamed(lane, 1))));
        } else if (areFew(lanes, wanted)) {
            Value all = null;
            for (Value scalar : lanes.distinct()) {
                Value own = ir.splat(scalar, lanes.size());
                Value places = ir.vectorOf(
                        new Type.Vector(lanes.size(), Type.I1),
                        lanes.collect(lane -> lane.equals(scalar) ? Constant.TRUE : Constant.FALSE));
                all = all == null ? own : ir.select(places, own, all);
            }
            return requireNonNull(all);
        }
        Instruction model = (Instruction) lanes.getFirst();
        Value[] operands =
                columns(lanes).collect(column -> pack(column, wanted, ir)).toArray(new Value[0]);
        return model.is(Opcode.CALL)
                ? ir.call(model.intrinsic(), type, operands)
                : ir.emit(model.opcode(), type, model.detail(), operands);
    }
}
