package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import hvx.testkit.Kernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How trials are found, what counts as equal, and when the check declines to decide. */
class VerdictTest {
    private static final String LOOP = """
            NAME:
              %NAME.i = phi i32 [ 0, %choose ], [ %NAME.next, %NAME ]
              %NAME.p = getelementptr i8, ptr %p, i32 %NAME.i
              store VALUE, ptr %NAME.p, align 1
              %NAME.next = add i32 %NAME.i, 128
              %NAME.more = icmp slt i32 %NAME.next, %n
              br i1 %NAME.more, label %NAME, label %done
            """;
    private static final Pair FLOATS = Pair.twice("""
            define void @f(ptr %out, ptr %in) {
              %v = load <32 x float>, ptr %in, align 1
              %w = fmul <32 x float> %v, splat (float 1.5)
              %bits = bitcast <32 x float> %w to $V
              store $V %bits, ptr %out, align 1
              ret void
            }
            """);

    @ParameterizedTest
    @MethodSource("hvx.testkit.Kernels#align")
    void everyVectorLoopOfASampleKernelIsReached(Kernel kernel) {
        Source source = new Source(kernel.name(), kernel.ir());

        assertThat(Verifier.standard()
                        .withTrials(60)
                        .withStepLimit(400_000)
                        .verify(source, Candidate.ir(source))
                        .report())
                .startsWith("@kernel: same")
                .doesNotContain("but not");
    }

    @Test
    void countsPointersAndStridesAreFoundInMemory() {
        Pair rows = Pair.twice("""
                define void @f(ptr %params) {
                entry:
                  %bytes = load i32, ptr %params
                  %field = getelementptr i8, ptr %params, i32 4
                  %table = load ptr, ptr %field
                  %start = load ptr, ptr %table
                  br label %loop
                loop:
                  %left = phi i32 [ %bytes, %entry ], [ %less, %loop ]
                  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
                  store $V splat (i32 1), ptr %p, align 128
                  %next = getelementptr i8, ptr %p, i32 128
                  %less = add i32 %left, -28
                  %end = icmp eq i32 %less, 0
                  br i1 %end, label %done, label %loop
                done:
                  ret void
                }
                """);

        rows.is(SAME, "reached 1 of the candidate's 1 vector loops");
        rows.with("%p, i32 128", "%p, i32 0").is(DIFFERENT, "in memory: \\[%params\\+0] = \\d+, \\[%params\\+4] = 0x");
    }

    @Test
    void aFastCopyBehindALargeThresholdIsReached() {
        versioned("sgt i32 %n, 70000", "<128 x i8> zeroinitializer").is(SAME, "reached 2 of");
        versioned("sgt i32 %n, 70000", "<128 x i8> splat (i8 1)").is(DIFFERENT, "%n = 7\\d{4}");
    }

    @Test
    void aCopyBehindOneValueIsReached() {
        versioned("eq i32 %n, -123456789", "<128 x i8> splat (i8 1)").is(DIFFERENT, "%n = -123456789");
    }

    @Test
    void reachingOnlyTheLoopThatWasKeptIsNoPass() {
        versioned("ne i32 %n, %n", "<128 x i8> splat (i8 1)")
                .is(UNDECIDED, "no trial reached the candidate's vector loop at out.ll:\\d+");
        versioned("sgt i32 %n, 1000", "<128 x i8> splat (i8 1)")
                .checkedBy(verifier -> verifier.withArgument("n", 0, 1000))
                .is(UNDECIDED, "no trial reached");
    }

    @Test
    void aKeptLoopNeedNotBeReached() {
        versioned("eq i32 %n, %n", "<128 x i8> zeroinitializer").is(SAME, "reached 1 of .* but not the loop");
    }

    @Test
    void argumentsArePinnedByNameOrPosition() {
        Pair wrong =
                Pair.twice("define i32 @f(ptr %p, i32 %n) {\nret i32 %n\n}\n").with("ret i32 %n", "ret i32 -5");

        wrong.checkedBy(verifier -> verifier.withArgument("1", -5)).is(SAME);
        wrong.checkedBy(verifier -> verifier.withArgument("n", 9).withArgument("p", 77))
                .is(DIFFERENT, "%p = 0x\\w{5}04d, %n = 9");
    }

    @Test
    void floatsAreExact() {
        FLOATS.with("float 1.5", "float 0x3FF8000100000000").is(DIFFERENT, "memory differs");
        Pair.twice("define float @f(float %x) {\n%r = fmul float %x, 1.5\nret float %r\n}\n")
                .with("float %x, 1.5", "float %x, 0x3FF8000100000000")
                .is(DIFFERENT, "the result differs");
        Pair.of(FLOATS.input().replace("%w to", "%v to"), FLOATS.input().replace("1.5", "0x3FF0000100000000"))
                .is(DIFFERENT);
    }

    @Test
    void poisonMayBecomeAValueButNotTheReverse() {
        String plain = "define <2 x i8> @f(i8 %x) {\nret <2 x i8> <i8 1, i8 2>\n}\n";

        Pair.of(plain.replace("i8 2>", "i8 poison>"), plain).is(SAME);
        Pair.twice(plain).with("i8 2>", "i8 poison>").is(DIFFERENT, "lane 1: the input has 0x02, the candidate poison");
    }

    @Test
    void aFrozenValueIsNotToBeReliedOn() {
        String frozen = "define i8 @f() {\n%r = freeze i8 poison\nret i8 %r\n}\n";
        String zero = "define i8 @f() {\nret i8 0\n}\n";

        Pair.of(zero, frozen).is(DIFFERENT);
        Pair.of(frozen, zero.replace("i8 0", "i8 7")).is(UNDECIDED, "depends on the value of frozen poison");
    }

    @Test
    void whatCannotBeRunIsNamedWithItsPlace() {
        String known = "define i64 @f() {\n%r = add i64 1, 2\nret i64 %r\n}\ndeclare i64 @llvm.get.fpenv.i64()\n";
        String unknown = known.replace("add i64 1, 2", "call i64 @llvm.get.fpenv.i64()");

        Pair.of(unknown, known).is(UNDECIDED, "in.ll:2:1: cannot run llvm.get.fpenv");
        Pair.of(known, unknown).is(UNDECIDED, "out.ll:2:1: cannot run llvm.get.fpenv");
    }

    @Test
    void theStepLimitIsNoPass() {
        String endless = "define i8 @f() {\nbr label %loop\nloop:\nbr label %loop\n}\n";
        String ending = "define i8 @f() {\nret i8 0\n}\n";

        Pair.of(endless, ending).is(UNDECIDED, "in.ll:4:1: still running after 400000 steps");
        Pair.of(ending, endless).is(UNDECIDED, "out.ll:4:1: still running after 400000 steps");
    }

    @Test
    void comparingNothingIsNoPass() {
        Pair.twice("define void @f(ptr %p) {\nstore i8 undef, ptr %p\nret void\n}\n")
                .is(UNDECIDED, "nothing was compared");
        Pair.twice("define i8 @f() {\nunreachable\n}\n").is(UNDECIDED, "in.ll:2:1: 'unreachable' is reached");
        Pair.twice("").is(UNDECIDED, "defines no function");
    }

    @Test
    void eachFunctionHasAVerdict() {
        String helper = "define internal i8 @helper() {\nret i8 1\n}\n";
        String caller = "define i8 @f() {\n%r = call i8 @helper()\nret i8 %r\n}\n";
        String other = "define i8 @g() {\nret i8 2\n}\n";
        Pair all = Pair.twice(helper + caller + other);

        all.with("ret i8 2", "ret i8 3").is(DIFFERENT, "@helper: same.*\n@f: same.*\n@g: DIFFERENT");
        all.with("ret i8 2", "ret i8 3")
                .checkedBy(verifier -> verifier.withFunction("f"))
                .is(SAME);
        all.with(helper, "").with("call i8 @helper()", "add i8 0, 1").is(SAME, "^@f: same");
        all.with(other, "").is(UNDECIDED, "the candidate does not define it");
    }

    @Test
    void theSameSeedGivesTheSameReport() {
        Pair wrong = FLOATS.with("float 1.5", "float 1.75");

        assertThat(wrong.verify())
                .isEqualTo(wrong.verify())
                .isNotEqualTo(wrong.checkedBy(verifier -> verifier.withSeed(2)).verify());
    }

    @Test
    void namesAndTypesThatDoNotMatchAreBadInput() {
        assertThatThrownBy(FLOATS.checkedBy(verifier -> verifier.withFunction("g"))::verify)
                .isInstanceOf(InputException.class)
                .hasMessage("in.ll: error: no function @g is defined; there are: @f");
        assertThatThrownBy(FLOATS.checkedBy(verifier -> verifier.withArgument("n", 1))::verify)
                .hasMessageEndingWith("argument 'n'; there are: %out, %in");
        assertThatThrownBy(FLOATS.with("@f", "@g")::verify).hasMessageStartingWith("out.ll: error: defines none");
        assertThatThrownBy(FLOATS.with("ptr %in)", "ptr %in, i8 %x)")::verify).hasMessageContaining("has the type");
    }

    /** A loop that fills with zeroes, and a candidate that runs a copy of its own when the condition holds. */
    private static Pair versioned(String condition, String fastValue) {
        String start = "define void @f(ptr %p, i32 %n) {\nchoose:\n";
        String kept = LOOP.replace("NAME", "kept").replace("VALUE", "$V zeroinitializer") + "done:\nret void\n}\n";
        return Pair.of(
                start + "br label %kept\n" + kept,
                start + "%c = icmp " + condition + "\nbr i1 %c, label %fast, label %kept\n"
                        + LOOP.replace("NAME", "fast").replace("VALUE", fastValue) + kept);
    }
}
