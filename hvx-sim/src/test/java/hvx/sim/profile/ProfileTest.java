package hvx.sim.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import hvx.core.api.TimingModel;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Profile;
import hvx.sim.api.Profile.Access;
import hvx.sim.api.Profile.Loop;
import hvx.sim.api.Simulator;
import org.junit.jupiter.api.Test;

class ProfileTest {
    /** {@code rows(out, in, vectors, rows)} copies the same row again and again, and calls a function after each. */
    private static final String ROWS = """
            .globl rows, leaf
            rows:   allocframe(#0)
            outer:  { loop0(inner,r2); r4 = r0; r5 = r1 }
            inner:  { v0 = vmemu(r5++#1) }
                    { vmem(r4++#1) = v0 }:endloop0
                    call leaf
                    r3 = add(r3,#-1)
                    { p0 = cmp.gt(r3,#0); if (p0.new) jump:t outer }
                    dealloc_return
            leaf:   r6 = #1
                    jumpr lr
            """;

    private static final String COUNT_DOWN = """
            .globl outside, down
            outside: allocframe(#0)
                    call down
                    dealloc_return
            down:   { p0 = cmp.eq(r0,#0); if (p0.new) jumpr:nt lr }
                    { allocframe(#0); r0 = add(r0,#-1) }
                    call down
                    dealloc_return
            """;

    @Test
    void countsByFunctionAndByLoop() {
        Profile profile = rows(Simulator.assemble(ROWS).startProfile(TimingModel.documented()), 10, 3);

        assertThat(profile.total().cycles()).isEqualTo(2 + 3 * (6 + 2 * 10));
        assertThat(profile.functions())
                .extracting(Profile.Function::name, Profile.Function::calls, function -> function.cost()
                        .packets())
                .containsExactly(tuple("rows", 1L, 74L), tuple("leaf", 3L, 6L));
        assertThat(profile.loops())
                .extracting(Loop::name, Loop::depth, Loop::entries, Loop::iterations, Loop::innermost)
                .containsExactly(tuple("outer", 1, 1L, 3L, false), tuple("inner", 2, 3L, 30L, true));
        assertThat(profile.loops().get(1).limit()).isEqualTo("stores");
        assertThat(profile.loops().get(1).floor()).isEqualTo(2);
        assertThat(profile.loops().get(1).cost().slots()).containsExactly(1.0, 0.5, 0.0, 0.0);
    }

    @Test
    void describesEachAccess() {
        Profile profile = rows(
                Simulator.assemble(ROWS).startProfile(TimingModel.standard()).check(Check.BOUNDS), 40, 1);

        assertThat(profile.accesses())
                .filteredOn(Access::vector)
                .extracting(
                        Access::region,
                        Access::aligned,
                        Access::split,
                        Access::stride,
                        Access::bytesUsed,
                        Access::bytesMoved,
                        Access::blocksLoadedAgain)
                .containsExactly(
                        tuple("buffer in", 0L, 40L, 128, 5120L, 10240L, 39L),
                        tuple("buffer out", 40L, 0L, 128, 5120L, 5120L, 0L));
        assertThat(profile.accesses().get(1).firstBlocks())
                .hasSize(33)
                .extracting(Profile.Block::touches, Profile.Block::bytesUsed)
                .startsWith(tuple(1, 125), tuple(2, 128));
        assertThat(profile.advice().get(0)).contains("Loop inner has 1.0 split vmemu", "from 2.0 to 1.0");
    }

    @Test
    void aMaskedStoreUsesOnlyItsBytes() {
        Simulator simulator = Simulator.assemble("r1 = #5; q0 = vsetq(r1); if (q0) vmem(r0) = v0")
                .startProfile(TimingModel.standard());
        simulator.set("r0", simulator.buffer("out", new byte[5], 0).address()).runSequence();

        assertThat(simulator.profile().accesses())
                .extracting(Access::bytesUsed, Access::bytesMoved)
                .containsExactly(tuple(5L, 128L));
    }

    @Test
    void aChainRoundTheLoopIsItsLimit() {
        Simulator simulator =
                Simulator.assemble("loop0(1f,#50); 1: v0 = vror(v1,r0); { v1.w = vasl(v0.w,r0) }:endloop0");
        simulator.startProfile(TimingModel.standard()).runSequence();

        assertThat(simulator.profile().loops())
                .extracting(Loop::limit, Loop::floor)
                .containsExactly(tuple("recurrence", 4.0));
    }

    @Test
    void aFunctionCountsWithWhatItCallsAndNoMore() {
        Simulator recursive = Simulator.assemble(COUNT_DOWN).startProfile(TimingModel.documented(), "down");
        recursive.call("outside", 5);

        assertThat(recursive.profile().total().packets())
                .isEqualTo(recursive.packets() - 3)
                .isEqualTo(21);
        assertThat(recursive.profile().loops()).isEmpty();
        assertThat(rows(Simulator.assemble(ROWS).startProfile(TimingModel.documented(), "leaf"), 10, 3)
                        .total()
                        .packets())
                .isEqualTo(6);
    }

    @Test
    void aLongRunIsCountedExactlyInNoMoreRoom() {
        Profile brief = rows(Simulator.assemble(ROWS).startProfile(TimingModel.standard()), 40, 2);
        Profile longer = rows(Simulator.assemble(ROWS).startProfile(TimingModel.standard()), 40, 3);
        Profile compiled = rows(Simulator.assemble(ROWS).startProfile(TimingModel.standard()), 40, 20_002);

        assertThat(compiled.total().cycles() - brief.total().cycles())
                .isEqualTo(20_000 * (longer.total().cycles() - brief.total().cycles()));
        assertThat(compiled.accesses())
                .extracting(Access::firstBlocks)
                .isEqualTo(brief.accesses().stream().map(Access::firstBlocks).toList());
        assertThat(compiled.listing()).hasSameSizeAs(brief.listing());
    }

    @Test
    void aFaultLeavesThePacketsThatRan() {
        Simulator simulator = Simulator.assemble("nop; nop; r0 = memw(r1); nop").startProfile(TimingModel.standard());

        assertThatThrownBy(simulator::runSequence).isInstanceOf(GuestFault.class);
        assertThat(simulator.profile().total().packets()).isEqualTo(2);
    }

    @Test
    void aRunawayIsCountedUpToItsLimit() {
        for (int limit : new int[] {100, 101}) {
            Simulator simulator =
                    Simulator.assemble("1: nop; jump 1b").limitPackets(limit).startProfile(TimingModel.standard());

            assertThatThrownBy(simulator::runSequence).hasMessageContaining("limit");
            assertThat(simulator.profile().total().packets()).isEqualTo(limit);
        }
    }

    private static Profile rows(Simulator simulator, int vectors, int rows) {
        simulator.call(
                "rows",
                simulator.buffer("out", new byte[128 * vectors], 0),
                simulator.buffer("in", new byte[128 * vectors], 3),
                vectors,
                rows);
        return simulator.profile();
    }
}
