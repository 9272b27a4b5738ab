package hvx.sim.debug;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.sim.api.GuestFault;
import hvx.sim.api.Simulator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests as the protocol's text has them, and the replies. The code starts at 0x10000, and r0 at a buffer. */
class GdbServerTest {
    private static final String CODE = """
            r1 = #7
            v0 = vsplat(r1)
            q0 = vsetq(r1)
            if (q0) vmem(r0+#0) = v0
            r2 = memw(r0+#4)
            p1 = cmp.eq(r2,#7)
            nop
            """;

    private final ByteArrayOutputStream replies = new ByteArrayOutputStream();

    @Test
    void registersAndMemoryAreReadAndWritten() {
        assertThat(talk(
                        CODE,
                        "Z0,10018,4",
                        "c",
                        "p1",
                        "p40",
                        "p60",
                        "p24",
                        "m20000000,8",
                        "M20000001,1:ab",
                        "X20000002,1:}]",
                        "m20000000,4",
                        "P60=" + "81".repeat(16),
                        "p60",
                        "c"))
                .containsExactly(
                        "OK",
                        at(0x18),
                        "07000000",
                        "07000000".repeat(32),
                        "7f" + "00".repeat(15),
                        "00ff0000",
                        "0700000007000000",
                        "OK",
                        "OK",
                        "07ab7d00",
                        "OK",
                        "81".repeat(16),
                        "W00");
    }

    @Test
    void allRegistersAreAsLongAsTheirDescriptionSays() {
        List<String> answers = talk(
                CODE, "g", "qXfer:features:read:target.xml:0,3000", "qXfer:features:read:target.xml:3000,3000", "c");

        int bits = Pattern.compile("bitsize='(\\d+)'")
                .matcher(answers.get(1).substring(1) + answers.get(2).substring(1))
                .results()
                .mapToInt(size -> Integer.parseInt(size.group(1)))
                .sum();
        assertThat(answers.get(0)).hasSize(bits / 4);
        assertThat(talk(CODE, "G10" + answers.get(0).substring(2), "p0", "D")).containsExactly("OK", "10000020", "OK");
    }

    @Test
    void watchpointsSeeOnlyTheirKindAndTheEnabledBytes() {
        assertThat(talk(
                        CODE,
                        "Z2,20000007,1",
                        "Z2,20000006,1",
                        "Z3,20000004,4",
                        "c",
                        "c",
                        "bc",
                        "bc",
                        "bc",
                        "z3,20000004,4",
                        "z2,20000006,1",
                        "c"))
                .endsWith(
                        at(0x10) + "watch:20000006;",
                        at(0x14) + "rwatch:20000004;",
                        at(0x10) + "rwatch:20000004;",
                        at(0x0c) + "watch:20000006;",
                        at(0) + "replaylog:begin;",
                        "OK",
                        "OK",
                        "W00");
    }

    @Test
    void stepsBackwardsUndoExactlyAndThePastCannotBeChanged() {
        List<String> requests = new ArrayList<>();
        Stream.of("s", "bs", "s").forEach(step -> IntStream.range(0, 6)
                .forEach(count -> requests.addAll(List.of("g", "m20000000,8", step))));
        requests.addAll(List.of("bs", "P1=09000000", "M20000000,1:00", "c"));

        List<String> answers = talk(CODE, requests.toArray(String[]::new));

        for (int step = 1; step < 6; step++) {
            assertThat(answers.subList(3 * step, 3 * step + 2))
                    .isNotEqualTo(answers.subList(3 * step - 3, 3 * step - 1))
                    .isEqualTo(answers.subList(3 * (12 - step), 3 * (12 - step) + 2))
                    .isEqualTo(answers.subList(3 * (12 + step), 3 * (12 + step) + 2));
        }
        assertThat(answers).endsWith("E01", "E01", "W00");
    }

    @Test
    void theHistoryIsBounded() {
        String filling =
                "r16 = r0\nr17 = #40\n1: r0 = r16\nr1 = r17\nr2 = ##0x200000\ncall memset\nr17 = add(r17,#-1)\np0 = cmp.eq(r17,#0)\nif (!p0) jump 1b\nnop";

        List<String> answers = talk(filling, "Z0,10028,4", "c", "m20000000,1", "bc", "m20000000,1", "D");

        assertThat(answers.get(2)).isEqualTo("01");
        assertThat(answers.get(3)).endsWith("replaylog:begin;");
        assertThat(Integer.parseInt(answers.get(4), 16)).isBetween(2, 33);
    }

    @Test
    void anInterruptStopsAnEndlessLoopAndPcCanLeaveIt() {
        assertThat(talk("1: jump 1b\nnop\nnop", "c", "\3", "P29=04000100", "vCont;s:1", "c"))
                .containsExactly(at(0).replace("T05", "T02"), "OK", at(8), "W00");
    }

    @Test
    void aFaultIsASignalThatCanBeMendedOrPassedOn() {
        String faulting = "r3 = #0\nr2 = memw(r3+#0)";

        assertThat(talk(faulting, "c", "P3=00000020", "c"))
                .satisfiesExactly(
                        stop -> assertThat(stop).startsWith(at(4).replace("T05", "T0b")),
                        written -> assertThat(written).isEqualTo("OK"),
                        end -> assertThat(end).isEqualTo("W00"));
        assertThatThrownBy(() -> talk(faulting, "c", "bs", "C0b", "C0b")).hasMessageContaining("a null pointer");
        assertThat(replies.toString(ISO_8859_1)).contains("$X0b#");
    }

    @Test
    void aWildJumpCanBeTakenBack() {
        assertThatThrownBy(() -> talk("nop\njumpr r5", "c", "bs", "k")).hasMessageContaining("killed by the debugger");
        assertThat(replies.toString(ISO_8859_1)).contains("T0bthread:1;29:00000000;", at(4));
    }

    @Test
    void badRequestsGetErrors() {
        assertThat(talk(
                        CODE,
                        "m0,4",
                        "m20000000",
                        "p68",
                        "pffffffff",
                        "P1=00",
                        "M20000000,2:00",
                        "Zq",
                        "Z9,0,0",
                        "qNothing",
                        "",
                        "Cx",
                        "vCont;",
                        "c"))
                .containsExactly("E0e", "E16", "E16", "E16", "E16", "E16", "E16", "", "", "", "E16", "E16", "W00");
    }

    @Test
    void aWrongChecksumIsRefusedAndAnotherProtocolEndsTheRun() {
        assertThatThrownBy(() -> run(CODE, "$c#00POST / HTTP/1.1\r\n\r\n$c#63"))
                .isInstanceOf(GuestFault.class)
                .hasMessageContaining("not the GDB remote protocol");
        assertThat(replies.toString(ISO_8859_1)).isEqualTo("-");
    }

    private static String at(int offset) {
        return "T05thread:1;29:%02x000100;".formatted(offset);
    }

    private List<String> talk(String code, String... requests) {
        run(
                code,
                Stream.of(requests)
                        .map(text -> text.equals("\3")
                                ? text
                                : "$%s#%02x".formatted(text, text.chars().sum() & 0xff))
                        .collect(joining()));
        return Pattern.compile("\\$([^#]*)#")
                .matcher(replies.toString(ISO_8859_1))
                .results()
                .map(frame -> frame.group(1))
                .toList();
    }

    private void run(String code, String bytes) {
        replies.reset();
        Simulator simulator = Simulator.assemble(code);
        simulator.set("r0", simulator.buffer("data", new byte[2 << 20], 0).address());
        simulator.debugger().serve(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)), replies);
        simulator.runSequence();
    }
}
