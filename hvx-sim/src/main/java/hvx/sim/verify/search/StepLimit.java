package hvx.sim.verify.search;

import hvx.sim.verify.trial.StridedRange;
import java.util.Collection;

/**
 * How long a run of the input may take. Most runs that take long would never end, having been given a count that the
 * function does not allow, so runs are cut well short of the limit for as long as short ones serve. The longer the
 * runs, the fewer are tried in vain.
 */
final class StepLimit {
    private static final int FIRST_SHARE = 64;
    private static final int GROWTH = 5;
    private static final int FIRST_TRIES = 6;
    /** Steps allowed for each unit of a bound that the caller gave. */
    private static final int STEPS_PER_UNIT = 20;
    /** Runs that are cut may take the limit this many times in all, and once more for every so many trials. */
    private static final int WASTE = 4;

    private static final int TRIALS_PER_WASTE = 50;

    private final long limit;
    private long steps;
    private int tries = FIRST_TRIES;
    private int vainTries;
    private double spare;

    StepLimit(long limit, long trials, Collection<StridedRange> bounds) {
        double largest = bounds.stream().mapToDouble(StridedRange::high).max().orElse(0);
        this.limit = limit;
        this.steps = Math.min(limit, Math.max(limit / FIRST_SHARE + 1, (long) (STEPS_PER_UNIT * largest)));
        this.spare = (WASTE + (double) trials / TRIALS_PER_WASTE) * limit;
    }

    long steps() {
        return steps;
    }

    boolean isExhausted() {
        return vainTries >= tries || spare <= 0;
    }

    /** Notes a run that was cut short. */
    void ranOut(boolean shortRunsServe) {
        spare -= steps;
        vainTries = shortRunsServe ? 0 : vainTries + 1;
        if (vainTries == tries && steps < limit) {
            steps = steps > limit / GROWTH ? limit : steps * GROWTH;
            tries = Math.max(2, tries / 2);
            vainTries = 0;
        }
    }
}
