package hvx.prove.check;

import hvx.prove.term.BitVector;
import java.util.Optional;
import hvx.prove.term.Valuation;
/** Looks for runs under the facts of a path. */
interface Suspicions {
    /** Unless it is thorough, it may find a run whose addresses no memory has. */
Optional<Valuation> find(BitVector wish, boolean isThorough);
}
