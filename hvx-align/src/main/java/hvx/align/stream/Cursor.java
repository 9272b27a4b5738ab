package hvx.align.stream;

import hvx.align.address.Span;
import hvx.align.dataflow.Iteration;
import hvx.align.loop.Stream;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.BitSet;

/**
 * The run-time values of a {@link Track}, computed ahead of the loop. Those that turn out unused are erased later.
 *
 * @param phase the bytes by which this stream is moved down
 * @param shift what {@code vlalign} takes to go between its blocks and windows
 * @param firstBlock block 0 of the first iteration
 * @param start the lowest byte of the first iteration
 */
record Cursor(Track layout, Value phase, Value shift, Value firstBlock, Value start, Value iterations) {
    static Cursor emit(Track layout, Value distance, Value iterations, HvxOps hvx, FirstIteration first) {
        Builder ir = hvx.ir();
        Stream stream = layout.stream();
        Value start = hvx.flat(stream.emitStart(ir, first));
        Value phase = layout.isMirrored() ? ir.binary(Opcode.SUB, Constant.i32(layout.lift()), distance) : distance;
        Value moved = ir.offset(start, ir.binary(Opcode.SUB, Constant.i32(0), phase));
        Value probe = ir.offset(moved, layout.probe(0));
        Value shift = ir.address(moved);
        if (layout.misalignment().isPresent()) {
            shift = Constant.i32(layout.misalignment().getAsInt());
        } else if (!stream.isStore()) {
            shift = ir.binary(Opcode.SUB, Constant.i32(-layout.lift()), shift);
        }
        return new Cursor(layout, phase, shift, layout.isAligned() ? probe : hvx.blockOf(probe), start, iterations);
    }

    private Value lowest(Builder ir) {
        return layout.stream().step() > 0 ? start : inLastIteration(0, ir);
    }

    private Value highest(Builder ir) {
        int last = layout.stream().length() - 1;
        return layout.stream().step() > 0 ? inLastIteration(last, ir) : ir.offset(start, last);
    }

    private Value inLastIteration(int position, Builder ir) {
        int step = layout.stream().step();
        return ir.offset(start, ir.add(ir.binary(Opcode.MUL, iterations, step), position - step));
    }

    /** For a block that is not surely safe: a byte of the stream that lies in it whenever any does. */
    Value nearest(int block, Iteration at, Builder ir) {
        Span extent = layout.extent(at);
        int probe = layout.probe(block);
        int lowestProbe = probe - layout.reach();
        if (probe >= extent.end()) {
            return lowestProbe + layout.probeWidth() >= extent.end()
                    ? highest(ir)
                    : ir.offset(highest(ir), bounded(Intrinsic.SMIN, probe - (extent.end() - 1), ir));
        }
        return probe <= extent.start()
                ? lowest(ir)
                : ir.offset(lowest(ir), bounded(Intrinsic.SMAX, probe - extent.start(), ir));
    }

    private Value bounded(Intrinsic towardZero, long distance, Builder ir) {
        return ir.call(towardZero, Type.I32, ir.binary(Opcode.SUB, Constant.i32(distance), phase), Constant.i32(0));
    }

    /** A predicate of the bytes of a stored edge block that belong to the stream, or of those that do not. */
    record EdgeMask(Value predicate, boolean isInverted) {}

    EdgeMask edgeMask(int block, Iteration at, HvxOps hvx) {
        if (layout.reach() == 0 || layout.isAligned()) {
            boolean isLowEdge =
                    (long) block * layout.vectorBytes() == layout.extent(at).start();
            return new EdgeMask(hvx.firstBytes(hvx.ir().address(start)), isLowEdge);
        }
        // In another stream's phase the edge may fall in either of two blocks, so the mask is shifted like the data.
        Value bytes = hvx.vlalign(validBytes(block, at, hvx), validBytes(block - 1, at, hvx), shift);
        return new EdgeMask(hvx.toPredicate(bytes), false);
    }

    private Value validBytes(int window, Iteration at, HvxOps hvx) {
        long start = (long) window * layout.vectorBytes();
        Span extent = layout.extent(at);
        if (start == extent.start() || start == extent.end()) {
            Value before = hvx.firstBytes(phase);
            return hvx.toBytes(start == extent.end() ? before : hvx.not(before), 0xff);
        }
        BitSet valid = new BitSet();
        valid.set(0, layout.vectorBytes(), start > extent.start() && start < extent.end());
        return hvx.bytes(valid);
    }
}
