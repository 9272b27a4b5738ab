package hvx.sim.jit;

import hvx.sim.state.Slot;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Times two versions of the same code in short turns, until the second proves faster or has had its chance.
 *
 * <p>Code for the Vector API is a hundred times slower than plain code until the JVM's optimizing compiler has dealt
 * with it, and stays so if that compiler is off or gives up. The turns warm it up at a bounded cost. Both versions do
 * the same, so the clock decides only the speed.
 */
final class SpeedTrial {
    /** Short turns make the JVM compile the method once, and not also for entry in the middle of its loop. */
    private static final int BLOCKS_IN_TURN = 16;

    /** For this long the challenger gets as much time as the holder has had, which is usually enough to warm it up. */
    private static final long GRACE = TimeUnit.MILLISECONDS.toNanos(400);

    private static final long LONGEST_TRIAL = TimeUnit.SECONDS.toNanos(10);

    /** After that, the challenger gets one part in this many of the time. */
    private static final int SHARE = 8;

    private static final int WINS_NEEDED = 64;

    /** A longer turn has waited for the JVM's compiler or for a processor. Charged in full, it would starve the challenger just as that gets fast. */
    private static final long LONGEST_TURN = TimeUnit.MILLISECONDS.toNanos(5);

    private static final class Runner {
        final Runnable code;
        int turns;
        long nanoseconds;
        double lastPace = Double.MAX_VALUE;

        Runner(Runnable code) {
            this.code = code;
        }
    }

    private final Runner holder;
    private final Runner challenger;
    private final int[] r;
    private final int fuelForTurn;
    private final LongSupplier clock;
    private int wins;

    /** The head start is the time that the holder has run while the challenger was written. */
    SpeedTrial(Runnable holder, long headStart, Runnable challenger, int[] r, int blockLength, LongSupplier clock) {
        this.clock = clock;
        this.holder = new Runner(holder);
        this.holder.nanoseconds = headStart;
        this.challenger = new Runner(challenger);
        this.r = r;
        this.fuelForTurn = BLOCKS_IN_TURN * blockLength;
    }

    /** Gives one version a turn, and returns whether the trial is over. */
    boolean runRound() {
        long allowance = Math.min(holder.nanoseconds, GRACE) + holder.nanoseconds / SHARE;
        boolean isChallengersTurn = challenger.turns < holder.turns && challenger.nanoseconds <= allowance;
        time(isChallengersTurn ? challenger : holder);
        if (isChallengersTurn) {
            wins = challenger.lastPace < holder.lastPace ? wins + 1 : wins / 2;
        }
        return wins == WINS_NEEDED || holder.nanoseconds > LONGEST_TRIAL;
    }

    Runnable winner() {
        return wins == WINS_NEEDED ? challenger.code : holder.code;
    }

    private void time(Runner runner) {
        int fuel = Math.min(r[Slot.FUEL], fuelForTurn);
        int heldBack = r[Slot.FUEL] - fuel;
        r[Slot.FUEL] = fuel;
        long start = clock.getAsLong();
        try {
            runner.code.run();
            long elapsed = clock.getAsLong() - start;
            runner.turns++;
            runner.nanoseconds += Math.min(elapsed, LONGEST_TURN);
            runner.lastPace = (double) elapsed / (fuel - r[Slot.FUEL]);
        } finally {
            r[Slot.FUEL] += heldBack;
        }
    }
}
