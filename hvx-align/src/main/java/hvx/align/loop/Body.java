package hvx.align.loop;

import hvx.align.cost.Rationale;
import hvx.core.ir.Instruction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;

/**
 * What one iteration of a loop has to do.
 *
 * @param others the memory operations and prefetches that are in no stream, in order
 * @param results the values that must be computed for the code after the loop, as no formula gives them
 * @param copies how many of these iterations make one of the input's, which may have been unrolled
 * @param leftOut why some unaligned accesses are in no stream
 */
public record Body(
        ImmutableList<Stream> streams,
        ImmutableList<Instruction> others,
        ImmutableList<Instruction> results,
        int copies,
        ImmutableList<Rationale> leftOut) {
    static Body of(ListIterable<Stream> streams) {
        return new Body(
                streams.toImmutableList(),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                1,
                Lists.immutable.empty());
    }

    /** Whether the streams' stores are all that the loop does. */
    boolean onlyStores() {
        return others.isEmpty() && results.isEmpty();
    }
}
