package hvx.sim.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.ObjectFile;
import hvx.core.isa.Form;
import hvx.sim.jit.Tiers;
import hvx.sim.link.Linker;
import hvx.sim.linux.Folders;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.Fault;
import hvx.sim.runtime.Console;
import hvx.sim.semantics.Computation;
import hvx.sim.simd.Recipe;
import hvx.sim.simd.VectorApi;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every form that QEMU can through the encoder, the decoder and the engine, and compares with QEMU's answers.
 * docs/design/simulator.md says how to record them again.
 */
class QemuOracleTest {
    private static final Path RECORD = Path.of("src/test/resources/hvx/sim/oracle/forms.txt");
    private static final String HEADING =
            "# For each form, the CRC-32C of its probes' results under QEMU. See docs/design/simulator.md.";

    private static final List<Probe> PROBES = ProbeBuilder.allForms()
            .filter(QemuGaps::runs)
            .flatMap(ProbeBuilder::probesOf)
            .toList();

    @TempDir
    Path folder;

    @Test
    void everyFormGivesTheRecordedAnswersInTheInterpreter() throws IOException {
        assertThat(digests(PROBES, simulate(PROBES, Tiers.INTERPRETER)))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(RECORD));
    }

    /** {@code RecordedPacketsTest} compiles the other forms. */
    @Test
    void everyComputationGivesThemAsBytecode() throws IOException {
        List<Probe> probes = probesOf(computation -> true);

        assertThat(digests(probes, simulate(probes, new Tiers(0, Long.MAX_VALUE))))
                .hasSizeGreaterThan(1300)
                .isSubsetOf(Files.readAllLines(RECORD));
    }

    @Test
    void everyKernelGivesThemThroughTheVectorApi() throws IOException {
        assumeTrue(VectorApi.find().isPresent(), "needs the JVM option that the pom gives");
        List<Probe> probes = probesOf(computation -> Recipe.find(computation).isPresent());

        assertThat(digests(probes, simulate(probes, new Tiers(0, 0))))
                .hasSizeGreaterThan(250)
                .isSubsetOf(Files.readAllLines(RECORD));
    }

    @Test
    @Tag("record")
    @EnabledIfSystemProperty(named = Qemu.PROPERTY, matches = ".+", disabledReason = Qemu.HOW_TO_RECORD)
    void recordsTheAnswersAndAgreesWithEach() throws IOException {
        Path answers = runQemu();
        Files.write(RECORD, digests(PROBES, answers));

        List<String> differences = new ArrayList<>();
        try (InputStream theirs = Files.newInputStream(answers);
                InputStream ours = Files.newInputStream(simulate(PROBES, Tiers.STANDARD))) {
            for (Probe probe : PROBES) {
                difference(probe, theirs.readNBytes(probe.resultBytes()), ours.readNBytes(probe.resultBytes()))
                        .ifPresent(differences::add);
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static List<Probe> probesOf(Predicate<Computation> wanted) {
        return PROBES.stream()
                .filter(probe ->
                        Computation.find(probe.form().op(), 128).filter(wanted).isPresent())
                .toList();
    }

    private static ObjectFile program(List<Probe> probes) {
        return new Assembler(TargetOverride.NONE).assemble(new Source("probes.s", GuestProgram.assembly(probes)));
    }

    private Path simulate(List<Probe> probes, Tiers tiers) throws IOException {
        Path simulated = folder.resolve("simulated");
        try (OutputStream results = Files.newOutputStream(simulated)) {
            Console console = new Console(new ByteArrayInputStream(Snapshot.pool()), results, results);
            Machine machine = new Machine(
                    new Linker()
                            .at(GuestProgram.TRAMPOLINE)
                            .add(program(probes))
                            .link(),
                    new Target(Cpu.V73, 128),
                    new Surroundings(console, new Folders(), false));
            machine.useTiers(tiers);
            machine.load();
            try {
                assertThat(machine.runProgram(List.of("probes"), List.of())).isZero();
            } catch (Fault fault) {
                throw new AssertionError(fault.getMessage() + " " + machine.describePlace(), fault);
            }
        }
        return simulated;
    }

    private Path runQemu() throws IOException {
        Path answers = Qemu.answers(folder, Files.write(folder.resolve("probes.o"), ElfWriter.write(program(PROBES))));
        long left = Files.size(answers);
        for (Probe probe : PROBES) {
            left -= probe.resultBytes();
            assertThat(left).as("QEMU stopped at %s", probe).isNotNegative();
        }
        return answers;
    }

    private static List<String> digests(List<Probe> probes, Path results) throws IOException {
        Map<Form, Checksum> sums = new LinkedHashMap<>();
        try (InputStream stream = Files.newInputStream(results)) {
            for (Probe probe : probes) {
                sums.computeIfAbsent(probe.form(), form -> new CRC32C()).update(stream.readNBytes(probe.resultBytes()));
            }
        }
        List<String> lines = new ArrayList<>(List.of(HEADING));
        sums.forEach((form, sum) -> lines.add("%08x %s".formatted(sum.getValue(), Probe.nameOf(form))));
        return lines;
    }

    private static Optional<String> difference(Probe probe, byte[] theirs, byte[] ours) {
        int at = Arrays.mismatch(theirs, ours);
        if (at < 0) {
            return Optional.empty();
        }
        int bytes = probe.snapshot().bytes;
        return Optional.of("%s from snapshot %d: %s is %08x, and %08x under QEMU"
                .formatted(
                        probe.packet().instructions(),
                        probe.firstSnapshot() + at / bytes,
                        Snapshot.describe(at % bytes & -4),
                        wordAround(ours, at),
                        wordAround(theirs, at)));
    }

    private static int wordAround(byte[] bytes, int at) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at & -4);
    }
}
