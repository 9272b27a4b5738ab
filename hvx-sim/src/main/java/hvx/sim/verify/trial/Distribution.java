package hvx.sim.verify.trial;

import hvx.core.ir.Local;
import java.util.Optional;

/** A kind of value that a trial may give an argument, or a number that the function loads or is returned. */
public sealed interface Distribution {
    record Whole(StridedRange values) implements Distribution {}

    /** A pointer into a buffer of its own, this far from a page boundary. */
    record Fresh(StridedRange offsets) implements Distribution {}

    /**
     * A pointer this far from an earlier one that it may alias.
     *
     * @param partner the argument or the load that gave that one; none for any
     */
    record Near(StridedRange distances, Optional<Local> partner) implements Distribution {}

    /** Bytes such as fill the trial's memory. For a load, those that are there. */
    record Data() implements Distribution {}

    /** What can fill a value, or the whole of the trial's memory. */
    sealed interface Bytes extends Distribution {
        /**
         * Fills the bytes with whole lanes, but for {@code skipped} bytes of the first.
         *
         * @param bufferSeed what all the pages of a buffer have in common
         */
        void fill(CornerValues corners, long bufferSeed, long seed, byte[] bytes, int skipped);
    }

    /** Bytes of no type. */
    record Filling(ByteFill fill) implements Bytes {
        @Override
        public void fill(CornerValues corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            fill.fill(seed, bytes);
        }
    }

    /** Values of the type in question. */
    record Mixing(TypedFill mixture) implements Bytes {
        @Override
        public void fill(CornerValues corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            mixture.fill(corners, bufferSeed, seed, bytes, skipped);
        }
    }

    /** One of the {@linkplain CornerValues#all corners} of that type, in every lane. */
    record Repeating(int corner) implements Bytes {
        @Override
        public void fill(CornerValues corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            TypedFill.repeat(corners, corner, bytes, skipped);
        }
    }

    /** For the trial as a whole: whether global variables hold other values than those that they start with. */
    record Varying(boolean varies) implements Distribution {}
}
