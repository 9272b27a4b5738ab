package hvx.sim.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.Lanes;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The instructions of v79 and v81. Each program gets two words, in r2 and r3 and across v0 and v1, and makes v2. */
class NewerInstructionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3fc00001 | c0000000 | v4.qf32 = vmpy(v0.sf,r3.sf) / v2.sf = v4.qf32                                     | c0400001
            42003c00 | 4000c400 | v4.qf16 = vmpy(v0.hf,r3.hf) / v2.hf = v4.qf16                                     | 4600c400
            3f800000 | 33000001 | v4.qf32 = v1.sf / v4.qf32 = vsub(v0.sf,v4.qf32) / v2.sf = v4.qf32                 | 3f7fffff
            00000005 | 00000000 | v4.qf32 = v0.sf / v4.qf32 = vneg(v4.qf32) / v2.sf = v4.qf32                       | 80000005
            fc008000 | 00000000 | v4.qf16 = vabs(v0.hf) / v2.hf = v4.qf16                                           | 7c000000
            00000005 | 00000000 | v2.w = vilog2(v0.sf)                                                              | ffffff6d
            3f818000 | c0000000 | v4.qf32 = v0.sf / v5.qf32 = v1.sf / v2.bf = v5:4.qf32                             | c0003f82
            4100c300 | 00000000 | v2.h = v0.hf:rnd                                                                  | 0002fffc
            80007e01 | 00007e01 | q0 = vcmp.eq(v0.hf,v1.hf) / r4 = #-1 / v2 = vand(q0,r4)                           | ffff0000
            01020304 | 0a0b0c05 | v2 = valign4(v0,v1,r3)                                                            | 0203040a
            00800048 | 004000c4 | v3:2.hf = vmpy(v0.f8,v1.f8)                                                       | 7fffc200
            5c004000 | 8000be00 | v2.f8 = vcvt(v0.hf,v1.hf)                                                         | 0080c448
            c8800041 | 00000000 | v2.f8 = vfneg(v0.f8)                                                              | 488000c1
            00c40039 | 00000000 | v5:4.qf16 = v0.f8 / v2.f8 = v4.qf16                                               | 00c40039
            4500c100 | 5c003800 | v2.b = vcvt2(v0.hf,v1.hf)                                                         | 7f0500fe
            3f800002 | 00000000 | v4.qf32 = v0.sf / v5 = v4 / v2.sf = v5.qf32                                       | 3f800003
            3f800002 | 00000000 | v4.qf32 = v0.sf / v5 = vmerge(v4.x,v4.w) / v2.sf = v5.qf32                        | 3f800002
            3f800002 | 00000000 | v4.qf32 = v0.sf / p0 = cmp.eq(r3,#1) / if (p0) v4 = v1 / v2.sf = v4.qf32          | 3f800002
            3f800002 | 00000000 | v4.qf32 = v0.sf / v5 = v1 / { v4 = v5; v5.qf32 = v4.qf32 } / v2.sf = v5.qf32      | 3f800002
            """)
    void givesItsResultInEveryTier(String first, String second, String program, String result) {
        Simulator simulator = load(program);

        assertThat(run(simulator, first, second, 1)).isEqualTo(result);
        assertThat(run(simulator, first, second, 10_000)).isEqualTo(result);
    }

    @Test
    void hiddenBitsMayBeSavedAndRestored() {
        Simulator simulator = load("""
                r4 = #-1 / v4.qf32 = v0.sf / v5 = vgetqfext(v4.x,r4) / vmem(r0+#0) = v4 / v6 = vmem(r0+#0)
                v7.x = vsetqfext(v5,r4) / v4 = vmerge(v7.x,v6.w) / v2.sf = v4.qf32""");

        assertThat(run(simulator.check(Check.BOUNDS), "00000002", "0", 10_000)).isEqualTo("00000002");
    }

    @Test
    void aPermutedQfloatFailsTheCheck() {
        Simulator simulator = load("v4.qf32 = v0.sf / v5 = vror(v4,r3) / v2.sf = v5.qf32");

        assertThatThrownBy(() -> run(simulator.check(Check.BOUNDS), "2", "4", 1))
                .hasMessageContaining("v5 is read as a qfloat");
    }

    @Test
    void whatHasNoKnownMeaningIsRefusedByName() {
        assertThatThrownBy(() -> run(load("v2.w = vilog2(v0.hf)"), "0", "0", 1))
                .hasMessageContaining("vilog2(v0.hf)' is not simulated");
    }

    private static Simulator load(String program) {
        String text = """
                .globl f
                .type f,@function
                f: v0 = vsplat(r2)
                v1 = vsplat(r3)
                loop0(.Ltop,r1)
                .Ltop: %s
                { vmem(r0+#0) = v2 }:endloop0
                jumpr r31
                """.formatted(program.replace(" / ", "\n"));
        return new Setup()
                .target(TargetOverride.of(new Target(Cpu.V81, 128)))
                .add(new Source("f.s", text))
                .load();
    }

    private static String run(Simulator simulator, String first, String second, int times) {
        Buffer out = simulator.buffer("out", new byte[128], 0);
        simulator.call("f", out, times, Integer.parseUnsignedInt(first, 16), Integer.parseUnsignedInt(second, 16));
        return "%08x".formatted(Lanes.UW.bits(out.bytes(), 31));
    }
}
