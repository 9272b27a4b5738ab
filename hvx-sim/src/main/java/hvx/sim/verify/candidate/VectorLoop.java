package hvx.sim.verify.candidate;

import hvx.sim.verify.contract.CodeLocation;
import java.util.List;

/**
 * An innermost loop of the candidate that loads or stores vectors.
 *
 * @param isRewritten false for a loop that the candidate seems to have kept from the input, as a fallback
 */
public record VectorLoop(String where, List<CodeLocation> accesses, boolean isRewritten) {}
