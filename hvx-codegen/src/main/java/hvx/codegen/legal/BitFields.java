package hvx.codegen.legal;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.listOf;

import hvx.core.ir.Builder;
import hvx.core.ir.Numbers;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Lays integers end to end, the first one lowest, and cuts them apart. Halving keeps that quick for huge integers. */
public record BitFields(Builder ir) {
    /** Up to this width, a field is best made straight from the pieces that it overlaps. */
    private static final int WIDEST_DIRECT = 128;

    public Value join(ListIterable<Value> fields) {
        if (fields.size() == 1) {
            return fields.getOnly();
        }
        int half = Integer.highestOneBit(fields.size() - 1);
        Value low = join(fields.take(half));
        Value high = join(fields.drop(half));
        int bits = bits(low) + bits(high);
        return ir.or(ir.zext(low, bits), ir.shl(ir.zext(high, bits), bits(low)));
    }

    /** Bits past the value's end are zero. */
    public MutableList<Value> cut(Value value, ListIterable<Integer> widths) {
        Value whole = ir.zext(value, total(widths));
        if (widths.size() == 1) {
            return Lists.mutable.of(whole);
        }
        ListIterable<Integer> low = widths.take(Integer.highestOneBit(widths.size() - 1));
        return cut(whole, low).withAll(cut(ir.lshr(whole, total(low)), widths.drop(low.size())));
    }

    /** The same bits as some pieces of one width, in fields of another. */
    public ListIterable<Value> regroup(ListIterable<Value> pieces, int bits, int count) {
        int each = bits(pieces.getFirst());
        if (Math.max(each, bits) > WIDEST_DIRECT) {
            return cut(join(pieces), listOf(count, index -> bits));
        }
        return listOf(count, index -> {
            int start = index * bits;
            Value joined = Numbers.of(new Type.Int(bits), 0);
            for (int piece = start / each; piece < pieces.size() && piece * each < start + bits; piece++) {
                int distance = piece * each - start;
                Value placed = distance < 0
                        ? ir.zext(ir.lshr(pieces.get(piece), -distance), bits)
                        : ir.shl(ir.zext(pieces.get(piece), bits), distance);
                joined = ir.or(joined, placed);
            }
            return joined;
        });
    }

    private static int total(ListIterable<Integer> widths) {
        return (int) widths.sumOfInt(Integer::intValue);
    }
}
