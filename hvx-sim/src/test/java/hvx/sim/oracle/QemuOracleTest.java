package hvx.sim.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.ObjectFile;
import hvx.core.isa.Form;
import hvx.sim.link.Linker;
import hvx.sim.linux.Folders;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.Fault;
import hvx.sim.runtime.Console;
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
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every form that QEMU can through the encoder, the decoder and the engine, and compares with QEMU's answers.
 * docs/coverage.md says how to record them again.
 */
class QemuOracleTest {
    private static final Path RECORD = Path.of("src/test/resources/hvx/sim/oracle/forms.txt");
    private static final String HEADING =
            "# For each form, the CRC-32C of its probes' results under QEMU. See docs/coverage.md.";

    private static final List<Probe> PROBES = ProbeBuilder.allForms()
            .filter(QemuGaps::runs)
            .flatMap(ProbeBuilder::probesOf)
            .toList();

    private static final ObjectFile PROGRAM =
            new Assembler(TargetOverride.NONE).assemble(new Source("probes.s", GuestProgram.assembly(PROBES)));

    @TempDir
    static Path folder;

    @BeforeAll
    static void simulate() throws IOException {
        try (OutputStream results = Files.newOutputStream(folder.resolve("simulated"))) {
            Console console = new Console(new ByteArrayInputStream(Snapshot.pool()), results, results);
            Machine machine = new Machine(
                    new Linker().at(GuestProgram.TRAMPOLINE).add(PROGRAM).link(),
                    new Target(Cpu.V73, 128),
                    new Surroundings(console, new Folders(), false));
            machine.load();
            try {
                assertThat(machine.runProgram(List.of("probes"), List.of())).isZero();
            } catch (Fault fault) {
                throw new AssertionError(fault.getMessage() + " " + machine.describePlace(), fault);
            }
        }
    }

    @Test
    void everyFormGivesTheRecordedAnswers() throws IOException {
        assertThat(digests(folder.resolve("simulated")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(RECORD));
    }

    @Test
    @Tag("record")
    @EnabledIfSystemProperty(named = Qemu.PROPERTY, matches = ".+", disabledReason = Qemu.HOW_TO_RECORD)
    void recordsTheAnswersAndAgreesWithEach() throws IOException {
        Path answers = runQemu();
        Files.write(RECORD, digests(answers));

        List<String> differences = new ArrayList<>();
        try (InputStream theirs = Files.newInputStream(answers);
                InputStream ours = Files.newInputStream(folder.resolve("simulated"))) {
            for (Probe probe : PROBES) {
                difference(probe, theirs.readNBytes(probe.resultBytes()), ours.readNBytes(probe.resultBytes()))
                        .ifPresent(differences::add);
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    private static Path runQemu() throws IOException {
        Path answers = Qemu.answers(folder, Files.write(folder.resolve("probes.o"), ElfWriter.write(PROGRAM)));
        long left = Files.size(answers);
        for (Probe probe : PROBES) {
            left -= probe.resultBytes();
            assertThat(left).as("QEMU stopped at %s", probe).isNotNegative();
        }
        return answers;
    }

    private static List<String> digests(Path results) throws IOException {
        Map<Form, Checksum> sums = new LinkedHashMap<>();
        try (InputStream stream = Files.newInputStream(results)) {
            for (Probe probe : PROBES) {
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
