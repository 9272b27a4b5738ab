package hvx.core.isa;

/**
 * What an instruction does with the user status register, USR, without naming it. Its flags are sticky, so running such
 * an instruction where the program did not can be seen long after. No vector instruction uses it.
 */
public enum StatusUse {
    NONE,
    /** Sets the overflow bit if it saturates. */
    SATURATES,
    /** Rounds by the mode there, or raises IEEE flags. */
    FLOAT
}
