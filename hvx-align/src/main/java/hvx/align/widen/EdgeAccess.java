package hvx.align.widen;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.list.ListIterable;

/**
 * A wide access of which only some bytes are wanted, at least one. It touches only blocks that hold one of those, and writes
 * no other byte. A block that holds none is replaced by the nearest that does, so no branch is needed.
 *
 * @param from the first byte wanted, counted from the start
 * @param to the byte after the last
 */
record EdgeAccess(HvxOps hvx, Value start, int size, Value from, Value to) {
    /** The other bytes of the result hold anything. */
    Value load(Type type) {
        ListIterable<Value> blocks = Shapes.listOf(registers() + 1, block -> hvx.load(hvx.blockOf(nearest(block))));
        Value shift = hvx.ir().address(start);
        return hvx.join(
                Shapes.listOf(registers(), index -> hvx.valign(blocks.get(index + 1), blocks.get(index), shift)), type);
    }

    void store(Value vector) {
        Builder ir = hvx.ir();
        int length = hvx.vectorBytes();
        ListIterable<Value> data = hvx.split(vector);
        Value shift = ir.address(start);
        Value misalignment = ir.and(shift, length - 1);
        Value first = ir.add(misalignment, from);
        Value end = ir.add(misalignment, to);
        for (int block = 0; block <= registers(); block++) {
            Value shifted =
                    hvx.vlalign(data.get(Math.min(block, registers() - 1)), data.get(Math.max(0, block - 1)), shift);
            int latestFirst = length - 1 + (from instanceof Constant.Int known ? (int) known.value() : size - 1);
            int earliestEnd = to instanceof Constant.Int known ? (int) known.value() : 1;
            int offset = block * length;
            Value below = bytesBelow(ir.add(end, -offset), earliestEnd - offset, length - 1 + size - offset, hvx);
            Value wanted = latestFirst <= offset
                    ? below
                    : hvx.op(
                            HexagonOp.V6_pred_and_n,
                            below,
                            bytesBelow(ir.add(first, -offset), -offset, latestFirst - offset, hvx));
            hvx.storeWhere(wanted, shifted, nearest(block));
        }
    }

    private int registers() {
        return HvxOps.registerCount(size, hvx.vectorBytes());
    }

    /** A wanted byte that lies in the block if any does. */
    private Value nearest(int block) {
        Builder ir = hvx.ir();
        int offset = block * hvx.vectorBytes();
        Value last = ir.add(to, -1);
        return ir.offset(
                start,
                offset == 0 ? from : offset >= size ? last : ir.call(Intrinsic.SMIN, last, ir.max(from, offset)));
    }

    /** The predicate of the bytes before a position, which has these bounds and may lie outside the register. */
    static Value bytesBelow(Value count, int least, int most, HvxOps hvx) {
        Builder ir = hvx.ir();
        int length = hvx.vectorBytes();
        if (most < length) {
            return hvx.firstBytes(least >= 0 ? count : ir.max(count, 0));
        } else if (least > 0 && hvx.has(HexagonOp.V6_pred_scalar2v2)) {
            return hvx.op(HexagonOp.V6_pred_scalar2v2, ir.min(count, length));
        }
        // One instruction gives every count but all the bytes.
        Value isFull = ir.sign(ir.sub(length - 1, count));
        return hvx.op(
                HexagonOp.V6_vandvrt_acc,
                hvx.firstBytes(ir.max(ir.min(count, length), 0)),
                hvx.splat(Integer.SIZE, -1),
                isFull);
    }
}
