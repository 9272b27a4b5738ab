package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class CongruenceTest {
    private final Random random = new Random(1);

    @Test
    void whatIsDerivedHoldsOfTheValues() {
        for (int trial = 0; trial < 5000; trial++) {
            int x = random.nextInt() << random.nextInt(8);
            int y = random.nextInt() << random.nextInt(8);
            Congruence ofX = somethingTrueOf(x);
            Congruence ofY = somethingTrueOf(y);

            assertHolds(ofX.plus(ofY), x + y);
            assertHolds(ofX.times(ofY), x * y);
            assertHolds(ofX.and(ofY), x & y);
            assertHolds(ofX.or(ofY), x | y);
            assertHolds(ofX.either(ofY), x);
            assertHolds(ofX.either(ofY), y);
            assertHolds(ofX.both(somethingTrueOf(x)), x);
        }
    }

    @Test
    void stepsKeepWhatTheyShareWithTheStart() {
        Congruence start = Congruence.multipleOf(128);

        assertThat(start.either(start.plus(160))).isEqualTo(Congruence.multipleOf(32));
        assertThat(Congruence.UNKNOWN.and(Congruence.exactly(-128)).alignment()).isEqualTo(128);
    }

    private Congruence somethingTrueOf(int value) {
        return Congruence.multipleOf(1 << random.nextInt(10)).plus(value);
    }

    private static void assertHolds(Congruence known, int value) {
        assertThat(Math.floorMod(value, known.modulus())).isEqualTo(known.remainder());
    }
}
