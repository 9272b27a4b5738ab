package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DmaAndVtcmTest {
    private static final String WAIT = "%state = call i32 @llvm.hexagon.Y6.dmwait()";
    private static final String COPY = """
            define i8 @f(ptr noalias %to, ptr noalias %from) "target-cpu"="hexagonv73" {
              %d = alloca [4 x i32], align 16
              store <2 x i32> <i32 0, i32 20>, ptr %d
              %source = getelementptr i8, ptr %d, i32 8
              store ptr %from, ptr %source
              %target = getelementptr i8, ptr %d, i32 12
              store ptr %to, ptr %target
              call void asm sideeffect "release($0):at\\0A dmstart($0)", "r,~{memory}"(ptr %d)
              %state = call i32 @llvm.hexagon.Y6.dmwait()
              %first = load i8, ptr %to
              ret i8 %first
            }
            declare i32 @llvm.hexagon.Y6.dmwait()
            """;
    private static final String PACKETS = """
            .globl f; .type f,@function
            f: r2 = add(r29,#-16); r2 = and(r2,#-16)
            memw(r2+#0) = #0; memw(r2+#4) = #20; memw(r2+#8) = r1; memw(r2+#12) = r0
            dmstart(r2); r3 = dmwait; r0 = memub(r0+#0); jumpr r31
            """;
    private static final String SCATTER = """
            define void @f(ptr noalias %table, ptr noalias %other) "target-cpu"="hexagonv73" {
              %base = ptrtoint ptr %table to i32
              call void @llvm.hexagon.V6.vscattermw.128B(i32 %base, i32 127, $V zeroinitializer, $V zeroinitializer)
              ret void
            }
            declare void @llvm.hexagon.V6.vscattermw.128B(i32, i32, $V, $V)
            """;

    private static Pair briefly(Pair pair) {
        return pair.checkedBy(verifier -> verifier.withTrials(5));
    }

    @Test
    void aCandidateMustMoveTheSameBytesAndWait() {
        Pair pair = briefly(Pair.assembly(COPY, PACKETS));
        pair.is(SAME);
        pair.with("#20", "#19").is(DIFFERENT, "memory differs");
        pair.with("r3 = dmwait; r0 = memub(r0+#0)", "r0 = memub(r0+#0); r3 = dmwait")
                .is(DIFFERENT, "before the wait");
        briefly(Pair.twice(COPY)).with(WAIT, "").is(DIFFERENT, "before the wait");
    }

    @Test
    void anInputThatDoesNotWaitIsUndefined() {
        briefly(Pair.twice(COPY.replace(WAIT, ""))).is(UNDECIDED, "before the wait");
    }

    @Test
    void aScatterMustStayInDeclaredVtcm() {
        Pair pair = briefly(Pair.twice(SCATTER));
        pair.checkedBy(verifier -> verifier.withVtcm("table")).is(SAME);
        pair.checkedBy(verifier -> verifier.withVtcm("1")).is(UNDECIDED, "outside VTCM");
        pair.with("i32 127", "i32 -1").is(DIFFERENT, "negative length");
        assertThatThrownBy(pair.checkedBy(verifier -> verifier.withVtcm("x"))::verify)
                .hasMessageContaining("'x' cannot lie in VTCM");
    }

    @Test
    void aCounterMayReadAnything() {
        String timed = """
                define i32 @f(ptr %p) {
                  %now = call i64 asm sideeffect "$0 = c15:14 // not sp", "=r"()
                  store i64 %now, ptr %p
                  %next = call i32 asm "$0 = memw($1+#8)", "=r,*m"(ptr elementtype([3 x i32]) %p)
                  ret i32 %next
                }
                """;
        String code = ".globl f; .type f,@function; f: r3:2 = upcycle; memd(r0+#0) = r3:2; r0 = memw(r0+#8); jumpr r31";
        briefly(Pair.assembly(timed, code)).is(SAME);
        briefly(Pair.assembly(timed, code)).with("#8", "#12").is(DIFFERENT);
    }
}
