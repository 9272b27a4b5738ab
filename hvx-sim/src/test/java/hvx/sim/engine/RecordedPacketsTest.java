package hvx.sim.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.Form;
import hvx.core.packet.PacketInstruction;
import hvx.sim.jit.Tiers;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds loads, stores, branches, loops and the rules of packets to QEMU's answers. {@link PacketRecorder} makes them. */
class RecordedPacketsTest {
    private static List<String> checksums;
    private static List<PacketCase> cases;

    @BeforeAll
    static void read() throws IOException {
        try (InputStream in = RecordedPacketsTest.class.getResourceAsStream("packets.txt")) {
            List<String[]> rows = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ", 2))
                    .toList();
            checksums = rows.stream().map(row -> row[0]).toList();
            cases = rows.stream().map(row -> PacketCase.parse(row[1])).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MAX_VALUE, 0})
    void eachPacketLeavesTheStateThatQemuLeft(long bytecodeAfter) {
        byte[] states = Harness.simulate(cases, new Tiers(bytecodeAfter, Long.MAX_VALUE));

        assertThat(IntStream.range(0, cases.size())
                        .filter(i -> !PacketCase.checksum(states, i).equals(checksums.get(i)))
                        .mapToObj(i -> cases.get(i).assembly()))
                .isEmpty();
    }

    @Test
    void everyFormThatTheEngineItselfRunsIsRecorded() {
        Set<Form> recorded = cases.stream()
                .flatMap(each -> each.packets().get(0).instructions().stream())
                .map(PacketInstruction::form)
                .collect(Collectors.toSet());

        assertThat(CaseGenerator.subjects())
                .filteredOn(form -> !recorded.contains(form))
                .isEmpty();
    }
}
