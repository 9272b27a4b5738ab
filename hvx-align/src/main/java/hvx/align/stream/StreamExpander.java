package hvx.align.stream;

import static java.util.Objects.requireNonNull;

import hvx.align.dataflow.Iteration;
import hvx.align.dataflow.LoopExpander;
import hvx.align.dataflow.NodeOperation;
import hvx.align.dataflow.PeeledLoop;
import hvx.align.loop.Phase;
import hvx.align.loop.Stream;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/** Emits a realigned loop: aligned accesses and shifts in the kernel, clamped and masked ones at the edges. */
final class StreamExpander extends LoopExpander {
    /** A stream's addresses ahead of the loop, and that of its block 0 in the kernel's trip and in the next. */
    private record Pointers(Cursor ahead, Value current, Value next) {}

    private final Phase phase;
    private final Target target;
    private final MutableMap<Track, Pointers> pointers = Maps.mutable.empty();

    StreamExpander(RealignedBody body, PeeledLoop code, Target target) {
        super(body.schedule(), code);
        this.phase = body.phase();
        this.target = target;
        body.layouts().select(layout -> body.accesses(layout).notEmpty()).each(this::setUp);
    }

    private void setUp(Track layout) {
        int step = layout.stream().step();
        Cursor ahead = Cursor.emit(
                layout, phaseBytes(step), code.iterations(), new HvxOps(code.prologue(), target), code.first());
        Instruction phi = code.kernel().phi(Type.PTR);
        Value next = code.kernel().offset(phi, step * code.unroll());
        phi.addIncoming(
                code.prologue().offset(ahead.firstBlock(), code.before() * step),
                code.prologue().block());
        phi.addIncoming(next, code.kernel().block());
        pointers.put(layout, new Pointers(ahead, phi, next));
    }

    private Pointers of(Track layout) {
        return requireNonNull(pointers.get(layout));
    }

    /** By how many bytes the phase moves something that advances by this step. */
    private Value phaseBytes(int step) {
        Stream anchor = phase.anchor();
        if (anchor == null) {
            return Constant.i32(0);
        }
        Builder ir = code.prologue();
        Value own = ir.binary(Opcode.AND, ir.address(anchor.emitStart(ir, code.first())), anchor.vectorBytes() - 1);
        int wider = Integer.numberOfTrailingZeros(step) - Integer.numberOfTrailingZeros(anchor.step());
        return ir.binary(wider > 0 ? Opcode.SHL : Opcode.LSHR, own, Math.abs(wider));
    }

    @Override
    protected Value emit(NodeOperation operation, Iteration at, ListIterable<Value> inputs) {
        Builder ir = code.builder(at.part());
        HvxOps hvx = new HvxOps(
                operation instanceof BlockOperation.BlockAccess access ? ir.onBehalfOf(access.origin()) : ir, target);
        if (operation instanceof BlockOperation.Rotated rotated) {
            Value value = code.first().value(rotated.value());
            return hvx.vlalign(value, value, phaseBytes(hvx.vectorBytes()));
        } else if (operation instanceof BlockOperation.Load load) {
            Value pointer = pointer(load, at);
            return hvx.load(load.isPlain(at) ? pointer : hvx.blockOf(pointer));
        } else if (operation instanceof BlockOperation.ToWindow window) {
            return hvx.vlalign(
                    inputs.getFirst(),
                    inputs.getLast(),
                    of(window.layout()).ahead().shift());
        } else if (operation instanceof BlockOperation.ToBlock block) {
            return hvx.vlalign(
                    inputs.getFirst(),
                    inputs.getLast(),
                    of(block.layout()).ahead().shift());
        } else if (operation instanceof BlockOperation.Slide slide) {
            return hvx.valign(inputs.getFirst(), inputs.getLast(), Constant.i32(slide.bytes()));
        } else if (operation instanceof BlockOperation.Join join) {
            return hvx.join(inputs, join.joined());
        } else if (operation instanceof BlockOperation.RegisterOf part) {
            return hvx.part(inputs.getOnly(), part.index());
        } else if (operation instanceof BlockOperation.MaskRegisterOf part) {
            Value mask = hvx.ir()
                    .reinterpret(inputs.getOnly(), new Type.Vector(part.masked().lanes(), Type.I1));
            return hvx.maskPart(mask, part.masked(), part.index());
        } else if (operation instanceof BlockOperation.ToPredicate) {
            return hvx.toPredicate(inputs.getOnly());
        } else if (operation instanceof BlockOperation.Store store) {
            return store(store, at, inputs, hvx);
        }
        return super.emit(operation, at, inputs);
    }

    private Value pointer(BlockOperation.BlockAccess access, Iteration at) {
        Builder ir = code.builder(at.part());
        Track layout = access.layout();
        if (!layout.isSafe(access.block(), at)) {
            return of(layout).ahead().nearest(access.block(), at, code.prologue());
        }
        return switch (at.part()) {
            case PROLOGUE -> ir.offset(of(layout).ahead().firstBlock(), access.offset(at.index()));
            case KERNEL -> ir.offset(of(layout).current(), access.offset(at.index()));
            case EPILOGUE -> ir.offset(of(layout).next(), access.offset(at.index() + code.after()));
        };
    }

    private Value store(BlockOperation.Store store, Iteration at, ListIterable<Value> inputs, HvxOps hvx) {
        Value data = inputs.getFirst();
        Value mask = inputs.size() > 1 ? hvx.ir().reinterpret(inputs.getLast(), hvx.predicateType()) : null;
        Value pointer = pointer(store, at);
        if (store.isPlain(at)) {
            return mask == null ? hvx.store(data, pointer) : hvx.storeWhere(mask, data, pointer);
        }
        Cursor.EdgeMask edge = of(store.layout()).ahead().edgeMask(store.block(), at, hvx);
        if (mask != null) {
            // Foreign bytes may have made lanes of the mask poison.
            Value inside = edge.isInverted() ? hvx.not(edge.predicate()) : edge.predicate();
            return hvx.storeWhere(hvx.and(inside, hvx.ir().freeze(mask)), data, pointer);
        }
        return edge.isInverted()
                ? hvx.storeWhereNot(edge.predicate(), data, pointer)
                : hvx.storeWhere(edge.predicate(), data, pointer);
    }
}
