package hvx.sim.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hvx.sim.semantics.Datum;
import hvx.sim.semantics.Evaluation;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Meanings;
import hvx.sim.semantics.Shape;
import hvx.sim.semantics.Vector;
import hvx.sim.semantics.VectorPair;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipesTest {
    private static final byte[] EDGES = {0, 1, -1, Byte.MAX_VALUE, Byte.MIN_VALUE};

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

        assertThat(Recipes.names()).hasSizeGreaterThan(150).allSatisfy(name -> {
            Meaning meaning = Meanings.find(name).orElseThrow();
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
                Span[] in = Stream.concat(arrays(arguments).stream(), Stream.generate(() -> scratch))
                        .limit(Kernel.OPERANDS)
                        .map(Span::new)
                        .toArray(Span[]::new);

                for (Recipe.Stage stage : Recipes.find(name).orElseThrow().stages(api, vectorBytes)) {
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

                assertThat(results).as(name).isEqualTo(Evaluation.of(meaning, vectorBytes, arguments));
            }
        });
    }

    private Datum sample(Shape shape, int vectorBytes, int scalar, boolean usesEdges) {
        Datum value = shape.isScalar() ? new Datum.Scalar(scalar) : shape.zero(vectorBytes);
        for (byte[] array : arrays(List.of(value))) {
            for (int i = 0; i < array.length; i++) {
                array[i] = usesEdges ? EDGES[random.nextInt(EDGES.length)] : (byte) random.nextInt();
            }
        }
        return value;
    }

    private static List<byte[]> arrays(List<Datum> values) {
        return values.stream()
                .flatMap(value -> value instanceof VectorPair pair ? Stream.of(pair.lo(), pair.hi()) : Stream.of(value))
                .filter(Vector.class::isInstance)
                .map(value -> ((Vector) value).array())
                .toList();
    }
}
