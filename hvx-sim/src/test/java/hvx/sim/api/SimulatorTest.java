package hvx.sim.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Assembly;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.testkit.Kernels;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
    private static final String ADD = """
            .globl kernel
            kernel: r3 = lsr(r3,#7)
                    loop0(1f,r3)
            1:      v0 = vmemu(r1++#1)
                    v1 = vmemu(r2++#1)
                    v0.b = vadd(v0.b,v1.b)
                    { vmemu(r0++#1) = v0 }:endloop0
                    jumpr r31
            """;

    @Test
    void assemblyAnObjectAndIrGiveOneResult() {
        Source source = new Source("add.s", ADD);
        List<Setup> setups = List.of(
                new Setup().add(source),
                new Setup().add("add.o", Assembly.assemble(source, TargetOverride.NONE)),
                new Setup().add(new Source("add.ll", Kernels.named("add_u8").ir())));

        for (Setup setup : setups) {
            Simulator simulator = setup.load().check(Check.STRICT);
            Buffer out = simulator.buffer("out", new byte[256], 5);
            simulator.call(
                    "kernel", out, simulator.buffer("a", ramp(256, 1), 3), simulator.buffer("b", ramp(256, 2), 0), 256);
            assertThat(out.bytes()).isEqualTo(ramp(256, 3));
        }
    }

    @Test
    void scalarsTravelByTheAbi() {
        Simulator simulator = Simulator.assemble("""
                pair:   { r1:0 = add(r3:2,r5:4); jumpr r31 }
                stacked: r0 = memw(sp+#0); r1 = memw(sp+#12); r0 = sub(r0,r1); jumpr r31
                single: { r0 = sfmpy(r0,r1); jumpr r31 }
                second: { r1:0 = r3:2; jumpr r31 }
                field:  { r0 = memub(sp+#2); jumpr r31 }
                """);
        Buffer structure = simulator.buffer("structure", ramp(12, 7), 0);

        assertThat(simulator.call("pair", 0, 1L << 40, 5L).asLong()).isEqualTo((1L << 40) + 5);
        assertThat(simulator.call("stacked", 0, 0, 0, 0, 0, 0, 9, 4L << 32).asInt())
                .isEqualTo(5);
        assertThat(simulator.call("single", 1.5f, -3f).asFloat()).isEqualTo(-4.5f);
        assertThat(simulator.call("second", 1, 0.1).asDouble()).isEqualTo(0.1);
        assertThat(simulator.call("field", new Buffer.ByValue(structure, 4)).asInt())
                .isEqualTo(14);
    }

    @Test
    void aLaterVectorFillsTheRegisterThatAPairSkipped() {
        Simulator simulator = Simulator.assemble("f: { v1:0 = vcombine(v3,v1); jumpr r31 }");

        byte[] result =
                simulator.call("f", ramp(128, 1), ramp(256, 2), ramp(128, 3)).asVectorPair();

        assertThat(result).startsWith(ramp(128, 3)).endsWith(Arrays.copyOfRange(ramp(256, 2), 128, 256));
    }

    @Test
    void aSequenceNamesWhatItChanged() {
        Simulator simulator = Simulator.assemble("v2.h = vadd(v1.h,v1.h); q0 = vsetq(r0); r3:2 = combine(r0,r0)")
                .set("v1", ramp(128, 1))
                .set("r0", 2);

        assertThat(simulator.shape()).isEqualTo(Simulator.Shape.SEQUENCE);
        assertThat(simulator.runSequence()).containsExactly("r2", "r3", "v2.h", "q0");
        assertThat(simulator.register("q0")).hasSize(128).startsWith(1, 1, 0);
        assertThat(simulator.register("r3:2")).containsExactly(2, 0, 0, 0, 2, 0, 0, 0);
        assertThat(simulator.packets()).isEqualTo(3);
    }

    /** The buffer has 200 bytes and starts 4 bytes into a block. An empty field means that the check passes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memb(r0+#199) = r1          |                |
            memb(r0+#200) = r1          | writes outside | writes outside
            memb(r0+#-1) = r1           | writes outside | writes outside
            r1 = memw(r0+#200)          |                | reads outside
            r1 = memw(r0+#252)          | holds no byte  | holds no byte
            v0 = vmemu(r0+#0)           |                |
            v0 = vmemu(r0+#1)           | holds no byte  | reads outside
            v0 = vmem(r0+#1)            |                | loses its low bits
            vmem(r0+#0) = v0            | writes outside | loses its low bits
            if (q0) vmem(r0+#1) = v0    |                | loses its low bits
            if (q0) vmem(r0+#2) = v0    | holds no byte  | loses its low bits
            if (p0) vmem(r0+#2) = v0    |                |
            memw(sp+#-4) = r0           |                |
            memw(##own) = r0            |                |
            r2 = #201; jump memset      | writes outside | writes outside
            """)
    void checksRefuseWhatTheySay(String packet, String bounds, String strict) {
        for (Check check : Check.values()) {
            Simulator simulator = Simulator.assemble("f: " + packet + "\njumpr r31\n.data\nown: .word 0")
                    .check(check);
            Buffer buffer = simulator.buffer("data", new byte[200], 4);
            String refusal = check == Check.NONE ? null : check == Check.BOUNDS ? bounds : strict;
            if (refusal == null) {
                simulator.call("f", buffer);
                assertThat(simulator.packets()).isPositive();
            } else {
                assertThatThrownBy(() -> simulator.call("f", buffer))
                        .hasMessageContainingAll(refusal, "buffer data (200 bytes at 0x20000004)")
                        .isInstanceOfSatisfying(GuestFault.class, fault -> assertThat(fault.exitStatus())
                                .isEqualTo(139));
            }
        }
    }

    @Test
    void theCheckHoldsIrToItsBuffers() {
        Simulator simulator = new Setup()
                .add(new Source("add.ll", Kernels.named("add_u8").ir()))
                .load()
                .check(Check.BOUNDS);
        Buffer out = simulator.buffer("out", new byte[9], 0);
        Buffer in = simulator.buffer("in", new byte[10], 0);

        assertThatThrownBy(() -> simulator.call("kernel", out, in, in, 10))
                .hasMessageContainingAll("add.ll:", "in kernel: store", "the first byte after buffer out");
    }

    @Test
    void aTraceShowsEachPacketItsAccessesAndItsChanges() {
        StringWriter text = new StringWriter();
        Simulator simulator = Simulator.assemble("""
                f: { v0.h = vsplat(r1); q0 = vsetq(r1) }
                if (q0) vmem(r0++#1) = v0
                jumpr r31
                """).trace(new PrintWriter(text));

        simulator.call("f", simulator.buffer("out", new byte[128], 0), 3);

        assertThat(text.toString().lines())
                .containsExactly(
                        "00010000 f line 1  { v0.h = vsplat(r1); q0 = vsetq(r1) }",
                        "    v0.h = 3 (x64)",
                        "    q0 = 1 1 1 0 (x125)",
                        "00010008 f+0x8 line 2  { if (q0) vmem(r0++#1) = v0 }",
                        "    128-byte vector store at 0x20000000 (buffer out+0): 03 00 03 -- (x125)",
                        "    r0 = 0x20000080 (536871040)",
                        "0001000c f+0xc line 3  { jumpr r31 }");
    }

    @Test
    void theLimitAndTheProgressCountEachRunAnew() {
        List<Long> reports = new ArrayList<>();
        Simulator simulator = Simulator.assemble("f: loop0(1f,r0)\n1: { nop }:endloop0\njumpr r31")
                .limitPackets(9_000_000)
                .onProgress(reports::add);

        simulator.call("f", 8_999_998);
        assertThat(simulator.packets()).isEqualTo(9_000_000);
        assertThat(reports).hasSize(2).isSorted();
        assertThatThrownBy(() -> simulator.call("f", 8_999_999)).hasMessageContaining("limit of 9000000 packets");
        assertThat(simulator.packets()).isEqualTo(9_000_000);
    }

    @Test
    void aSimulatorRunsOnAfterAFault() {
        Simulator simulator = Simulator.assemble("f: { r0 = memw(r0+#0); jumpr r31 }");

        assertThatThrownBy(() -> simulator.call("f", 8))
                .isInstanceOfSatisfying(
                        GuestFault.class, fault -> assertThat(fault.address()).hasValue(8));
        assertThat(simulator
                        .call("f", simulator.buffer("in", Lanes.W.encode(42), 0))
                        .asInt())
                .isEqualTo(42);
    }

    @Test
    void mistakesAreNamed() {
        Simulator simulator = Simulator.assemble(ADD);

        assertThatThrownBy(() -> simulator.call("kernal"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no function 'kernal'; it has kernel");
        assertThatThrownBy(() -> simulator.call("kernel", "text")).hasMessage("a String cannot be an argument");
        assertThatThrownBy(() -> simulator.call("kernel", new byte[5])).hasMessageContaining("128 or 256 bytes, not 5");
        assertThatThrownBy(() -> simulator.register("r32")).hasMessage("'r32' is not a register");
        assertThatThrownBy(() -> simulator.buffer("b", new byte[1], 4096)).hasMessageContaining("0 to 4095");
    }

    private static byte[] ramp(int size, int step) {
        return Lanes.UB.encode(
                IntStream.range(0, size).mapToDouble(i -> i * step).toArray());
    }
}
