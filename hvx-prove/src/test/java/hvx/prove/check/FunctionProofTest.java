package hvx.prove.check;

import static hvx.prove.check.ProofResult.Kind.BOUNDED;
import static hvx.prove.check.ProofResult.Kind.DIFFERENT;
import static hvx.prove.check.ProofResult.Kind.PROVED;
import static hvx.prove.check.ProofResult.Kind.UNKNOWN;
import static hvx.prove.check.SolverAlone.assembly;
import static hvx.prove.check.SolverAlone.assertIs;
import static hvx.prove.check.SolverAlone.compiled;
import static hvx.prove.check.SolverAlone.ir;
import static hvx.prove.check.SolverAlone.lines;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.api.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionProofTest {
    private static final String LOOP = """
            define i32 @f(ptr %s %%out, ptr %%a, i32 %%n) "target-features"="+hvxv68,+hvx-length128b" {
            entry:
              %%any = icmp sgt i32 %%n, 0
              br i1 %%any, label %%loop, label %%end
            loop:
              %%i = phi i32 [0, %%entry], [%%next, %%loop]
              %%from = getelementptr inbounds TYPE, ptr %%a, i32 %%i
              %%to = getelementptr inbounds TYPE, ptr %%out, i32 %%i
              %%x = load TYPE, ptr %%from, align 1
              %%y = add TYPE %%x, %%x
              store TYPE %%y, ptr %%to, align 1
              %%next = add nuw nsw i32 %%i, 1
              %%done = icmp eq i32 %%next, %%n
              br i1 %%done, label %%end, label %%loop
            end:
              ret i32 0
            }
            """;

    /** What {@link #LOOP} does to vectors, with a gap for a fault. */
    private static final String BY_HAND = """
            f: { p0 = cmp.gt(r2,#0); if (!p0.new) jump:nt 2f }
               BEFORE
               loop0(1f,r2)
            1: v0 = vmemu(r1++#1)
               v0.b = vadd(v0.b,v0.b)
               WITHIN
               { vmemu(r0++#1) = v0 }:endloop0
            2: AFTER
               { r0 = #0; jumpr r31 }
            """;

    private static final String SUM = """
            define i32 @f(ptr %a, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %sum = phi i32 [0, %entry], [%more, %loop]
              %at = getelementptr inbounds i32, ptr %a, i32 %i
              %x = load i32, ptr %at
              %more = add i32 %sum, %x
              store i32 %more, ptr %at
              %next = add nuw nsw i32 %i, 1
              %done = icmp uge i32 %next, %n
              br i1 %done, label %end, label %loop
            end:
              ret i32 %more
            }
            """;

    @ParameterizedTest
    @CsvSource({"noalias, i8", "'', <128 x i8>"})
    void ourOwnStreamsAreProvedForEveryTripCount(String attribute, String type) {
        String input = loop(attribute, type);

        assertIs(PROVED, input, compiled(input));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PROVED    |                                                         |      |
            DIFFERENT | p0 = cmp.eq(r2,##777); if (p0) r2 = add(r2,#-1)         |      |
            DIFFERENT | r3 = and(r1,#127); p0 = cmp.eq(r3,#77); if (p0) v1 = vmem(r1+#-1) | |
            DIFFERENT | r3 = #0 | r3 = add(r3,#1); p0 = cmp.eq(r3,#500); if (p0) v0 = v1  |
            DIFFERENT |                                                         |      | r16 = #0
            DIFFERENT | r3 = memub(r0+#-1); memb(r0+#-1) = r3                   |      |
            """)
    void aFaultAtOneSizeAlignmentOrIterationIsFound(ProofResult.Kind kind, String before, String within, String after) {
        assertIs(kind, loop("noalias", "<128 x i8>"), byHand(before, within, after));
    }

    @Test
    void aRegisterThatIsWrittenUnderAConditionKeepsItsFirstValueOnlyIfThatNeverChanges() {
        String input = loop("noalias", "<128 x i8>");
        String before = "v1 = vxor(v1,v1); r3 = r0";
        String within = "p0 = cmp.eq(r3,%s); if (p0) v1 = v0; v2 = vor(v0,v1); if (!p0) v0 = v2";

        assertIs(PROVED, input, byHand(before, within.formatted("r2"), ""));
        assertIs(DIFFERENT, input, byHand(before, within.formatted("r0"), ""));
    }

    @Test
    void aLoadThatRunsAheadOfAStoreIsWrongOnlyIfTheBuffersMayOverlap() {
        Candidate ahead = assembly("""
                f: { p0 = cmp.gt(r2,#0); if (!p0.new) jump:nt 3f }
                   { v0 = vmemu(r1++#1); r2 = add(r2,#-1) }
                   { loop0(1f,r2); p0 = cmp.eq(r2,#0); if (p0.new) jump:nt 2f }
                1: v1.b = vadd(v0.b,v0.b)
                   v0 = vmemu(r1++#1)
                   { vmemu(r0++#1) = v1 }:endloop0
                2: v1.b = vadd(v0.b,v0.b)
                   vmemu(r0+#0) = v1
                3: { r0 = #0; jumpr r31 }
                """);

        assertIs(PROVED, loop("noalias", "<128 x i8>"), ahead);
        assertIs(DIFFERENT, loop("", "<128 x i8>"), ahead);
    }

    @Test
    void armsThatMeetAgainAreOneWayRoundTheLoop() {
        String input = loop("noalias", "i8")
                .replace("[%next, %loop]", "[%next, %join]")
                .replace("%y = add i8 %x, %x", """
                        %small = icmp ult i8 %x, 40
                        br i1 %small, label %arm, label %join
                        arm:
                        %twice = add nuw i8 %x, %x
                        br label %join
                        join:
                        %y = phi i8 [%twice, %arm], [%x, %loop]""");
        String chosen =
                "%small = icmp ult i8 %x, LIMIT\n%twice = shl i8 %x, 1\n%y = select i1 %small, i8 %twice, i8 %x";
        String other = loop("noalias", "i8").replace("%y = add i8 %x, %x", chosen);

        assertIs(PROVED, input, compiled(input));
        assertIs(PROVED, other.replace("LIMIT", "40"), ir(input));
        assertIs(DIFFERENT, input, ir(other.replace("LIMIT", "41")));
    }

    @Test
    void whatOneArmRequiresHoldsOnThatArmAlone() {
        String guarded = """
                define i32 @f(ptr %a) {
                entry:
                  %x = load i32, ptr %a
                  %any = icmp ne i32 %x, 0
                  br i1 %any, label %arm, label %join
                arm:
                  %share = udiv i32 1000, %x
                  br label %join
                join:
                  %y = phi i32 [%share, %arm], [7, %entry]
                  ret i32 %y
                }
                """;

        assertIs(PROVED, guarded, ir(guarded));
        assertIs(DIFFERENT, guarded, ir(guarded.replace("[7,", "[8,")));
    }

    @Test
    void aProductOfWordsIsProvedOfProductsOfHalves() {
        String input = """
                define <32 x i32> @f(<32 x i32> %a, <32 x i32> %b) "target-features"="+hvxv68,+hvx-length128b" {
                  %product = mul <32 x i32> %a, %b
                  ret <32 x i32> %product
                }
                """;
        String code = "f: v2.w = vmpyieo(v0.h,v1.h)\nv2.w += vmpyie(v0.w,v1.%s)\n{ v0 = v2; jumpr r31 }";

        assertIs(PROVED, input, assembly(code.formatted("uh")));
        assertIs(DIFFERENT, input, assembly(code.formatted("h")));
    }

    @Test
    void everyThirdByteIsProvedOfPermutesByTables() {
        String input = loop("noalias", "i8")
                .replace("%from = getelementptr inbounds i8,", "%from = getelementptr inbounds [3 x i8],")
                .replace("%y = add i8 %x, %x", """
                        %blue = getelementptr inbounds i8, ptr %from, i32 2
                        %z = load i8, ptr %blue
                        %y = sub i8 %x, %z""");

        assertIs(PROVED, input, compiled(input));
    }

    @Test
    void aSumOfScalarsIsProvedOfOneMaskedVector() {
        String input = SUM.replace("store i32 %more, ptr %at", "").replace("i32 %n)", "i32 range(i32 12, 16) %n)");

        assertIs(PROVED, input, compiled(input));
    }

    @Test
    void aRunningSumMayBeStoredOverItsTerms() {
        assertIs(PROVED, SUM, ir(SUM.replace("%sum, %x", "%x, %sum")));
    }

    @Test
    void addressesMayComeOfData() {
        String histogram = """
                define void @f(ptr noalias %bins, ptr noalias %a, i32 range(i32 1, 3) %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [0, %entry], [%next, %loop]
                  %from = getelementptr inbounds i8, ptr %a, i32 %i
                  %x = load i8, ptr %from
                  %at = getelementptr inbounds i16, ptr %bins, i8 %x
                  %old = load i16, ptr %at
                  %new = add i16 %old, 1
                  store i16 %new, ptr %at
                  %next = add nuw nsw i32 %i, 1
                  %done = icmp eq i32 %next, %n
                  br i1 %done, label %end, label %loop
                end:
                  ret void
                }
                """;

        assertIs(PROVED, histogram, ir(histogram));
        assertIs(DIFFERENT, histogram, ir(histogram.replace("%old, 1", "%old, 257")));
    }

    @Test
    void loadsAtAStrideThatIsNotConstantAreBounded() {
        String input = loop("noalias", "i8")
                .replace(
                        "%from = getelementptr inbounds i8, ptr %a, i32 %i",
                        "%row = mul i32 %i, %n\n%from = getelementptr inbounds i8, ptr %a, i32 %row");

        assertIs(BOUNDED, input, ir(input.replace("%i, %n\n", "%n, %i\n")));
    }

    @Test
    void aLoopWithoutAClosedFormIsBounded() {
        String input = SUM.replace("add i32 %sum", "xor i32 %sum");

        ProofResult result = assertIs(BOUNDED, input, ir(input.replace("%sum, %x", "%x, %sum")));

        assertThat(result.notes()).anyMatch(note -> note.startsWith("no closed form was found for the loop at f.ll:"));
    }

    @Test
    void theBoundHidesNoDifferenceAtTheStartOfALongRun() {
        String wrong = SUM.replace(
                        "br label %loop", "%long = icmp eq i32 %n, 900\n%start = zext i1 %long to i32\nbr label %loop")
                .replace("%sum = phi i32 [0,", "%sum = phi i32 [%start,");

        assertIs(DIFFERENT, SUM, ir(wrong));
    }

    @Test
    void aCandidateMayRefinePoisonButNotMakeAny() {
        String plain = "define i1 @f(i32 %n) {\n%m = add i32 %n, 1\n%r = icmp sgt i32 %m, %n\nret i1 %r\n}";
        String flagged = plain.replace("add", "add nsw");
        Candidate alwaysTrue = ir("define i1 @f(i32 %n) {\nret i1 true\n}");

        assertIs(PROVED, flagged, alwaysTrue);
        assertIs(DIFFERENT, plain, alwaysTrue);
        assertIs(DIFFERENT, plain, ir(flagged));
    }

    @Test
    void onlyTheSameFloatOperationsAreProved() {
        String twice = "define float @f(float %x, float %y) {\n%r = fadd float %x, %y\nret float %r\n}";

        assertIs(PROVED, twice, assembly("f: { r0 = sfadd(r1,r0); jumpr r31 }"));
        assertIs(UNKNOWN, twice, assembly("f: r1 = togglebit(r1,#31)\n{ r0 = sfsub(r0,r1); jumpr r31 }"));
    }

    private static String loop(String attribute, String type) {
        return LOOP.formatted(attribute).replace("TYPE", type);
    }

    private static Candidate byHand(String before, String within, String after) {
        return assembly(BY_HAND.replace("BEFORE", lines(before))
                .replace("WITHIN", lines(within))
                .replace("AFTER", lines(after)));
    }
}
