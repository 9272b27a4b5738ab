package hvx.align.widen;

import hvx.align.carry.VectorStep;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.align.nest.Strip;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.IntSet;

/**
 * Emits the wide access of a strip in one step.
 *
 * @param pointer the leader's, in lane zero
 * @param count how many lanes are iterations, unless all are
 * @param condition the lanes that run the strip's block, if it is conditional
 */
record StripAccess(
        Strip strip,
        VectorStep step,
        HvxOps hvx,
        Value pointer,
        Optional<Value> count,
        Optional<Value> condition,
        boolean keepsScopes) {
    /** The lanes of each member. */
    ListIterable<Value> load() {
        Builder ir = hvx.ir();
        Value wide = condition.isPresent()
                ? masked(Intrinsic.MASKED_LOAD, type(), start(), mask(), new Constant.Poison(type()))
                : count.isPresent() ? edge().load(type()) : inherit(ir.load(type(), start(), alignment()));
        return strip.members()
                .collect(member ->
                        ir.shuffle(wide, step.lanes(), lane -> strip.element(lane, strip.field(member), step.lanes())));
    }

    /** For a strip of one field, whose lanes repeat. */
    ListIterable<Value> loadRepeating(int period) {
        Value once =
                inherit(hvx.ir().load(new Type.Vector(period, strip.leader().type()), start(), alignment()));
        Value all = hvx.ir().shuffle(once, step.lanes(), lane -> lane % period);
        return strip.members().collect(member -> all);
    }

    void store() {
        Builder ir = hvx.ir();
        MutableList<Value> fields =
                Shapes.listOf(strip.fields(), field -> Numbers.of(Shapes.withLanes(type(), step.lanes()), 0));
        for (Reference member : strip.members()) {
            Value stored = step.vector(member.access().operand(0));
            // Idle lanes may be poison, which would spread to their neighbours in a word.
            fields.set(strip.field(member), count.isPresent() ? ir.freeze(stored) : stored);
        }
        Value wide = ir.shuffle(
                ir.concatenate(fields),
                Shapes.lanes(type()),
                element -> element % strip.fields() * step.lanes() + strip.lane(element, step.lanes()));
        if (condition.isPresent() || strip.hasGaps()) {
            masked(Intrinsic.MASKED_STORE, Type.Special.VOID, wide, start(), mask());
        } else if (count.isPresent()) {
            edge().store(wide);
        } else {
            inherit(ir.store(wide, start(), alignment()));
        }
    }

    private Type type() {
        return new Type.Vector(step.lanes() * strip.fields(), strip.leader().type());
    }

    private Value start() {
        return hvx.ir().offset(pointer, strip.offset(step.lanes()));
    }

    private int alignment() {
        return Math.max(
                1,
                strip.members()
                        .collectInt(member -> Math.min(
                                member.size(),
                                member.access().detail(Detail.Memory.class).alignment()))
                        .min());
    }

    private EdgeAccess edge() {
        Builder ir = hvx.ir();
        int size = (int) Layout.storeSize(type());
        int stride = Math.abs(strip.stride());
        Value bytes = ir.add(ir.mul(count.orElseThrow(), stride), strip.held().length() - stride);
        return strip.stride() > 0
                ? new EdgeAccess(hvx, start(), size, Constant.i32(0), bytes)
                : new EdgeAccess(hvx, start(), size, ir.sub(size, bytes), Constant.i32(size));
    }

    /** The elements that are fields of lanes that run. */
    private Value mask() {
        Type lanes = new Type.Vector(step.lanes(), Type.I1);
        Value none = Numbers.of(lanes, 0);
        Value runs = step.whereActive(condition.orElse(Numbers.of(lanes, 1)), none);
        IntSet held = strip.members().collectInt(strip::field).toSet();
        return hvx.ir()
                .shuffle(
                        runs,
                        none,
                        Shapes.lanes(type()),
                        element -> held.contains(element % strip.fields())
                                ? strip.lane(element, step.lanes())
                                : step.lanes());
    }

    private Value masked(Intrinsic access, Type result, Value... arguments) {
        return inherit(hvx.ir().call(access, result, arguments));
    }

    /** Keeps the alias scopes on which all members agree. */
    private Instruction inherit(Instruction wide) {
        wide.setAttachments(wide.attachments()
                .newWithAll(strip.leader()
                        .access()
                        .attachments()
                        .select(attachment -> keepsScopes
                                && Nest.isScope(attachment)
                                && strip.members()
                                        .allSatisfy(member ->
                                                member.access().attachments().contains(attachment)))));
        return wide;
    }
}
