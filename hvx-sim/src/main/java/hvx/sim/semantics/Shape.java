package hvx.sim.semantics;

/** The kind of value that a meaning takes or gives. Predicates and immediates are words. */
public enum Shape {
    WORD,
    DOUBLE_WORD,
    VECTOR,
    VECTOR_PAIR,
    VECTOR_PREDICATE;

    static Shape of(Class<?> type) {
        if (type == int.class) {
            return WORD;
        } else if (type == long.class) {
            return DOUBLE_WORD;
        } else if (type == Vector.class) {
            return VECTOR;
        } else if (type == VectorPair.class) {
            return VECTOR_PAIR;
        } else if (type == VectorPredicate.class) {
            return VECTOR_PREDICATE;
        }
        throw new IllegalArgumentException(type + " is no operand");
    }

    public boolean isScalar() {
        return this == WORD || this == DOUBLE_WORD;
    }

    /** A new value of this shape, all zero. */
    public Datum zero(int vectorBytes) {
        return switch (this) {
            case WORD, DOUBLE_WORD -> new Datum.Scalar(0);
            case VECTOR -> new Vector(vectorBytes);
            case VECTOR_PAIR -> VectorPair.of(vectorBytes);
            case VECTOR_PREDICATE -> new VectorPredicate(vectorBytes);
        };
    }
}
