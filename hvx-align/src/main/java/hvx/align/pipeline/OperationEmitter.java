package hvx.align.pipeline;

import hvx.core.emit.Hvx;
import hvx.core.emit.Registers;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.Set;
import java.util.function.BiFunction;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MapIterable;

/**
 * Emits single instances of operations into one part of a pipelined loop.
 *
 * @param addresses gives the address of a block that is surely inside its stream
 */
record OperationEmitter(
        Hvx hvx,
        MapIterable<Track, Cursor> cursors,
        FirstIteration first,
        BiFunction<Operation.BlockAccess, Iteration, Value> addresses) {
    /** These promise nothing about the operands, so they still hold on foreign bytes. */
    private static final Set<Flag> PERMISSIONS = Set.of(Flag.REASSOC, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN);

    /** The inputs are those that the instance reads. A store gives its data back. */
    Value emit(Operation operation, Iteration at, ListIterable<Value> inputs) {
        Registers registers = new Registers(hvx);
        if (operation instanceof Operation.Copy copy) {
            return copy(copy, inputs);
        } else if (operation instanceof Operation.Carry carry) {
            return at.isReal() ? cast(inputs.getOnly(), carry.phi()) : first.value(carry.phi());
        } else if (operation instanceof Operation.Load load) {
            Value pointer = pointer(load, at);
            return hvx.load(load.isPlain(at) ? pointer : hvx.blockOf(pointer));
        } else if (operation instanceof Operation.ToWindow window) {
            return shifted(inputs, window.track());
        } else if (operation instanceof Operation.ToBlock block) {
            return shifted(inputs, block.track());
        } else if (operation instanceof Operation.Slide slide) {
            return hvx.valign(inputs.getFirst(), inputs.getLast(), Constant.i32(slide.bytes()));
        } else if (operation instanceof Operation.Join join) {
            return registers.join(inputs, join.joined());
        } else if (operation instanceof Operation.Part part) {
            return registers.part(inputs.getOnly(), part.index());
        } else if (operation instanceof Operation.MaskPart part) {
            return registers.maskPart(asMask(inputs.getOnly(), part), part.masked(), part.index());
        } else if (operation instanceof Operation.ToPredicate) {
            return hvx.toPredicate(inputs.getOnly());
        }
        store((Operation.Store) operation, at, inputs);
        return inputs.getFirst();
    }

    private Value shifted(ListIterable<Value> inputs, Track track) {
        return hvx.vlalign(
                inputs.getFirst(), inputs.getLast(), cursors.get(track).shift());
    }

    private Value asMask(Value mask, Operation.MaskPart part) {
        int lanes = ((Type.Vector) part.masked()).lanes();
        return hvx.ir().reinterpret(mask, new Type.Vector(lanes, Type.I1));
    }

    private Value copy(Operation.Copy operation, ListIterable<Value> inputs) {
        Instruction original = operation.original();
        Instruction copy = hvx.ir()
                .copy(original, inputs.collectWithIndex((input, index) -> cast(input, original.operand(index))));
        if (operation.isShifted()) {
            copy.setFlags(
                    original.has(Flag.FAST)
                            ? Sets.immutable.withAll(PERMISSIONS)
                            : original.flags().select(PERMISSIONS::contains));
            if (original.detail() instanceof Detail.Call call) {
                copy.setDetail(Detail.Call.plain(call.signature()));
            }
        }
        return copy;
    }

    private Value cast(Value value, Value like) {
        return hvx.ir().reinterpret(value, like.type());
    }

    private Value pointer(Operation.BlockAccess access, Iteration at) {
        Builder ir = hvx.ir();
        return access.track().isSafe(access.block(), at)
                ? addresses.apply(access, at)
                : cursors.get(access.track()).nearest(access.block(), at, ir);
    }

    private void store(Operation.Store store, Iteration at, ListIterable<Value> inputs) {
        Value data = inputs.getFirst();
        Value mask = inputs.size() > 1 ? hvx.ir().reinterpret(inputs.getLast(), hvx.predicateType()) : null;
        Value pointer = pointer(store, at);
        if (store.isPlain(at)) {
            if (mask == null) {
                hvx.store(data, pointer);
            } else {
                hvx.storeWhere(mask, data, pointer);
            }
            return;
        }
        Cursor.EdgeMask edge = cursors.get(store.track()).edgeMask(store.block(), at, hvx);
        if (mask != null) {
            // Foreign bytes may have made lanes of the mask poison.
            Value inside = edge.isInverted() ? hvx.not(edge.predicate()) : edge.predicate();
            hvx.storeWhere(hvx.and(inside, hvx.ir().freeze(mask)), data, pointer);
        } else if (edge.isInverted()) {
            hvx.storeWhereNot(edge.predicate(), data, pointer);
        } else {
            hvx.storeWhere(edge.predicate(), data, pointer);
        }
    }
}
