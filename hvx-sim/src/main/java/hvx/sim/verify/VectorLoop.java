package hvx.sim.verify;

import java.util.List;

/**
 * An innermost loop of the candidate that loads or stores vectors.
 *
 * @param isRewritten false for a loop that the candidate seems to have kept from the input, as a fallback
 */
record VectorLoop(String where, List<Place> accesses, boolean isRewritten) {}
