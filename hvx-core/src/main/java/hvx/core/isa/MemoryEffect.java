package hvx.core.isa;

/** What a call of an intrinsic may do with memory. */
public enum MemoryEffect {
    NONE,
    READ,
    WRITE,
    READ_WRITE
}
