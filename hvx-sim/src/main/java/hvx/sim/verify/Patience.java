package hvx.sim.verify;

import java.util.Collection;

/**
 * How long a run of the input may take. Most runs that take long would never end, having been given a count that the
 * function does not allow, so runs are cut well short of the limit for as long as short ones serve.
 */
final class Patience {
    private static final int FIRST_SHARE = 64;
    private static final int GROWTH = 5;
    private static final int TRIES = 6;
    /** Steps allowed for each unit of a bound that the caller gave. */
    private static final int STEPS_PER_UNIT = 20;

    private final long limit;
    private long steps;
    private int vainTries;

    Patience(long limit, Collection<Span> bounds) {
        double largest = bounds.stream().mapToDouble(Span::high).max().orElse(0);
        this.limit = limit;
        this.steps = Math.min(limit, Math.max(limit / FIRST_SHARE + 1, (long) (STEPS_PER_UNIT * largest)));
    }

    long steps() {
        return steps;
    }

    boolean isExhausted() {
        return vainTries >= TRIES;
    }

    /** Notes a run that was cut short. */
    void ranOut(boolean shortRunsServe) {
        vainTries = shortRunsServe ? 0 : vainTries + 1;
        if (vainTries == TRIES && steps < limit) {
            steps = steps > limit / GROWTH ? limit : steps * GROWTH;
            vainTries = 0;
        }
    }
}
