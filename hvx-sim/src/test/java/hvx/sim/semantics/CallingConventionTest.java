package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises of {@link OperationCode}, for every meaning. */
class CallingConventionTest {
    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void resultsAreWrittenWholeAndArgumentsLeftAlone(int vectorBytes) {
        for (Computation meaning :
                Samples.all(vectorBytes).filter(each -> each.op().isVector()).toList()) {
            String name = meaning.op().name();
            List<VectorDatum> first = vectors(meaning.results(), 1, vectorBytes);
            List<VectorDatum> second = vectors(meaning.results(), 2, vectorBytes);
            List<VectorDatum> arguments = vectors(meaning.arguments(), 3, vectorBytes);

            meaning.operation().apply(new Status(), join(first, arguments), 5, 1, 0, 0);
            meaning.operation().apply(new Status(), join(second, arguments), 5, 1, 0, 0);

            assertThat(first).as(name).isEqualTo(second);
            assertThat(arguments).as(name).isEqualTo(vectors(meaning.arguments(), 3, vectorBytes));
        }
    }

    @Test
    void noMeaningAllocates() {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Status status = new Status();
        for (Computation meaning : Samples.all(128).toList()) {
            OperationCode operation = meaning.operation();
            VectorDatum[] vectors = join(vectors(meaning.results(), 1, 128), vectors(meaning.arguments(), 2, 128));
            long least = Long.MAX_VALUE;
            // Linking and compiling allocate now and then, so the least of a few calls counts.
            for (int call = 0; call < 5 && least != 0; call++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                operation.apply(status, vectors, 0x3fc0_0001, 0x4049_0fdb, 3, 4);
                least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).as("bytes that %s allocates", meaning.op()).isZero();
        }
    }

    private static List<VectorDatum> vectors(List<ValueKind> shapes, long seed, int vectorBytes) {
        Random random = new Random(seed);
        return shapes.stream()
                .filter(shape -> !shape.isScalar())
                .map(shape -> (VectorDatum) Samples.noise(random, shape, vectorBytes))
                .toList();
    }

    private static VectorDatum[] join(List<VectorDatum> results, List<VectorDatum> arguments) {
        List<VectorDatum> all = new ArrayList<>(results);
        all.addAll(arguments);
        return all.toArray(VectorDatum[]::new);
    }
}
