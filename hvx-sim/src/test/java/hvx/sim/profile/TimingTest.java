package hvx.sim.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Source;
import hvx.core.api.TimingModel;
import hvx.sim.api.Profile;
import hvx.sim.api.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One row for each rule of the models. r0 points at an aligned buffer, and r1 one byte after it. */
class TimingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v0 = vmem(r0); v1.b = vadd(v0.b,v0.b)                          |  0 | {}
            v0 = vmem(r0); v1 = vror(v0,r2)                                |  1 | {vector_operand=1}
            v0 = vmem(r0); nop; v1 = vror(v0,r2)                           |  0 | {}
            v1:0 = vcombine(v2,v3); v4.w = vasl(v1.w,r2)                   |  1 | {vector_operand=1}
            v0 = v1; vshuff(v0,v2,r2)                                      |  1 | {vector_operand=1}
            v0 = v1; vmemu(r1) = v0                                        |  1 | {vector_operand=1}
            v0 = v1; vmem(r0) = v0                                         |  0 | {}
            v0 = v1; v0.w += vrmpy(v2.ub,r2.b)                             |  0 | {}
            v0 = v1; v2.w += vrmpy(v0.ub,r2.b)                             |  1 | {vector_operand=1}
            v0 = v1; { v0.cur = vmem(r0); v2 = vror(v0,r2) }               |  0 | {}
            { v0.tmp = vmem(r0); v1 = v0 }; v2 = vror(v0,r2)               |  0 | {}
            vmem(r0) = v0; v1 = vmem(r0)                                   | 14 | {store_to_load=14}
            vmem(r0) = v0; nop; nop; v1 = vmem(r0); v2 = vmem(r0)          | 12 | {store_to_load=12}
            vmem(r0) = v0; v1 = vmem(r0+#1)                                |  0 | {}
            vmemu(r1) = v0; v1 = vmem(r0+#1)                               | 14 | {store_to_load=14}
            if (p0) vmem(r0) = v0; v1 = vmem(r0)                           |  0 | {}
            vmem(r0) = v0; r2 = memw(r0+#4)                                |  0 | {store_to_load=29}
            r2 = memw(r0); r3 = memw(r0+r2<<#2)                            |  0 | {scalar_operand=1}
            r2 = memw(r0); r3 = add(r2,r2)                                 |  0 | {}
            r2 = mpyi(r3,r4); r5 = mpyi(r2,r2)                             |  0 | {scalar_operand=1}
            r2 = mpyi(r3,r4); r2 += mpyi(r3,r4)                            |  0 | {}
            r2 = sfadd(r3,r4); memw(r0) = r2                               |  0 | {scalar_operand=2}
            r2 = sfadd(r3,r4); nop; r5 = sfmpy(r2,r2)                      |  0 | {scalar_operand=1}
            r2 = sfadd(r3,r4); r5 = sfmpy(r2,r2); r6 = r2                  |  0 | {scalar_operand=2}
            r2 = memw(r0); r2 = sfmax(r2,r3); r2 = sfmpy(r2,r3)            |  0 | {}
            r2 = sfadd(r3,r4); r5 = sfmpy(r2,r2); v0 = v1                  |  0 | {scalar_operand=1}
            jump 1f; nop; 1: nop                                           |  0 | {taken_branch=1}
            if (p0) jump 1f; nop; 1: nop                                   |  0 | {}
            loop0(1f,#5); 1: { nop }:endloop0                              |  0 | {}
            loop0(1f,#5); 1: { v0 = vror(v0,r2) }:endloop0                 |  4 | {vector_operand=4}
            v0 = v1; r2 = vextract(v0,r3)                                  |  0 | {vextract=30}
            vscatter(r0,m0,v0.w).w = v1; v2 = vmem(r0)                     |  0 | {gather_or_scatter=23}
            { vtmp.w = vgather(r0,m0,v0.w).w; vmem(r0+#2) = vtmp.new }; v2 = vmem(r0+#2) | 14 | {gather_or_scatter=35}
            r2 = #80; call memset; nop                                     |  0 | {taken_branch=2, library=30}
            """)
    void eachRuleStalls(String code, long documented, String standard) {
        Profile.Cost manual = cost(code, TimingModel.documented());

        assertThat(manual.cycles() - manual.packets()).isEqualTo(documented);
        assertThat(cost(code, TimingModel.standard()).stalls()).hasToString(standard);
    }

    @Test
    void scalarLoadsMissOnceTheCacheIsFull() {
        String walk = "loop0(1f,#%d); 1: { r2 = memw(r0+#4); r0 = add(r0,#64); %s }:endloop0";

        assertThat(cost(walk.formatted(512, "nop"), TimingModel.standard()).stalls())
                .isEmpty();
        assertThat(cost(walk.formatted(522, "nop"), TimingModel.standard()).stalls())
                .hasToString("{l1_miss=60}");
        assertThat(cost(walk.formatted(522, "v0 = v1"), TimingModel.standard()).stalls())
                .isEmpty();
    }

    @Test
    void aFileSetsWhatIsNotPublished() {
        String code = "v0 = vmemu(r1); v1 = vmemu(r0)";
        String board = "\uFEFF# measured\r\nsplit_access = 3\r\n\tl2_block=2 # each\r\n";

        assertThat(cost(code, with(board)).stalls()).hasToString("{split_access=3, l2=6}");
        assertThat(cost(code, with(board + "vtcm_bytes = 0xffffffff")).stalls()).hasToString("{split_access=3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            splat = 1        | board:1:1: error: no such parameter
            gather = -1      | board:1:10: error: gather is a whole number from 0 to 10000
            gather = 10001   | board:1:10: error: gather is a whole number
            gather           | board:1:1: error: expected NAME = NUMBER
            """)
    void aBadSettingIsRefused(String line, String message) {
        assertThatThrownBy(() -> with(line)).hasMessageStartingWith(message);
    }

    private static TimingModel with(String settings) {
        return TimingModel.standard().with(new Source("board", settings));
    }

    private static Profile.Cost cost(String code, TimingModel model) {
        Simulator simulator = Simulator.assemble(code).startProfile(model);
        int buffer = simulator.buffer("data", new byte[40_000], 0).address();
        simulator.set("r0", buffer).set("r1", buffer + 1L).set("m0", 127).runSequence();
        return simulator.profile().total();
    }
}
