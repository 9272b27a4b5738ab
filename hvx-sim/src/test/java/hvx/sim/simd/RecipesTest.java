package hvx.sim.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hvx.core.meaning.ValueKind;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.semantics.Computation;
import hvx.sim.semantics.Samples;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipesTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void eachRecipeComputesItsMeaning(int vectorBytes) {
        assumeTrue(
                Object.class
                        .getModule()
                        .isExported("jdk.internal.module", getClass().getModule()),
                "needs the JVM option that the pom gives");
        VectorApi api = VectorApi.find().orElseThrow();

        List<Computation> covered = Samples.all(vectorBytes)
                .filter(each -> Recipe.find(each).isPresent())
                .toList();

        assertThat(covered).hasSizeGreaterThan(250).allSatisfy(meaning -> {
            for (int trial = 0; trial < 16; trial++) {
                boolean usesEdges = trial % 2 == 0;
                int scalar = trial < 4 ? trial : random.nextInt();
                List<Datum> arguments = meaning.arguments().stream()
                        .map(shape -> sample(shape, vectorBytes, scalar, usesEdges))
                        .toList();
                List<Datum> results = meaning.results().stream()
                        .map(shape -> sample(shape, vectorBytes, 0, false))
                        .toList();
                byte[] scratch = new byte[vectorBytes];
                VectorLocation[] in = Stream.concat(arrays(arguments).stream(), Stream.generate(() -> scratch))
                        .limit(HostKernel.OPERANDS)
                        .map(VectorLocation::new)
                        .toArray(VectorLocation[]::new);

                for (Recipe.Stage stage : Recipe.find(meaning).orElseThrow().stages(api)) {
                    stage.kernel()
                            .apply(
                                    scalar,
                                    in[0],
                                    in[1],
                                    in[2],
                                    in[3],
                                    stage.result() == Recipe.SCRATCH
                                            ? scratch
                                            : arrays(results).get(stage.result()));
                }

                assertThat(results)
                        .as("%s", meaning.op())
                        .isEqualTo(Samples.results(meaning, vectorBytes, new Status(), arguments));
            }
        });
    }

    private Datum sample(ValueKind kind, int vectorBytes, int scalar, boolean usesEdges) {
        if (kind.isScalar()) {
            return new Datum.Scalar(scalar);
        }
        return usesEdges ? Samples.edges(random, kind, vectorBytes) : Samples.noise(random, kind, vectorBytes);
    }

    private static List<byte[]> arrays(List<Datum> values) {
        return values.stream()
                .flatMap(value -> value instanceof VectorPair pair ? Stream.of(pair.lo(), pair.hi()) : Stream.of(value))
                .filter(VectorDatum.class::isInstance)
                .map(value -> ((VectorDatum) value).part(0).array())
                .toList();
    }
}
