package hvx.align.loop;

import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/**
 * Which elements share a register while the loop computes. In the natural phase they are the input's. In a stream's
 * phase, every stream is moved down by as many elements as that stream lies above a block boundary, so that it needs no
 * shift of its own (Eichenberger, Wu and O'Brien, PLDI 2004).
 *
 * @param anchor the stream that sets the phase, or null for the natural one
 * @param granule the anchor's address must be a multiple of this, or a lane would be split
 * @param rotated the invariants whose pattern has to move along with the lanes
 */
public record Phase(@Nullable Stream anchor, int granule, ImmutableSet<Value> rotated) {
    static final Phase NATURAL = new Phase(null, 1, Sets.immutable.empty());

    public boolean isShifted() {
        return anchor != null;
    }

    /** Whether the stream walks against the anchor, and so is moved up. */
    public boolean mirrors(Stream stream) {
        return anchor != null && Integer.signum(stream.step()) != Integer.signum(anchor.step());
    }

    /** The most bytes by which the stream is moved. */
    public int reach(Stream stream) {
        return anchor == null ? 0 : (anchor.vectorBytes() - granule) * stream.stride() / anchor.stride();
    }
}
