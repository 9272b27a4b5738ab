package hvx.sim.operand;

/** The mutable contents of an HVX register. */
public sealed interface VectorDatum extends Datum permits Vector, VectorPair, VectorPredicate {
    /** The vector that holds all of it, or the lower (0) or upper (1) half of a pair. */
    default Vector part(int half) {
        if (this instanceof VectorPair pair) {
            return pair.holding(half);
        }
        return this instanceof VectorPredicate predicate ? predicate.mask() : (Vector) this;
    }
}
