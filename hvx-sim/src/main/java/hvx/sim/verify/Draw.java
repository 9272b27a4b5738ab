package hvx.sim.verify;

import hvx.core.ir.Local;
import java.util.Optional;

/** A kind of value that a trial may give an argument, or a number that the function loads or is returned. */
sealed interface Draw {
    record Whole(Span values) implements Draw {}

    /** A pointer into a buffer of its own, this far from a page boundary. */
    record Fresh(Span offsets) implements Draw {}

    /**
     * A pointer this far from an earlier one that it may alias.
     *
     * @param partner the argument or the load that gave that one; none for any
     */
    record Near(Span distances, Optional<Local> partner) implements Draw {}

    /** Bytes such as fill the trial's memory. For a load, those that are there. */
    record Data() implements Draw {}

    /** What can fill a value, or the whole of the trial's memory. */
    sealed interface Bytes extends Draw {
        /**
         * Fills the bytes with whole lanes, but for {@code skipped} bytes of the first.
         *
         * @param bufferSeed what all the pages of a buffer have in common
         */
        void fill(Corners corners, long bufferSeed, long seed, byte[] bytes, int skipped);
    }

    /** Bytes of no type. */
    record Filling(Fill fill) implements Bytes {
        @Override
        public void fill(Corners corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            fill.fill(seed, bytes);
        }
    }

    /** Values of the type in question. */
    record Mixing(Mixture mixture) implements Bytes {
        @Override
        public void fill(Corners corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            mixture.fill(corners, bufferSeed, seed, bytes, skipped);
        }
    }

    /** One of the {@linkplain Corners#all corners} of that type, in every lane. */
    record Repeating(int corner) implements Bytes {
        @Override
        public void fill(Corners corners, long bufferSeed, long seed, byte[] bytes, int skipped) {
            Mixture.repeat(corners, corner, bytes, skipped);
        }
    }

    /** For the trial as a whole: whether global variables hold other values than those that they start with. */
    record Varying(boolean varies) implements Draw {}
}
