package hvx.core.emit;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Tests at run time which byte masks enable anything. The way from a vector to a scalar is slow, so eight masks share
 * one trip, each in its own bit of every byte.
 */
public final class AnyEnabled {
    private static final int EACH_BYTE = 0x01010101;

    private AnyEnabled() {}

    /** An {@code i1} for each mask. */
    public static MutableList<Value> test(HvxOps hvx, ListIterable<Value> masks) {
        Builder ir = hvx.ir();
        MutableList<Value> results = Lists.mutable.empty();
        for (int first = 0; first < masks.size(); first += Byte.SIZE) {
            ListIterable<Value> batch = masks.subList(first, Math.min(masks.size(), first + Byte.SIZE));
            Value word = orOfWords(
                    hvx,
                    batch.collectWithIndex((mask, bit) -> hvx.toBytes(hvx.toPredicate(mask), 1 << bit))
                            .reduce(hvx::or)
                            .orElseThrow());
            for (int bit = 0; bit < batch.size(); bit++) {
                results.add(ir.compare(Detail.Comparison.NE, ir.and(word, (long) EACH_BYTE << bit), Constant.i32(0)));
            }
        }
        return results;
    }

    private static Value orOfWords(HvxOps hvx, Value register) {
        Value folded = register;
        for (int distance = hvx.vectorBytes() / 2; distance >= Integer.BYTES; distance /= 2) {
            folded = hvx.or(folded, hvx.valign(folded, folded, Constant.i32(distance)));
        }
        return hvx.call(HexagonOp.V6_extractw, Type.I32, folded, Constant.i32(0));
    }
}
