package hvx.sim.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.semantics.Computation;
import hvx.sim.semantics.Samples;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With {@code -Dhvx.warm=128} or 64, each kernel for that length is first run until the JVM has optimized it. */
class RecipesTest {
    private static final int TRIALS = 16;

    private final Random random = new Random(1);

    @BeforeEach
    void needsTheApi() {
        assumeTrue(
                Object.class
                        .getModule()
                        .isExported("jdk.internal.module", getClass().getModule()),
                "needs the JVM option that the pom gives");
    }

    /** The public calls take smaller kernels, so they try the cutting into stages. */
    @ParameterizedTest
    @CsvSource({"64, true", "128, false"})
    void eachRecipeComputesItsMeaning(int vectorBytes, boolean onlyPublicCalls) {
        VectorApi api = api(onlyPublicCalls);
        List<Computation> covered = Samples.all(vectorBytes)
                .map(Computation::beforeV79)
                .filter(each -> Recipe.find(each).isPresent())
                .toList();

        assertThat(covered)
                .extracting(Computation::op)
                .hasSizeGreaterThan(330)
                .contains(HexagonOp.V6_vadd_qf32, HexagonOp.V6_vmpy_qf32_sf, HexagonOp.V6_vconv_hf_qf32)
                .contains(HexagonOp.V6_vsub_hf, HexagonOp.V6_vmpy_qf32_hf, HexagonOp.V6_vgtsf_and);
        assertThat(covered).allSatisfy(computation -> {
            Kernels kernels = api.kernels(Recipe.find(computation).orElseThrow());
            compare(api, computation, vectorBytes, (results, arguments) -> run(kernels, results, arguments));
        });
    }

    @ParameterizedTest
    @CsvSource({"64, true", "128, false"})
    void eachPermuteComputesItsMeaning(int vectorBytes, boolean onlyPublicCalls) {
        VectorApi api = api(onlyPublicCalls);
        List<Computation> covered = Samples.all(vectorBytes)
                .filter(each -> each.onlyMoves() && each.op() != HexagonOp.V6_vdealb4w) // It is too scattered.
                .toList();

        assertThat(covered)
                .extracting(Computation::op)
                .contains(HexagonOp.V6_valignb, HexagonOp.V6_vshuffvdd, HexagonOp.V6_vpackob, HexagonOp.V6_vunpackub);
        assertThat(covered)
                .allSatisfy(computation -> compare(api, computation, vectorBytes, (results, arguments) -> {
                    byte[][] vectors = Stream.concat(arrays(results).stream(), arrays(arguments).stream())
                            .toArray(byte[][]::new);
                    assertThat(api.permute(computation).apply(vectors, (int) scalarOf(arguments)))
                            .isTrue();
                }));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void theHalvesOfAnOperationComputeTheWhole(int vectorBytes) {
        List<Computation> split = Samples.all(vectorBytes)
                .filter(each -> !each.halves().isEmpty())
                .toList();

        assertThat(split).extracting(Computation::op).contains(HexagonOp.V6_vpackwuh_sat, HexagonOp.V6_vunpackb);
        for (Computation whole : split) {
            for (int trial = 0; trial < TRIALS; trial++) {
                boolean usesEdges = trial % 2 == 0;
                List<Datum> values = whole.arguments().stream()
                        .map(shape -> sample(shape, vectorBytes, 0, usesEdges))
                        .toList();
                List<Datum> expected = Samples.results(whole, vectorBytes, new Status(), values);
                for (Computation half : whole.halves()) {
                    values = Samples.results(half, vectorBytes, new Status(), values);
                }
                assertThat(values).as("%s", whole.op()).isEqualTo(expected);
            }
        }
    }

    private static VectorApi api(boolean onlyPublicCalls) {
        VectorApi best = VectorApi.find().orElseThrow();
        return onlyPublicCalls ? new VectorApi(best.bytes(), new PublicCalls()) : best;
    }

    private void compare(
            VectorApi api, Computation computation, int vectorBytes, BiConsumer<List<Datum>, List<Datum>> onHost) {
        if (Integer.getInteger("hvx.warm", 0) == vectorBytes) {
            assertThat(new WarmUp(api, vectorBytes, List.of(computation)).runUntilFast())
                    .as("%s gets fast", computation.op())
                    .isTrue();
        }
        for (int trial = 0; trial < TRIALS; trial++) {
            boolean usesEdges = trial % 2 == 0;
            int scalar = trial < 4 ? trial : random.nextInt();
            List<Datum> arguments = computation.arguments().stream()
                    .map(shape -> sample(shape, vectorBytes, scalar, usesEdges))
                    .toList();
            List<Datum> results = computation.results().stream()
                    .map(shape -> sample(shape, vectorBytes, 0, false))
                    .toList();
            onHost.accept(results, arguments);
            assertThat(results)
                    .as("%s", computation.op())
                    .isEqualTo(Samples.results(computation, vectorBytes, new Status(), arguments));
        }
    }

    private static void run(Kernels kernels, List<Datum> results, List<Datum> arguments) {
        byte[] spare = new byte[kernels.spareBytes()];
        VectorLocation[] in = Stream.concat(arrays(arguments).stream(), Stream.generate(() -> spare))
                .limit(HostKernel.OPERANDS)
                .map(VectorLocation::new)
                .toArray(VectorLocation[]::new);
        for (Kernels.Stage stage : kernels.stages()) {
            byte[] result = arrays(results).get(stage.result());
            stage.kernel().apply(scalarOf(arguments), in[0], in[1], in[2], in[3], spare, result);
        }
    }

    private static long scalarOf(List<Datum> arguments) {
        return arguments.stream()
                .mapToLong(each -> each instanceof Datum.Scalar scalar ? scalar.bits() : 0)
                .sum();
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
