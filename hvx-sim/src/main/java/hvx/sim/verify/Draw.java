package hvx.sim.verify;

/** A kind of value that a trial may give an argument, or a number that the function loads or is returned. */
sealed interface Draw {
    record Whole(Span values) implements Draw {}

    /** A pointer into a buffer of its own, this far from a page boundary. */
    record Fresh(Span offsets) implements Draw {}

    /** A pointer this far from an earlier argument that it may alias. */
    record Near(Span distances) implements Draw {}

    /** A float of moderate size. */
    record Real() implements Draw {}

    /** Bytes such as fill the trial's memory. */
    record Data() implements Draw {}

    /** Random bits. */
    record Noise() implements Draw {}

    /** For the trial as a whole: what fills its memory. */
    record Filling(Fill fill) implements Draw {}
}
