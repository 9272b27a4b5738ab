package hvx.sim.dma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.jit.Tiers;
import hvx.sim.linux.Folders;
import hvx.sim.memory.Fault;
import hvx.sim.memory.LittleEndian;
import hvx.sim.runtime.Console;
import hvx.sim.session.Guest;
import hvx.sim.session.Inputs;
import hvx.sim.session.Session;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three descriptors lie at r20, r21 and r22. They copy from bytes that count up, at r23, to zeroes at r24. */
class DmaTest {
    private static final int FIRST = 0x2000_0000;
    private static final int SECOND = FIRST + 32;
    private static final int THIRD = FIRST + 64;
    private static final int FROM = FIRST + 256;
    private static final int TO = FIRST + 512;
    private static final int ROWS = 1 << 24;
    private static final int DONE = 1 << 31;
    private static final String POLL = "1: r0 = dmpoll; r1 = memw(r21+#4); p0 = tstbit(r1,#31); if (!p0) jump 1b";

    private static final class Run {
        final Guest guest;
        final Session session;

        Run(String code, Tiers tiers, boolean checks) {
            Inputs inputs = new Inputs();
            inputs.add(new Source("dma.s", code));
            guest = inputs.load(TargetOverride.of(new Target(Cpu.V73, 128)), Console.silent(), new Folders());
            guest.useTiers(tiers);
            session = new Session(guest);
            session.check(checks, false);
            session.limit(1000);
            session.allocate("all", 1 << 17, 0);
            IntStream.range(0, 256).forEach(index -> guest.memory().store(FROM + index, 1, index));
            int[] pointers = {FIRST, SECOND, THIRD, FROM, TO};
            IntStream.range(0, 5).forEach(index -> guest.registers().setWord(20 + index, pointers[index]));
            put(FIRST, 0, 3, FROM + 1, TO);
            put(SECOND, 0, ROWS, FROM + 16, TO + 8, 0, 2 << 16 | 2, 4 << 16 | 16, 0);
            put(THIRD, 0, ROWS | 3, FROM + 64, TO + 16, 9, 2 << 24 | 1, 5 << 8, 0);
        }

        Run put(int address, int... words) {
            for (int index = 0; index < words.length; index++) {
                guest.memory().poke(address + 4 * index, LittleEndian.of(words[index], 4));
            }
            return this;
        }

        Run go() {
            session.run(guest::runSequence);
            return this;
        }

        int word(int address) {
            return (int) LittleEndian.get(guest.memory().peek(address, 4), 0, 4);
        }

        int register(int number) {
            return guest.registers().word(number);
        }
    }

    private static void inEachTier(String code, boolean checks, Consumer<Run> test) {
        List.of(Tiers.INTERPRETER, new Tiers(0, 0)).forEach(tiers -> test.accept(new Run(code, tiers, checks)));
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void linkedDescriptorsOfEachKindMoveTheirRows(boolean checks) {
        inEachTier("r0 = #7; dmstart(r20); dmlink(r20,r21); dmlink(r21,r22); r0 = dmwait", checks, run -> {
            assertThat(run.go().guest.memory().peek(TO, 21))
                    .containsExactly(1, 2, 3, 0, 0, 0, 0, 0, 16, 17, 0, 0, 32, 33, 0, 0, 64, 0, 0, 69, 0);
            assertThat(List.of(run.word(FIRST), run.word(FIRST + 4), run.word(THIRD + 4), run.register(0)))
                    .containsExactly(SECOND, DONE | 3, DONE | ROWS | 3, 0);
        });
    }

    @Test
    void aChainIsFollowedAndTheWideFieldsCount() {
        inEachTier("dmresume(r21); r0 = dmpause", false, run -> {
            run.put(SECOND, THIRD, ROWS, FROM + 9, TO, 0, 2 << 16 | 1, 1, 0)
                    .put(THIRD, 0, ROWS | 1, FROM + 7, TO + 1, 9, 1 << 24 | 1, 1, 0)
                    .go();
            assertThat(run.word(TO + 65_536)).isEqualTo(10);
            assertThat(run.word(TO + 256)).isEqualTo(0x0707);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r2 = memub(r24+#2)                                | destination
            r2 = memub(r24+#3); r2 = memh(r24+#10)            |
            r2 = memub(r24+#13)                               | destination
            v0 = vmem(r24+#0)                                 | destination
            memb(r24+#0) = #1                                 | destination
            if (q0) vmem(r24+#0) = v0; r2 = memw(r23+#0)      |
            memb(r23+#33) = #1                                | source
            memb(r23+#34) = #1                                |
            memw(r21+#12) = #1                                | descriptor
            r0 = r24; r1 = #0; r2 = #1; call memset           | destination
            r0 = dmwait; v0 = vmem(r24+#0); vmem(r23+#0) = v0 |
            r0 = dmpoll; r2 = memub(r24+#0)                   | destination
            r0 = memw(r20+#4); r2 = memub(r24+#0)             | destination
            POLL; r3:2 = memd(r24+#8); r2 = memub(r24+#0)       |
            POLL; r2 = memub(r24+#19)                         | destination
            1: r0 = dmpoll; p0 = cmp.eq(r0,#0); if (!p0) jump 1b; r2 = memub(r24+#19) |
            1: r1 = memb(r22+#7); p0 = cmp.gt(r1,#-1); if (p0) jump 1b; r2 = memub(r24+#19) |
            """)
    void aCheckWantsTheWaitThatCoversAnAccess(String code, @Nullable String touched) {
        String all = "dmstart(r20); dmlink(r20,r21); dmlink(r21,r22); " + code.replace("POLL", POLL);
        inEachTier(all, true, run -> {
            if (touched == null) {
                assertThat(run.go().word(TO)).isEqualTo(0x030201);
            } else {
                assertThatThrownBy(run::go).hasMessageContaining("touches the " + touched + " of a DMA transfer");
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "4, 0x05000000, compression",
        "4, 0x09000000, compression",
        "4, 0x02000000, size code 2",
        "16, 4, type 4 (gather)",
        "16, 8, type 8 (fill)",
        "28, 0x10000, a row offset"
    })
    void otherDescriptorsAreRefusedByName(int offset, int word, String name) {
        inEachTier("dmstart(r21)", false, run -> {
            assertThatThrownBy(run.put(SECOND + offset, word)::go)
                    .isInstanceOf(Fault.class)
                    .hasMessage("a DMA descriptor with " + name + " is not simulated");
            assertThat(run.word(TO + 8)).isZero();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r21 = add(r21,#4)                      | is not aligned
            r21 = add(r21,#-16); memb(r21+#7) = #1; memw(r21+#28) = #0 | is not aligned
            memw(r21+#0) = r21                     | never ends
            memw(r21+#12) = #-2                    | past the end
            """)
    void aBadChainIsAnErrorUntilAPause(String spoil, String why) {
        String code = spoil + "; dmstart(r21); dmstart(r20); r0 = dmwait; r1 = dmpause; r2 = dmpoll";
        inEachTier(code, false, run -> assertThat(
                        List.of(run.go().register(0), run.register(1), run.register(2), run.word(TO)))
                .containsExactly(2, 2, 0, 0));
        inEachTier(code, true, run -> assertThatThrownBy(run::go).hasMessageContaining(why));
    }
}
