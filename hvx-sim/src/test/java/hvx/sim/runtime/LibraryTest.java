package hvx.sim.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Result;
import hvx.sim.api.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryTest {
    @Test
    void divisionTruncatesAndRefusesZero() {
        assertThat(call("__hexagon_divsi3", -7, 2).asInt()).isEqualTo(-3);
        assertThat(call("__hexagon_modsi3", -7, 2).asInt()).isEqualTo(-1);
        assertThat(call("__hexagon_udivsi3", -2, 2).asInt()).isEqualTo(Integer.MAX_VALUE);
        assertThat(call("__hexagon_umoddi3", -1L, 10L).asLong()).isEqualTo(5);
        assertThat(call("__hexagon_divsf3", 1f, 3f).asFloat()).isEqualTo(1f / 3);
        assertThatThrownBy(() -> call("__hexagon_divdi3", 1L, 0L)).hasMessageContaining("division by zero");
    }

    @Test
    void mathFollowsCWhereJavaDiffers() {
        assertThat(call("roundf", -2.5f).asFloat()).isEqualTo(-3f);
        assertThat(call("fmax", Double.NaN, 2.0).asDouble()).isEqualTo(2);
        assertThat(call("pow", 1.0, Double.NaN).asDouble()).isEqualTo(1);
        assertThat(call("__truncsfhf2", 65520f).asInt()).isEqualTo(0x7c00);
        assertThat(call("__extendhfsf2", 1).asFloat()).isEqualTo(0x1p-24f);
    }

    @Test
    void aNanBecomesHexagonsOwnUnlessOnlyItsSignIsSet() {
        float nan = Float.intBitsToFloat(0x7fc01234);
        Simulator simulator = Simulator.assemble("split: jump frexpf\npart: jump modff");
        Buffer out = simulator.buffer("out", new byte[Float.BYTES], 0);

        assertThat(call("ldexpf", nan, 1).asInt()).isEqualTo(-1);
        assertThat(simulator.call("split", nan, out).asInt()).isEqualTo(-1);
        assertThat(simulator.call("part", nan, out).asInt()).isEqualTo(-1);
        assertThat(out.bytes()).containsOnly(-1);
        assertThat(call("copysignf", nan, -1f).asInt()).isEqualTo(0xffc01234);
    }

    @Test
    void memmoveTakesOverlap() {
        Simulator simulator = Simulator.assemble("f: jump memmove").check(Check.STRICT);
        Buffer text = simulator.buffer("text", "abcdef".getBytes(UTF_8), 1);

        assertThat(simulator.call("f", text.address() + 2, text, 4).asInt()).isEqualTo(text.address() + 2);
        assertThat(text.bytes()).asString(UTF_8).isEqualTo("ababcd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [%5d]    | -42   | [  -42]
            [%-+5d]  | 42    | [+42  ]
            [%#06x]  | 255   | [0x00ff]
            [%.0d]   | 0     | []
            [%hhu]   | 511   | [255]
            %c%%     | 65    | A%
            %.0f     | 2.5   | 2
            %08.2f   | -1.005 | -0001.00
            %.2E     | 99999.0 | 1.00E+05
            %g       | 0.00001 | 1e-05
            %g       | 100000.0 | 100000
            """)
    void printfFormatsAsCDoes(String format, String value, String expected) {
        Simulator simulator = Simulator.assemble("f: jump snprintf");
        Buffer text = simulator.buffer("text", new byte[32], 0);
        Object argument = value.contains(".") ? (Object) Double.valueOf(value) : (Object) Integer.valueOf(value);

        int length = simulator
                .call("f", text, 32, simulator.buffer("format", (format + "\0").getBytes(UTF_8), 0), argument)
                .asInt();

        assertThat(new String(text.bytes(), 0, length + 1, UTF_8)).isEqualTo(expected + "\0");
    }

    @Test
    void theCheckKnowsTheBlocksOfMalloc() {
        Simulator simulator = Simulator.assemble(
                        "new: jump malloc\ndelete: jump free\npoke: { memb(r0+#0) = r0; jumpr r31 }")
                .check(Check.BOUNDS);
        int block = simulator.call("new", 10).asInt();

        simulator.call("poke", block + 9);
        assertThatThrownBy(() -> simulator.call("poke", block + 10))
                .hasMessageContaining("the first byte after a block from malloc");
        simulator.call("delete", block);
        assertThatThrownBy(() -> simulator.call("poke", block)).hasMessageContaining("holds no byte of a buffer");
        assertThatThrownBy(() -> simulator.call("delete", block))
                .isInstanceOfSatisfying(GuestFault.class, fault -> assertThat(fault.exitStatus())
                        .isEqualTo(134));
        assertThat(simulator.call("new", -1).asInt()).isZero();
    }

    private static Result call(String routine, Object... arguments) {
        return Simulator.assemble("f: jump " + routine).call("f", arguments);
    }
}
