package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeaningsTest {
    /** The generated code must get by with 32 or 64 bits wherever the ranges say so. */
    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void generatedCodeAgreesWithExactArithmetic(int vectorBytes) {
        Random random = new Random(vectorBytes);
        List<Computation> expressions = Samples.all(vectorBytes)
                .filter(each -> each.meaning().isPresent()
                        && (vectorBytes == 64 || each.op().isVector()))
                .toList();
        assertThat(expressions).hasSizeGreaterThan(350).allSatisfy(computation -> {
            for (int trial = 0; trial < (computation.op().isVector() ? 4 : 120); trial++) {
                boolean atEdges = trial % 4 != 0;
                List<Datum> arguments = computation.arguments().stream()
                        .map(kind -> atEdges
                                ? Samples.edges(random, kind, vectorBytes)
                                : Samples.noise(random, kind, vectorBytes))
                        .toList();
                Status status = new Status();
                List<Datum> results = Samples.results(computation, vectorBytes, status, arguments);

                assertThat(new Meaning.Outcome(numbers(results, computation.results()), status.usr() != 0))
                        .as("%s of %s", computation.op(), arguments)
                        .isEqualTo(computation
                                .meaning()
                                .orElseThrow()
                                .evaluate(numbers(arguments, computation.arguments())));
                assertThat(results).noneMatch(MeaningsTest::isMalformedPredicate);
            }
        });
    }

    private static boolean isMalformedPredicate(Datum value) {
        return value instanceof VectorPredicate predicate
                && IntStream.range(0, predicate.bytes())
                        .anyMatch(i -> predicate.mask().unsignedByte(i) % 255 != 0);
    }

    private static List<BigInteger> numbers(List<Datum> values, List<ValueKind> kinds) {
        return IntStream.range(0, values.size())
                .mapToObj(k -> number(values.get(k), kinds.get(k)))
                .toList();
    }

    private static BigInteger number(Datum value, ValueKind kind) {
        if (value instanceof Datum.Scalar scalar) {
            return new BigInteger(Long.toUnsignedString(scalar.bits() & (kind == ValueKind.WORD ? 0xffff_ffffL : -1)));
        }
        ByteBuffer highestFirst = ByteBuffer.allocate(256);
        for (int half = 0, at = 256; half < (kind == ValueKind.VECTOR_PAIR ? 2 : 1); half++) {
            for (byte each : ((VectorDatum) value).part(half).array()) {
                highestFirst.put(--at, each);
            }
        }
        return new BigInteger(1, highestFirst.array());
    }

    @Test
    void anAccumulatorIsAResultAndAnArgument() {
        Computation meaning = Samples.named("V6_vmpyub_acc", 128);

        assertThat(meaning.results()).containsExactly(ValueKind.VECTOR_PAIR);
        assertThat(meaning.arguments()).containsExactly(ValueKind.VECTOR_PAIR, ValueKind.VECTOR, ValueKind.WORD);
    }

    @Test
    void givesASecondScalarResult() {
        List<Datum> sumAndCarry = Samples.results(
                "A4_addp_c", 128, List.of(new Datum.Scalar(-1), new Datum.Scalar(2), new Datum.Scalar(1)));

        assertThat(sumAndCarry).containsExactly(new Datum.Scalar(2), new Datum.Scalar(0xff));
    }

    /** Only v65 has this form, and QEMU lacks it. */
    @Test
    void aPairOfScalarsGivesTwoDotProducts() {
        Vector bytes = Samples.lanes(Lane.B, 64, i -> i % 4 - 1);
        Datum weights = new Datum.Scalar(0x0101_01ff_0403_0201L);

        assertThat(Samples.run("V6_vrmpybub_rtt", 64, bytes, weights))
                .isEqualTo(new VectorPair(Samples.lanes(Lane.W, 64, i -> 10), Samples.lanes(Lane.W, 64, i -> -252)));
    }
}
