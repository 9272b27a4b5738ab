package hvx.sim.verify.trial;

import java.util.SplittableRandom;

/** The numbers from {@code low} to {@code high} in steps. */
public record StridedRange(long low, long high, long step) {
    public StridedRange {
        if (low > high || step < 1) {
            throw new IllegalArgumentException("no number lies from " + low + " to " + high + " in steps of " + step);
        }
    }

    public static StridedRange of(long only) {
        return new StridedRange(only, only, 1);
    }

    boolean contains(long number) {
        return number >= low && number <= high && Long.remainderUnsigned(number - low, step) == 0;
    }

    /** Picks evenly, but for a liking for the two ends. */
    long pick(SplittableRandom random) {
        long last = Long.divideUnsigned(high - low, step);
        long index =
                switch (random.nextInt(10)) {
                    case 0 -> 0;
                    case 1 -> last;
                    default -> last == -1 ? random.nextLong() : Long.remainderUnsigned(random.nextLong(), last + 1);
                };
        return low + index * step;
    }
}
