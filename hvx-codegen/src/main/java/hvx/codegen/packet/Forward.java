package hvx.codegen.packet;

/** How an op can read a value that its own packet makes. */
public enum Forward {
    NONE,
    /** One of the two takes no slot, or the reader is a callee or a caller, which starts after the packet. */
    FREE,
    NEW_PREDICATE,
    NEW_VALUE,
    /** From a vector load, as {@code .cur} or {@code .tmp}. */
    CURRENT,
    /** The value is a pointer plus a constant, which the reader adds to its offset instead. */
    OFFSET
}
