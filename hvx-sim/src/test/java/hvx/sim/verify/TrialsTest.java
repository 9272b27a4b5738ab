package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What trials reach, and what they leave alone. */
class TrialsTest {
    private static final String GETTER = """
            @g = LINKAGE global i32 3
            define i32 @f() {
              %v = load i32, ptr @g
              %r = and i32 %v, -1
              ret i32 %r
            }
            """;

    @Test
    void aVariableThatOthersCanNameHoldsAnything() {
        getter("", "").with("%v, -1", "%v, 3").is(DIFFERENT, "the result differs");
        getter("", "").with("global i32 3", "global i32 4").is(DIFFERENT, "the input has 0x00000003");
    }

    @Test
    void aStaticVariableHoldsOnlyWhatTheModuleStores() {
        getter("internal", "").with("%v, -1", "%v, 3").is(SAME);
        getter("internal", "store i32 9, ptr @g").with("%v, -1", "%v, 11").is(SAME);
        getter("internal", "store i32 9, ptr @g").with("%v, -1", "%v, 3").is(DIFFERENT, "the input has 0x00000009");
        Pair masked = getter("internal", "%low = and i32 %x, 15\nstore i32 %low, ptr @g");
        masked.with("%v, -1", "%v, 15").is(SAME);
        masked.with("%v, -1", "%v, 7").is(DIFFERENT);
        getter("internal", "store i32 %x, ptr @g").with("%v, -1", "%v, 65535").is(DIFFERENT);
    }

    @Test
    void machineCodeSeesTheSameVariables() {
        Pair load = Pair.assembly(GETTER.replace("LINKAGE", ""), "f: r0 = memw(##g)\njumpr r31\n.data\ng: .word 3\n");

        load.is(SAME);
        load.with("jumpr", "r0 = and(r0,#3)\njumpr").is(DIFFERENT);
    }

    @Test
    void aStaticVariableThatWasShrunkIsNotTheInputs() {
        Pair.assembly(GETTER.replace("LINKAGE", "internal"), "f: r0 = #3\njumpr r31\n.data\ng: .byte 0\n.size g, 1\n")
                .is(UNDECIDED, "the candidate has no symbol");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 38, 93, 127})
    void everyMisalignmentIsTried(int offset) {
        needle("ptr %p", "%x = ptrtoint ptr %p to i32", 127, offset).is(DIFFERENT);
    }

    @ParameterizedTest
    @ValueSource(ints = {-259, -77, 141, 260})
    void everyNearOverlapIsTried(int distance) {
        String difference = """
                store i8 0, ptr %q
                %a = ptrtoint ptr %p to i32
                %b = ptrtoint ptr %q to i32
                %x = sub i32 %b, %a""";

        needle("ptr %p, ptr %q", difference, -1, distance).is(DIFFERENT);
    }

    @Test
    void aimedTrialsKeepToTheCallersBounds() {
        Pair wrong = Pair.twice("define i1 @f(i32 %n) {\n%r = icmp sgt i32 %n, 777\nret i1 %r\n}\n")
                .with("sgt", "sge");

        wrong.checkedBy(verifier -> verifier.withArgument("n", 0, 9000)).is(DIFFERENT, "%n = 777");
        wrong.checkedBy(verifier -> verifier.withArgument("n", 0, 776)).is(SAME);
    }

    @Test
    void aFunctionOfItsArgumentsAloneReturnsCornersToo() {
        Pair.twice("""
                        declare i32 @pure(i32) memory(none)
                        define i32 @f(i32 %x) {
                          %v = call i32 @pure(i32 %x)
                          %r = call i32 @llvm.ssub.sat.i32(i32 0, i32 %v)
                          ret i32 %r
                        }
                        """)
                .with("call i32 @llvm.ssub.sat.i32(i32 0, i32 %v)", "sub i32 0, %v")
                .checkedBy(verifier -> verifier.withTrials(Verifier.DEFAULT_TRIALS))
                .is(DIFFERENT);
    }

    @Test
    void workThatNoTrialReachesIsNamed() {
        Pair.twice("""
                        define i8 @f(ptr %p, i32 %n) {
                          %never = icmp ne i32 %n, %n
                          br i1 %never, label %work, label %done
                        work:
                          store i8 1, ptr %p
                          br label %done
                        done:
                          ret i8 0
                        }
                        """).is(SAME, "no trial reached the input's work at in.ll:5");
    }

    @Test
    void anEndlessLoopOfCallsIsCutShort() {
        Pair.twice("""
                        declare void @poll()
                        define void @f() {
                          br label %loop
                        loop:
                          call void @poll()
                          br label %loop
                        }
                        """).is(UNDECIDED, "still running after \\d+ calls of unknown functions");
    }

    @Test
    void theNumberOfCoresChangesNothing() {
        Pair wrong = needle("ptr %p", "%x = ptrtoint ptr %p to i32", 127, 93);

        assertThat(onCores(1, wrong)).isEqualTo(onCores(5, wrong));
    }

    private static Verification onCores(int count, Pair pair) {
        ForkJoinPool pool = new ForkJoinPool(count);
        try {
            return pool.submit(pair::verify).join();
        } finally {
            pool.shutdown();
        }
    }

    private static Pair getter(String linkage, String setter) {
        return Pair.twice(GETTER.replace("LINKAGE", linkage) + "define void @set(i32 %x) {\n" + setter
                        + "\nret void\n}\n")
                .checkedBy(verifier -> verifier.withFunction("f"));
    }

    /** The candidate is wrong where the masked {@code %x} is this value, and finds that out with no comparison. */
    private static Pair needle(String parameters, String computation, int mask, int value) {
        return Pair.twice("""
                        define i32 @f(%s) {
                          %s
                          %%masked = and i32 %%x, %d
                          %%off = sub i32 %%masked, %d
                          %%negated = sub i32 0, %%off
                          %%signs = or i32 %%off, %%negated
                          %%isOff = lshr i32 %%signs, 31
                          ret i32 1
                        }
                        """.formatted(parameters, computation, mask, value))
                .with("ret i32 1", "ret i32 %isOff")
                .checkedBy(verifier -> verifier.withTrials(Verifier.DEFAULT_TRIALS));
    }
}
