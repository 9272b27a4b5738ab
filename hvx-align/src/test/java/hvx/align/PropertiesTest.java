package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.cost.BackEnd;
import hvx.align.pass.AlignVectors;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random inputs keep their results and the memory contract. {@code -Dseeds=N} tries more of them. */
class PropertiesTest {
    private static final int TRIALS = 40;

    static LongStream seeds() {
        LongStream thatFoundFaults = LongStream.of(762, 909);
        return LongStream.concat(thatFoundFaults, LongStream.range(0, Long.getLong("seeds", 50)));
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

    @ParameterizedTest
    @MethodSource("seeds")
    void evenAndOddLanes(long seed) {
        Draft draft = new Draft(seed);
        Realigned.of(new RandomWeave(draft).write(), TargetOverride.of(draft.target), true)
                .assertSameResults(TRIALS);
    }

    @Test
    void mostRandomLoopsBecomeStreams() {
        assertThat(LongStream.range(0, 30).filter(seed -> loop(seed).hasStreams()))
                .hasSizeGreaterThan(20);
    }

    private static Realigned loop(long seed) {
        Draft draft = new Draft(seed);
        Source input = new RandomLoop(draft).write();
        return Realigned.of(
                input, new AlignVectors(TargetOverride.of(draft.target), draft.oneOf(BackEnd.values()), true, false));
    }
}
