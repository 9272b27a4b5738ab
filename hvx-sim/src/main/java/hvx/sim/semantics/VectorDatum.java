package hvx.sim.semantics;

/** The mutable contents of an HVX register. */
public sealed interface VectorDatum extends Datum permits Vector, VectorPair, VectorPredicate {}
