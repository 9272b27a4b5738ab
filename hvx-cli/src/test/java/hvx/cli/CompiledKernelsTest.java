package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.api.Lowerer;
import hvx.core.api.Source;
import hvx.core.api.TimingModel;
import hvx.sim.api.Candidate;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import hvx.testkit.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every sample kernel goes through the whole of {@code compile}. Its object must be right, and as fast as recorded. */
class CompiledKernelsTest {
    private static final Path RECORDED = Path.of("src/test/resources/hvx/cli/cycles.txt");

    private static final Map<Kernel, byte[]> OBJECTS = new ConcurrentHashMap<>();

    /** {@code -Dhvx.kernels=REGEX} chooses some by name. */
    static List<Kernel> kernels() {
        String chosen = System.getProperty("hvx.kernels", ".*");
        return all().stream().filter(kernel -> kernel.name().matches(chosen)).toList();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void theObjectDoesWhatItsInputDoes(Kernel kernel) {
        Verification found = Verifier.standard()
                .withTrials(Kernels.plain().contains(kernel) ? 40 : 12)
                .withStepLimit(10_000_000)
                .withQfloatOnlyWhereAllowed(true)
                .verify(source(kernel), Candidate.object(kernel.name() + ".o", object(kernel)));

        assertThat(found.outcome()).as(kernel + "\n" + found.report()).isEqualTo(Verification.Outcome.SAME);
    }

    @Test
    void cyclesAreAsRecorded() throws IOException {
        CycleTable recorded = CycleTable.read(RECORDED);
        CycleTable measured =
                recorded.restrictedTo(all().stream().map(Kernel::name).toList());
        for (Kernel kernel : kernels()) {
            measured = measured.with(kernel.name(), cycles(kernel));
        }

        if (Boolean.getBoolean("hvx.record")) {
            measured.write(RECORDED);
            System.out.println(measured.changesFrom(recorded));
        } else {
            assertThat(measured)
                    .withFailMessage(
                            "%s%nIf that is meant, run this test with -Dhvx.record=true.",
                            measured.changesFrom(recorded))
                    .isEqualTo(recorded);
        }
    }

    private static List<Kernel> all() {
        return Stream.concat(Kernels.all().stream(), Kernels.plain().stream()).toList();
    }

    private static List<Long> cycles(Kernel kernel) {
        return Stream.of(Workload.longCall(kernel), Workload.shortCall(kernel), Workload.alignedCall(kernel))
                .map(CompiledKernelsTest::cycles)
                .toList();
    }

    private static long cycles(Workload work) {
        Simulator simulator =
                new Setup().add("kernel.o", object(work.kernel())).load().startProfile(TimingModel.documented());
        simulator.call(
                "kernel",
                work.arguments((name, bytes) -> simulator.buffer(name, bytes, 0).address()));
        return simulator.profile().total().cycles();
    }

    private static byte[] object(Kernel kernel) {
        return OBJECTS.computeIfAbsent(kernel, each -> Lowerer.standard().compileToObject(source(each)));
    }

    private static Source source(Kernel kernel) {
        return new Source(kernel.name() + ".ll", kernel.ir());
    }
}
