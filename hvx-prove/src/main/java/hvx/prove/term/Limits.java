package hvx.prove.term;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The time and the memory that one function's proof may take. Half of the memory is the solver's. */
public final class Limits {
    private static final int BYTES_PER_FORMULA = 600;

    private final Duration time;
    private final int megabytes;
    private long deadline;

    /** The time counts from now. */
    public Limits(Duration time, int megabytes) {
        this.time = time;
        this.deadline = System.nanoTime() + time.toNanos();
        this.megabytes = megabytes;
    }

    /** Throws {@link Unknown} if there are none. */
    public int millisecondsLeft() {
        long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        if (left <= 0) {
            throw Unknown.limit("time limit of " + time.toSeconds() + " s");
        }
        return (int) Math.min(left, Integer.MAX_VALUE);
    }

    public <T> T inHalfOfTheTime(Supplier<T> work) {
        long whole = deadline;
        deadline -= (deadline - System.nanoTime()) / 2;
        try {
            return work.get();
        } finally {
            deadline = whole;
        }
    }

    int solverMegabytes() {
        return Math.max(1, megabytes / 2);
    }

    void countFormula(int count) {
        if ((long) count * BYTES_PER_FORMULA
                > Math.min((long) megabytes << 19, Runtime.getRuntime().maxMemory() / 2)) {
            throw outOfMemory();
        } else if (count % 1024 == 0) {
            millisecondsLeft();
        }
    }

    Unknown outOfMemory() {
        return Unknown.limit("memory limit of " + megabytes + " MiB");
    }
}
