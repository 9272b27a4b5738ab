package hvx.sim.jit;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.state.Slot;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** The clock is the test's own: a version advances it by its cost for each packet. */
class SpeedTrialTest {
    private static final int FUEL = 1000;

    private final int[] r = new int[Slot.WORDS];
    private long now;
    private long headStart;
    private long challengersTime;
    private long challengersTurns;

    @Test
    void aChallengerWinsOnceItIsWarm() {
        Runnable challenger = challenger(turn -> turn < 1000 ? 20_000 : 300);

        assertThat(wins(challenger)).isTrue();
        assertThat(challengersTurns).isLessThan(1100);
    }

    @Test
    void aWaitForTheCompilerDoesNotStarveTheChallenger() {
        Runnable challenger = challenger(turn -> turn == 10 ? 100_000_000 : turn < 10 ? 20_000 : 300);

        assertThat(wins(challenger)).isTrue();
        assertThat(now - challengersTime).as("the holder's time").isLessThan(challengersTime / 10);
    }

    @Test
    void oneThatStaysSlowLosesAfterABoundedCost() {
        assertThat(wins(challenger(turn -> turn % 50 == 0 ? 1 : 20_000))).isFalse();
        assertThat(challengersTime).isLessThan(now / 5);
    }

    @Test
    void aHeadStartIsSpentOnTheWarmUp() {
        Runnable challenger = challenger(turn -> turn < 300 ? 20_000 : 300);
        headStart = 300 * 32 * 20_000;

        assertThat(wins(challenger)).isTrue();
        assertThat(now - challengersTime).as("the holder's time").isLessThan(challengersTime / 10);
    }

    private Runnable challenger(LongUnaryOperator costByTurn) {
        return () -> challengersTime += burn(costByTurn.applyAsLong(challengersTurns++));
    }

    private long burn(long costOfPacket) {
        long cost = r[Slot.FUEL] * costOfPacket;
        r[Slot.FUEL] = 0;
        now += cost;
        return cost;
    }

    private boolean wins(Runnable challenger) {
        SpeedTrial contest = new SpeedTrial(() -> burn(1000), headStart, challenger, r, 2, () -> now);
        do {
            r[Slot.FUEL] = FUEL;
        } while (!contest.runRound());
        assertThat(r[Slot.FUEL]).as("the fuel after a turn of 16 blocks").isEqualTo(FUEL - 32);
        return contest.winner() == challenger;
    }
}
