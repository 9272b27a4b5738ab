package hvx.core.isa;

/** A way in which one form of an operation differs from another. */
public enum Variant {
    /** {@code if (Pu)} */
    PREDICATED,
    /** The guard's predicate is made in the same packet. */
    NEW_PREDICATE,
    /** {@code if (Qv)} */
    MASKED,
    /** The guard does its own compare. */
    COMPARING,
    /** The guard holds where its test fails. */
    NEGATED,
    /** {@code jump:t} */
    TAKEN,
    /** Branches to the address in a register. */
    INDIRECT,
    /** {@code Vd.cur}: its own packet can read the result too. */
    CURRENT,
    /** {@code Vd.tmp}: only its own packet reads the result, and the register keeps its old value. */
    TEMPORARY,
    /** Stores a value that the same packet makes. */
    NEW_VALUE,
    /** Its last operand, such as a stored value or a loop's count, is a number. */
    IMMEDIATE,
    /** {@code vmem():nt} */
    NON_TEMPORAL,
    /** Acquires or releases. */
    SYNCHRONIZING,
    /** Spreads four bytes over a pair, not two over a register. */
    FOUR_BYTES;

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    int bit() {
        return 1 << ordinal();
    }
}
