package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.TargetOverride;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random inputs keep their results and the memory contract. {@code -Dseeds=N} tries more of them. */
class PropertiesTest {
    private static final int TRIALS = 40;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void groups(long seed) {
        Draft draft = new Draft(seed);
        boolean always = seed % 4 != 0;
        Realigned result = Realigned.of(new RandomGroups(draft).write(), TargetOverride.of(draft.target), always);

        assertThat(result.count("@llvm.masked")).isZero();
        result.assertSameResults(TRIALS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void loops(long seed) {
        loop(seed).assertSameResults(TRIALS);
    }

    @Test
    void mostRandomLoopsBecomeStreams() {
        assertThat(LongStream.range(0, 30).filter(seed -> loop(seed).hasStreams()))
                .hasSizeGreaterThan(20);
    }

    private static Realigned loop(long seed) {
        Draft draft = new Draft(seed);
        return Realigned.of(new RandomLoop(draft).write(), TargetOverride.of(draft.target), true);
    }
}
