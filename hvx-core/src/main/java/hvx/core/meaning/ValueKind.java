package hvx.core.meaning;

/** What an instruction takes or gives. Immediates and scalar predicates are words. */
public enum ValueKind {
    WORD,
    DOUBLE_WORD,
    VECTOR,
    VECTOR_PAIR,
    /** A Q register, seen as a vector in which each byte is zero or all ones. */
    VECTOR_PREDICATE;

    public boolean isScalar() {
        return this == WORD || this == DOUBLE_WORD;
    }
}
