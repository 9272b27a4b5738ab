package hvx.core.packet;

/** Why a packet is illegal. */
public record Violation(Rule rule, String message) {
    /** The kinds of rule that a packet can break. */
    public enum Rule {
        VERSION,
        LENGTH,
        SOLO,
        SLOTS,
        VECTOR_RESOURCES,
        BRANCHES,
        READ_ONLY,
        DOUBLE_WRITE,
        NEW_VALUE,
        NEW_PREDICATE,
        TEMPORARY,
        /** A misuse of a {@code .tmp} instruction that LLVM's assembler lets through, and so ours. It cannot run. */
        OVERLOOKED
    }
}
