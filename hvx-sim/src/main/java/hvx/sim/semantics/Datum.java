package hvx.sim.semantics;

/** The value of an operand. */
public sealed interface Datum permits Datum.Scalar, VectorDatum {
    /** A register (sign-extended), a pair of registers, a predicate or an immediate. */
    record Scalar(long bits) implements Datum {}
}
