package hvx.sim.verify.feedback;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class RootFinderTest {
    private static final NumberType WORD = NumberType.of(Type.I32);
    private static final NumberType FLOAT = NumberType.of(Type.Floating.FLOAT);

    @Test
    void aMultipleTakesTwoRunsAndThenItsNeighboursAreRun() {
        assertThat(visited(WORD, 5, x -> 37 * x + 1, 37_000_001)).containsExactly(6L, 1_000_000L, 1_000_001L, 999_999L);
    }

    @Test
    void aProductThatWrapsIsInverted() {
        assertThat(visited(WORD, 5, x -> x * 0x9e3779b1L, 123_456_789 * 0x9e3779b1L))
                .contains(123_456_789L);
    }

    @Test
    void aCurveIsClosedInOn() {
        assertThat(visited(WORD, 9000, x -> x * x / 16, 40_000L * 40_000 / 16)).contains(40_000L);
    }

    @Test
    void whereNoValueIsARootBothSidesOfTheEdgeAreRun() {
        assertThat(visited(WORD, 5, x -> 10 * x, 123_455)).contains(12_345L, 12_346L);
    }

    @Test
    void aFloatIsFoundToItsLastBit() {
        assertThat(visited(
                        FLOAT, FLOAT.nearest(1.5), x -> FLOAT.nearest(3 * FLOAT.real(x) + 1), FLOAT.nearest(1234.75)))
                .contains(FLOAT.nearest(411.25));
    }

    private static List<Long> visited(NumberType lane, long start, LongUnaryOperator code, long wanted) {
        List<Long> values = new ArrayList<>();
        LongFunction<ComparedPair> compare =
                x -> new ComparedPair(lane, lane.cut(code.applyAsLong(x)), lane.cut(wanted));
        LongFunction<Optional<ComparedPair>> run = x -> {
            values.add(x);
            return Optional.of(compare.apply(x));
        };
        new RootFinder(lane, 1, new RootFinder.Point(start, compare.apply(start)), run, seen -> false).search();
        return values;
    }
}
