package hvx.sim.operand;

import hvx.core.meaning.ValueKind;

/** The value of an operand. */
public sealed interface Datum permits Datum.Scalar, VectorDatum {
    /** A register (sign-extended), a pair of registers, a predicate or an immediate. */
    record Scalar(long bits) implements Datum {}

    static Datum zero(ValueKind kind, int vectorBytes) {
        return switch (kind) {
            case WORD, DOUBLE_WORD -> new Scalar(0);
            case VECTOR -> new Vector(vectorBytes);
            case VECTOR_PAIR -> VectorPair.of(vectorBytes);
            case VECTOR_PREDICATE -> new VectorPredicate(vectorBytes);
        };
    }
}
