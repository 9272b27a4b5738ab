package hvx.prove.check;

import static hvx.prove.check.ProofResult.Kind.PROVED;
import static hvx.prove.check.SolverAlone.assembly;
import static hvx.prove.check.SolverAlone.assertIs;
import static hvx.prove.check.SolverAlone.compiled;
import static hvx.prove.check.SolverAlone.lines;
import static hvx.prove.check.SolverAlone.prove;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.api.Candidate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalProofTest {
    private static final String VECTOR_SUM = """
            define void @f(ptr noalias %out, ptr noalias %a, i32 range(i32 1, 1000000) %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %sum = phi <32 x i32> [zeroinitializer, %entry], [%more, %loop]
              %at = getelementptr inbounds <32 x i32>, ptr %a, i32 %i
              %x = load <32 x i32>, ptr %at, align 1
              %more = add <32 x i32> %sum, %x
              %next = add nuw nsw i32 %i, 1
              %done = icmp eq i32 %next, %n
              br i1 %done, label %end, label %loop
            end:
              store <32 x i32> %more, ptr %out, align 1
              ret void
            }
            """;

    private static final String SCALARS = """
            define TOTAL @f(ptr %a, i32 range(i32 1, LIMIT) %n) "target-features"="+hvxv68,+hvx-length128b" {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %sum = phi TOTAL [3, %entry], [%more, %loop]
              %at = getelementptr inbounds TYPE, ptr %a, i32 %i
              %x = load TYPE, ptr %at
              STEP
              %next = add nuw nsw i32 %i, 1
              %done = icmp eq i32 %next, %n
              br i1 %done, label %end, label %loop
            end:
              ret TOTAL %more
            }
            """;

    /** Takes words in whole vectors and a masked one, and then combines the lanes. */
    private static final String BY_HAND = """
            f: r2 = #3
               v1 = vsplat(r2)
               START
               { r3 = lsr(r1,#5); r4 = and(r1,#31) }
               { loop0(1f,r3); p0 = cmp.eq(r3,#0); if (p0.new) jump:nt 2f }
            1: v0 = vmemu(r0++#1)
               { v1.w = OP(v1.w,v0.w) }:endloop0
            2: { p0 = cmp.eq(r4,#0); if (p0.new) jump:nt 3f }
               r4 = asl(r4,#2)
               r5 = add(r0,add(r4,#-1))
               MASK
               { v2 = vmem(r0+#0); q0 = vsetq(r4) }
               v3 = vmem(r5+#0)
               v0 = valign(v3,v2,r0)
               v0.w = OP(v1.w,v0.w)
               v1 = vmux(q0,v0,v1)
            3: COMBINE
               r2 = #0
               r0 = vextract(v1,r2)
               jumpr r31
            """;

    @Test
    void aSumOfVectorsIsProvedForEveryTripCountWhenItIsRealignedAndPipelined() {
        assertIs(PROVED, VECTOR_SUM, compiled(VECTOR_SUM));
    }

    /** The faults lie beyond the bound, so only the induction could wrongly pass them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  |                                                     |
            false | p0 = cmp.gt(r2,##900); if (p0) r2 = add(r2,#-1)     |
            false | r3 = #0 | r3 = add(r3,#1); p0 = cmp.eq(r3,#500); if (p0) v0 = v1
            false | r3 = r1 | r4 = sub(r1,r3); p0 = cmp.gtu(r4,##60000); if (p0) v0 = vmem(r3+#0)
            """)
    void aSumThatGoesWrongLateIsNotProved(boolean isRight, String before, String within) {
        Candidate code = assembly("""
                f: v1 = vxor(v1,v1)
                   %s
                   loop0(1f,r2)
                1: v0 = vmemu(r1++#1)
                   %s
                   { v1.w = vadd(v1.w,v0.w) }:endloop0
                   { vmemu(r0+#0) = v1; jumpr r31 }
                """.formatted(lines(before), lines(within)));

        assertThat(prove(VECTOR_SUM, code).kind() == PROVED).isEqualTo(isRight);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i32 | i8  | %wide = zext i8 %x to i32; %more = add i32 %sum, %wide
            i32 | i16 | %wide = sext i16 %x to i32; %square = mul i32 %wide, %wide; %more = add i32 %sum, %square
            i8  | i8  | %more = call i8 @llvm.umin.i8(i8 %sum, i8 %x)
            """)
    void ourOwnReductionsAreProvedForEveryTripCount(String total, String type, String step) {
        String input = scalars(total, type, step, 400);

        assertIs(PROVED, input, compiled(input));
    }

    /** A lane too few or too many matters only after more trips than the bound, and twice a lane only to a sum. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | vadd | 64 32 16 8 4    |
            true  | vmax | 64 32 16 8 4    |
            true  | vmax | 64 32 16 8 4 64 |
            false | vadd | 64 32 16 8 4 64 |
            false | vadd | 32 16 8 4       |
            false | vmax | 32 16 8 4       |
            false | vadd | 64 32 16 8 4    | p0 = cmp.eq(r4,#100); if (p0) r4 = add(r4,#-4)
            false | vmax | 64 32 16 8 4    | p0 = cmp.eq(r4,#100); if (p0) r4 = add(r4,#-4)
            false | vmax | 64 32 16 8 4    | p0 = cmp.eq(r4,#100); if (p0) r4 = add(r4,#4)
            false | vadd | 64 32 16 8 4    | p0 = cmp.eq(r4,#100); if (p0) r4 = add(r4,#-1)
            """)
    void eachElementMustBeTakenAsOftenAsTheInputTakesIt(boolean isRight, String op, String rotations, String mask) {
        boolean adds = op.equals("vadd");
        String step = adds ? "%more = add i32 %sum, %x" : "%more = call i32 @llvm.smax.i32(i32 %sum, i32 %x)";
        String combine = Stream.of(rotations.split(" "))
                .map(bytes -> "r2 = #" + bytes + "\nv0 = vror(v1,r2)\nv1.w = OP(v1.w,v0.w)")
                .collect(Collectors.joining("\n"));
        Candidate code = assembly(BY_HAND.replace("COMBINE", combine)
                .replace("START", adds ? "r2 = #4\nq0 = vsetq(r2)\nv0 = vxor(v0,v0)\nv1 = vmux(q0,v1,v0)" : "")
                .replace("MASK", lines(mask))
                .replace("OP", op));

        assertThat(prove(scalars("i32", "i32", step, 1_000_000), code, 1).kind() == PROVED)
                .isEqualTo(isRight);
    }

    private static String scalars(String total, String type, String step, int limit) {
        return SCALARS.replace("TOTAL", total)
                .replace("TYPE", type)
                .replace("STEP", lines(step))
                .replace("LIMIT", Integer.toString(limit));
    }
}
