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

    /** Bytes of no type. It serves for the whole of the trial's memory, too. */
    record Filling(Fill fill) implements Draw {}

    /** Values of the type in question. It serves for the whole of the trial's memory, too. */
    record Mixing(Mixture mixture) implements Draw {}

    /** For the trial as a whole: whether global variables hold other values than those that they start with. */
    record Varying(boolean varies) implements Draw {}
}
