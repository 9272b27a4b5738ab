package hvx.sim.operand;

/** A view of two vectors as one operand. */
public record VectorPair(Vector lo, Vector hi) implements VectorDatum {
    /** A pair of new vectors. */
    public static VectorPair of(int vectorBytes) {
        return new VectorPair(new Vector(vectorBytes), new Vector(vectorBytes));
    }

    /** Of lanes that a widening operation dealt out, the even ones are in the low vector and the odd in the high. */
    public Vector holding(int lane) {
        return (lane & 1) == 0 ? lo : hi;
    }
}
