package hvx.prove.check;

import static hvx.prove.check.ProofResult.Kind.PROVED;
import static hvx.prove.check.SolverAlone.assembly;
import static hvx.prove.check.SolverAlone.assertIs;
import static hvx.prove.check.SolverAlone.compiled;
import static hvx.prove.check.SolverAlone.lines;
import static hvx.prove.check.SolverAlone.prove;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.api.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowProofTest {
    /** Adds the byte at {@code %k} to each byte of an image. */
    private static final String IMAGE = """
            define void @f(ptr %s %%p, i32 range(i32 1, 999) %%w, i32 range(i32 1, 999) %%h, i32 %%s, ptr %%k)
                "target-features"="+hvxv68,+hvx-length128b" {
            entry:
              br label %%row
            row:
              %%y = phi i32 [0, %%entry], [%%below, %%done]
              %%start = mul i32 %%y, %%s
              %%first = getelementptr i8, ptr %%p, i32 %%start
              %%bias = load i8, ptr %%k
              br label %%loop
            loop:
              %%x = phi i32 [0, %%row], [%%next, %%loop]
              %%at = getelementptr inbounds i8, ptr %%first, i32 %%x
              %%old = load i8, ptr %%at
              %%new = add i8 %%old, %%bias
              store i8 %%new, ptr %%at
              %%next = add nuw nsw i32 %%x, 1
              %%ends = icmp eq i32 %%next, %%w
              br i1 %%ends, label %%done, label %%loop
            done:
              %%below = add nuw nsw i32 %%y, 1
              %%last = icmp eq i32 %%below, %%h
              br i1 %%last, label %%end, label %%row
            end:
              ret void
            }
            """;

    private static final String BY_HAND = """
            f: BEFORE
               loop1(1f,r2)
            1: ROW
               { loop0(2f,r1); r6 = r0 }
            2: r7 = memub(r6+#0)
               r7 = add(r7,r5)
               { memb(r6++#1) = r7 }:endloop0
               { r0 = add(r0,r3) }:endloop1
               jumpr r31
            """;

    @Test
    void ourOwnLoopsOverRowsAreProvedForEveryHeight() {
        String input = IMAGE.formatted("noalias");

        assertIs(PROVED, input, compiled(input));
    }

    /** Each fault needs more rows than the bound, or a second row to see what the first has done. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  |                                                 | r5 = memub(r4+#0)
            false | r5 = memub(r4+#0)                               |
            false | p0 = cmp.eq(r2,#77); if (p0) r2 = add(r2,#-1)   | r5 = memub(r4+#0)
            false | p0 = cmp.eq(r2,#77); if (p0) r2 = add(r2,#1)    | r5 = memub(r4+#0)
            false | r8 = #0 | r5 = memub(r4+#0); r8 = add(r8,#1); p0 = cmp.eq(r8,#77); if (p0) r5 = #0
            false | r8 = #0 | r5 = memub(r4+#0); r8 = add(r8,#1); p0 = cmp.eq(r8,#77); if (p0) r3 = #0
            false | r8 = #1 | r5 = memub(r4+#0); r8 = asl(r8,#1); p0 = cmp.eq(r8,#0); if (p0) r5 = #0
            false | r8 = #0; memw(r29+#-8) = r8 | r5 = memub(r4+#0); r8 = memw(r29+#-8); r8 = add(r8,#1); memw(r29+#-8) = r8; r8 = lsr(r8,#6); r5 = add(r5,r8)
            """)
    void oneRowStandsForAllOnlyIfEachStartsAlike(boolean isRight, String before, String row) {
        Candidate code = assembly(BY_HAND.replace("BEFORE", lines(before)).replace("ROW", lines(row)));

        assertThat(prove(IMAGE.formatted(""), code, 1).kind() == PROVED).isEqualTo(isRight);
    }
}
