package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Verification;
import org.junit.jupiter.api.Test;

/** The check that the other tests rely on can fail: it catches each typical fault of an aligner. */
class MutantsTest {
    private static final String TWO_COPIES = """
            define void @f(ptr %out, ptr %a) {
              %x = load <32 x i32>, ptr %a, align 1
              store <32 x i32> %x, ptr %out, align 1
              %a1 = getelementptr i8, ptr %a, i32 128
              %y = load <32 x i32>, ptr %a1, align 1
              %out1 = getelementptr i8, ptr %out, i32 128
              store <32 x i32> %y, ptr %out1, align 1
              ret void
            }
            """;

    private final Realigned right = realign(TWO_COPIES);

    @Test
    void theUnchangedOutputPasses() {
        right.assertSameResults(200);
    }

    @Test
    void aShiftOffByOneIsCaught() {
        String mutant =
                right.ir().replaceFirst("(?m)^(.*V6.valignb.*, i32) (%\\w+)\\)", "  %off = add i32 $2, 1\n$1 %off)");

        assertThat(difference(mutant)).contains("lane");
    }

    @Test
    void aMissingEdgePredicateIsCaught() {
        String mutant = right.ir().replaceFirst("(vL32b.pred.ai.128B\\(i1) %\\w+", "$1 true");

        assertThat(difference(mutant)).contains("block");
    }

    @Test
    void aLoadMovedPastAnAliasingStoreIsCaught() {
        // Told that the buffers are apart, the transform shares a block across the store.
        String mutant = realign(TWO_COPIES.replace("(ptr %out", "(ptr noalias %out"))
                .ir()
                .replace("noalias ", "");

        assertThat(difference(mutant)).contains("lane");
    }

    private String difference(String mutant) {
        Verification found = right.verify(mutant, 200);
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.DIFFERENT);
        return found.report();
    }

    private static Realigned realign(String ir) {
        return Realigned.of(new Source("copies.ll", ir), TargetOverride.NONE, true);
    }
}
