package hvx.sim.semantics;

import static hvx.sim.semantics.Samples.lanes;
import static hvx.sim.semantics.Samples.run;
import static hvx.sim.semantics.Samples.vector;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.methods.Histogram;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** 64-byte mode has no outside oracle, so it is tied to 128-byte mode, which has, and to closed forms. */
class ShortVectorTest {
    private static final int BYTES = 64;

    /** The operations whose lanes depend on the vector length. Each has a test of its own below. */
    private static final Pattern DEPENDS_ON_LENGTH = Pattern.compile("V6_(vl?alignbi?|vror|extractw|pred_scalar2.*"
            + "|vr?delta|vpack.*|vunpack.*|vlutv.*|v(shuff|deal)(b|h|vdd|b4w|))");

    private final Random random = new Random(64);
    private final Vector lower = lanes(Lane.B, BYTES, i -> i);
    private final Vector upper = lanes(Lane.B, BYTES, i -> BYTES + i);

    @Test
    void otherOperationsGiveTheLowerHalfOfTheLongResult() {
        List<String> names = Samples.all(BYTES)
                .map(each -> each.op().name())
                .filter(name -> name.startsWith("V6_")
                        && !DEPENDS_ON_LENGTH.matcher(name).matches())
                .toList();
        assertThat(names).hasSizeGreaterThan(350);
        for (String name : names) {
            List<Datum> arguments = Samples.named(name, BYTES).arguments().stream()
                    .map(shape -> Samples.noise(random, shape, 128))
                    .toList();
            assertThat(Samples.results(name, BYTES, lowerHalves(arguments)))
                    .as(name)
                    .isEqualTo(lowerHalves(Samples.results(name, 128, arguments)));
        }
    }

    @Test
    void byteCountsWrapAtTheVectorLength() {
        for (int t = -130; t <= 130; t++) {
            int n = Math.floorMod(t, BYTES);
            Datum count = new Datum.Scalar(t);
            for (String form : n < 8 ? List.of("b", "bi") : List.of("b")) {
                assertThat(vector("V6_valign" + form, upper, lower, count)).isEqualTo(lanes(Lane.B, BYTES, i -> i + n));
                assertThat(vector("V6_vlalign" + form, upper, lower, count))
                        .isEqualTo(lanes(Lane.B, BYTES, i -> i + BYTES - n));
            }
            assertThat(vector("V6_vror", lower, count)).isEqualTo(lanes(Lane.B, BYTES, i -> (i + n) % BYTES));
            assertThat(run("V6_extractw", BYTES, lower, count)).isEqualTo(new Datum.Scalar(lower.word(n / 4)));
            assertThat(((VectorPredicate) run("V6_pred_scalar2", BYTES, count)).chunk(0))
                    .isEqualTo((1L << n) - 1);
            assertThat(((VectorPredicate) run("V6_pred_scalar2v2", BYTES, count)).chunk(0))
                    .isEqualTo(n == 0 ? -1 : (1L << n) - 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"eb", "ob", "eh", "oh", "hb_sat", "hub_sat", "wh_sat", "wuh_sat"})
    void packingTwoShortVectorsIsPackingOneLongVector(String form) {
        Vector both = Samples.noise(random, 128);

        assertThat(vector("V6_vpack" + form, half(both, 1), half(both, 0)))
                .isEqualTo(half(vector("V6_vpack" + form, both, both), 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "ub", "h", "uh"})
    void unpackingAShortVectorFillsOneLongVector(String form) {
        Vector source = Samples.noise(random, 128);
        Vector both = ((VectorPair) run("V6_vunpack" + form, 128, source)).lo();

        assertThat(run("V6_vunpack" + form, BYTES, half(source, 0)))
                .isEqualTo(new VectorPair(half(both, 0), half(both, 1)));
    }

    @ParameterizedTest
    @CsvSource({"b,B", "h,H"})
    void dealingSeparatesEvenFromOddAndShufflingUndoesIt(String form, Lane lane) {
        int count = lane.count(lower);
        Vector numbered = lanes(lane, BYTES, i -> i);
        Vector dealt = lanes(lane, BYTES, i -> 2 * i % count + 2 * i / count);

        assertThat(vector("V6_vdeal" + form, numbered)).isEqualTo(dealt);
        assertThat(vector("V6_vshuff" + form, dealt)).isEqualTo(numbered);
        VectorPair odds = (VectorPair) run("V6_vunpacko" + form, BYTES, VectorPair.of(BYTES), numbered);
        assertThat(vector("V6_vpacko" + form, odds.hi(), odds.lo())).isEqualTo(numbered);
    }

    @Test
    void dealingEvenBytesTakesEveryFourth() {
        assertThat(vector("V6_vdealb4w", upper, lower))
                .isEqualTo(lanes(Lane.B, BYTES, i -> i / 32 * BYTES + i % 16 * 4 + (i / 16 % 2) * 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"V6_vshuff", "V6_vdeal", "V6_vshuffvdd", "V6_vdealvdd"})
    void transposesIgnoreTheRoundForWholeVectors(String name) {
        Vector u = Samples.noise(random, 128);
        Vector v = Samples.noise(random, 128);
        for (int t = -64; t < 128; t++) {
            assertThat(Samples.results(name, BYTES, List.of(half(u, 0), half(v, 0), new Datum.Scalar(t))))
                    .isEqualTo(lowerHalves(Samples.results(name, 128, List.of(u, v, new Datum.Scalar(t & 63)))));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"V6_vdelta", "V6_vrdelta"})
    void deltaNetworksHaveOneStageFewer(String name) {
        Vector u = Samples.noise(random, 128);
        Vector control = Samples.noise(random, 128);
        Vector withinHalves = lanes(Lane.B, 128, i -> control.unsignedByte(i) & 63);

        assertThat(vector(name, half(u, 0), half(control, 0))).isEqualTo(half(vector(name, u, withinHalves), 0));
    }

    /** The usual recipe: load the table in order, shuffle each vector, and look up each segment in turn. */
    @Test
    void eightLookupsCoverATableOfBytes() {
        Vector indexes = Samples.noise(random, BYTES);
        Vector found = new Vector(BYTES);
        for (int segment = 0; segment < 8; segment++) {
            int first = segment / 2 * BYTES;
            Vector table = vector("V6_vshuffb", lanes(Lane.B, BYTES, i -> 7 * (first + i)));
            found = vector("V6_vlutvvb_oracc", found, indexes, table, new Datum.Scalar(segment));
        }
        assertThat(found).isEqualTo(lanes(Lane.B, BYTES, i -> 7 * indexes.unsignedByte(i)));
    }

    @Test
    void sixteenLookupsCoverATableOfHalves() {
        Vector indexes = Samples.noise(random, BYTES);
        Datum found = VectorPair.of(BYTES);
        for (int segment = 0; segment < 16; segment++) {
            int first = segment / 2 * 32;
            Vector table = vector("V6_vshuffh", lanes(Lane.H, BYTES, i -> 201 * (first + i)));
            found = run("V6_vlutvwh_oracc", BYTES, found, indexes, table, new Datum.Scalar(segment));
        }
        assertThat(found)
                .isEqualTo(new VectorPair(
                        lanes(Lane.H, BYTES, i -> 201 * indexes.unsignedByte(2 * i)),
                        lanes(Lane.H, BYTES, i -> 201 * indexes.unsignedByte(2 * i + 1))));
    }

    @Test
    void aHistogramCountsEachSixteenBytesApart() {
        Vector[] registers = new Vector[32];
        Arrays.setAll(registers, i -> new Vector(BYTES));

        Histogram.COUNT.count(registers, lanes(Lane.B, BYTES, i -> i < 48 ? 8 * 5 + 3 : i), null, 0);

        assertThat(registers[5]).isEqualTo(lanes(Lane.H, BYTES, i -> i < 24 && i % 8 == 3 ? 16 : 0));
        assertThat(registers[7]).isEqualTo(lanes(Lane.H, BYTES, i -> i >= 24 ? 1 : 0));
    }

    private static Vector half(Vector vector, int which) {
        return Vector.of(Arrays.copyOfRange(vector.array(), which * BYTES, (which + 1) * BYTES));
    }

    private static List<Datum> lowerHalves(List<Datum> values) {
        return values.stream().map(ShortVectorTest::lowerHalf).toList();
    }

    private static Datum lowerHalf(Datum value) {
        if (value instanceof Vector vector) {
            return half(vector, 0);
        } else if (value instanceof VectorPair pair) {
            return new VectorPair(half(pair.lo(), 0), half(pair.hi(), 0));
        } else if (value instanceof VectorPredicate predicate) {
            VectorPredicate first = new VectorPredicate(BYTES);
            first.fill(() -> predicate.chunk(0));
            return first;
        }
        return value;
    }
}
