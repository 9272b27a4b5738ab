package hvx.sim.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Assembly;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IntrinsicTable;
import hvx.core.isa.HexagonOp;
import hvx.sim.api.Buffer;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the IR interpreter's intrinsics to what {@code llc} makes of them, run by QEMU. That ties each name to its
 * meaning and its order of operands. docs/design/simulator.md says how to record the answers again.
 */
class IntrinsicOracleTest {
    private static final Path RECORD = Path.of("src/test/resources/hvx/sim/oracle/intrinsics.txt");

    /** Reads the pool, calls {@code run} and writes its results. */
    private static final String START = """
            .globl _start
            _start:
              r0 = #0; r1 = ##pool; r2 = ##%1$d; r6 = #63; trap0(#1)
              r0 = ##pool; r1 = ##results; call run
              r0 = #1; r1 = ##results; r2 = ##%2$d; r6 = #64; trap0(#1)
              r0 = #0; r6 = #93; trap0(#1)
            .comm pool, %1$d, 128
            .comm results, %2$d, 128
            """;

    @Test
    void everyIntrinsicGivesTheRecordedAnswers() throws IOException {
        List<String> recorded = Files.readAllLines(RECORD);
        List<Prototype> prototypes = recordedPrototypes();
        Simulator simulator = new Setup()
                .add(new Source("intrinsics.ll", IntrinsicProgram.of(prototypes)))
                .load();
        Buffer results = simulator.buffer("results", new byte[resultBytes(prototypes)], 0);

        simulator.call("run", simulator.buffer("pool", Snapshot.pool(), 0), results);

        assertThat(digests(prototypes, results.bytes())).isSubsetOf(recorded).hasSizeGreaterThan(1200);
    }

    /** Of a call that saturates, the folder makes nothing, so its result here is the expression's own. */
    @Test
    void theCompilersConstantFoldingGivesThem() throws IOException {
        List<Prototype> prototypes = recordedPrototypes().stream()
                .filter(prototype -> !prototype.result().equals("vq"))
                .filter(prototype ->
                        HexagonOp.valueOf(prototype.name()).meaning(128).isPresent())
                .toList();
        ByteBuffer results = ByteBuffer.allocate(resultBytes(prototypes));

        prototypes.forEach(prototype -> IntrinsicProgram.fold(prototype, results));

        assertThat(digests(prototypes, results.array()))
                .isSubsetOf(Files.readAllLines(RECORD))
                .hasSizeGreaterThan(1150);
    }

    @Test
    void theRecordHasEveryIntrinsicOfTheHeadersThatQemuRuns() throws IOException {
        assertThat(recordedPrototypes()).containsAll(prototypesThatQemuRuns());
    }

    @Test
    @Tag("record")
    @EnabledIfSystemProperty(named = Qemu.PROPERTY, matches = ".+", disabledReason = Qemu.HOW_TO_RECORD)
    void recordsTheAnswers(@TempDir Path folder) throws IOException {
        List<Prototype> prototypes = prototypesThatQemuRuns();
        Path object = folder.resolve("intrinsics.o");
        Path ir = Files.writeString(folder.resolve("intrinsics.ll"), IntrinsicProgram.of(prototypes));
        OutsideTool.named("llc-22")
                .run("-mtriple=hexagon", "-mcpu=hexagonv73", "-O0", "-filetype=obj", ir, "-o", object);
        Source start = new Source("start.s", START.formatted(Snapshot.pool().length, resultBytes(prototypes)));
        Path startObject = Files.write(folder.resolve("start.o"), Assembly.assemble(start, TargetOverride.NONE));

        byte[] answers = Files.readAllBytes(Qemu.answers(folder, startObject, object));

        assertThat(answers.length).isEqualTo(resultBytes(prototypes));
        Files.write(RECORD, digests(prototypes, answers));
    }

    private static List<Prototype> recordedPrototypes() throws IOException {
        return Files.readAllLines(RECORD).stream()
                .map(line -> Prototype.parse(line.substring(line.indexOf(' ') + 1)))
                .toList();
    }

    private static List<Prototype> prototypesThatQemuRuns() throws IOException {
        Path include =
                Path.of(OutsideTool.named("clang-22").run("-print-resource-dir").strip(), "include");
        String scalar = Files.readString(include.resolve("hexagon_protos.h"));
        String vector = Files.readString(include.resolve("hvx_hexagon_protos.h"));
        String upToV73 = vector.substring(0, vector.indexOf("#if __HVX_ARCH__ >= 79"));
        return Prototype.inHeader(scalar + upToV73)
                .filter(prototype -> IntrinsicTable.hexagonOp(prototype.llvmName())
                        .orElseThrow(() -> new AssertionError("the table lacks " + prototype))
                        .findForm()
                        .filter(form -> form.memory().isEmpty())
                        .map(QemuGaps::runs)
                        .orElse(true))
                .toList();
    }

    private static int resultBytes(List<Prototype> prototypes) {
        return prototypes.stream().mapToInt(IntrinsicProgram::resultBytes).sum();
    }

    private static List<String> digests(List<Prototype> prototypes, byte[] results) {
        List<String> lines = new ArrayList<>();
        int offset = 0;
        for (Prototype prototype : prototypes) {
            CRC32C sum = new CRC32C();
            sum.update(results, offset, IntrinsicProgram.resultBytes(prototype));
            offset += IntrinsicProgram.resultBytes(prototype);
            lines.add("%08x %s".formatted(sum.getValue(), prototype));
        }
        return lines;
    }
}
