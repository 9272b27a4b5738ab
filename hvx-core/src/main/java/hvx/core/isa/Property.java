package hvx.core.isa;

/** A word in the last column of an operation's first row. It holds for all the forms of that operation. */
public enum Property {
    /** Reads memory. */
    READS,
    /** Writes memory. */
    WRITES,
    /** Does so only at the address that it names: its form has a {@link MemoryAccess}. */
    ACCESS,
    /** Keeps its place among all accesses: it locks, wraps around, or drives a cache or DMA. */
    ORDERED,
    /** Drives the DMA engine. */
    DMA,
    /** Only warms a cache. */
    PREFETCH,
    /** Changes nothing that one thread can see. */
    HINT,
    /** A circular intrinsic of the oldest kind, which takes no start address and loads into memory. */
    NO_START,

    /** Writes its predicate too late for {@code .new}, or for being combined with another write. */
    LATE_PREDICATE,
    /** From a unit other than ALU32, its result comes as late as a multiply's. */
    SLOW,
    /** Its result comes later still. */
    FLOAT_LATENCY,
    /** Runs in the scalar floating-point unit. */
    FLOAT_UNIT,
    /** Belongs to the extension for IEEE vectors. */
    IEEE,
    /** Belongs to the audio extension. */
    AUDIO,

    COMPARES,
    MINIMUM,
    MAXIMUM,
    /** A scalar comparison, minimum or maximum that takes every lane of its registers. */
    PACKED,
    FLOAT_SUM,
    FLOAT_DIFFERENCE,
    FLOAT_PRODUCT,
    /** Changes the format of vector floats. */
    CONVERTS,
    /** Negates floats, or takes their magnitudes. */
    CHANGES_SIGN,
    /** Gives its result hidden bits, although that is no qfloat by its syntax. */
    SETS_HIDDEN_BITS,
    /** A vector operation that is associative and commutative. */
    ASSOCIATIVE,

    /** Gives wider lanes in a pair: the even ones in its low half, and the odd ones in its high half. */
    WIDENS,
    /** Gives narrower lanes, the even ones from one vector and the odd ones from another. */
    NARROWS,
    /** Gives the narrowed lanes of two vectors, in order. */
    PACKS,
    /** Gives wider lanes in a pair, in order. */
    UNPACKS,
    /** Does the same to each half of its pairs. */
    BY_HALVES,
    /** Only copies whole vectors. */
    COPIES,
    /** Each byte of its result is a byte of a vector argument, or does not depend on them. */
    MOVES_BYTES
}
