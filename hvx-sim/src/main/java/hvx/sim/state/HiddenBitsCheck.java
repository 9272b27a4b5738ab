package hvx.sim.state;

/** Which losses of a qfloat's hidden bits are faults. Each but the first includes reading a qfloat that has lost them. */
public enum HiddenBitsCheck {
    NONE,
    /** Storing one on the stack. */
    SPILLS,
    /** Storing one anywhere. */
    STORES
}
