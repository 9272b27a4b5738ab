package hvx.prove.check;

import hvx.prove.term.BitVector;
import hvx.prove.term.Valuation;
import java.util.Optional;

/** Looks for runs under the facts of a path. */
interface Suspicions {
    /** Unless it is thorough, it may find a run whose addresses no memory has. */
    Optional<Valuation> find(BitVector wish, boolean isThorough);
}
