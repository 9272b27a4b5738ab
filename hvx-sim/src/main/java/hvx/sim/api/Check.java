package hvx.sim.api;

/** What to refuse beyond the hardware's own faults. The guest's stack and variables are always its to use. */
public enum Check {
    NONE,
    /** A byte written outside the buffers, and a touched vector block that holds no byte of one. Also an access that does not wait for DMA. */
    BOUNDS,
    /** Also a byte read outside the buffers, and a {@code vmem} whose address loses low bits. */
    STRICT
}
