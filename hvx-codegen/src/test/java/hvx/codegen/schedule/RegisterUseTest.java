package hvx.codegen.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops that need their registers and pointers spent with care. */
class RegisterUseTest {
    private static final int ROWS = 10;

    @Test
    void operandsThatTheSourceMakesFirstCauseNoSpills() {
        assertThat(compile(products(24))).doesNotContain("r29");
    }

    @Test
    void sumsThatStartFromOneZeroAreNotCopiedAfterTheirLoop() {
        String code = compile(products(3));
        assertThat(code.substring(code.lastIndexOf(":endloop0"))).doesNotContainPattern("v\\d+ = v\\d+\\s");
    }

    @Test
    void anAddressThatIsChosenFromGetsNoSecondPointer() {
        String code = compile("""
                define i32 @f(ptr %p, i32 %stride, i32 %n) {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %row = phi ptr [ %p, %entry ], [ %third, %loop ]
                  %sum = phi i8 [ 0, %entry ], [ %more, %loop ]
                  %second = getelementptr i8, ptr %row, i32 %stride
                  %third = getelementptr i8, ptr %second, i32 %stride
                  %x = load i8, ptr %second
                  %odd = trunc i8 %x to i1
                  %chosen = select i1 %odd, ptr %second, ptr %row
                  %y = load i8, ptr %chosen
                  %more = add i8 %sum, %y
                  %next = add nuw i32 %i, 1
                  %done = icmp eq i32 %next, %n
                  br i1 %done, label %exit, label %loop
                exit:
                  %result = zext i8 %more to i32
                  ret i32 %result
                }
                """);
        // A pointer of its own would advance by twice the stride.
        assertThat(code).doesNotContain("asl(");
    }

    /** Each sum takes a product of every row, and the rows are all loaded before the first. */
    private static String products(int sums) {
        return """
                define void @f(ptr noalias %%out, ptr noalias %%in, i32 %%n) {
                entry:
                  br label %%loop
                loop:
                  %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
                  %%from = phi ptr [ %%in, %%entry ], [ %%from.next, %%loop ]
                %s%s%s
                  %%from.next = getelementptr <32 x i32>, ptr %%from, i32 1
                  %%next = add nuw i32 %%i, 1
                  %%done = icmp eq i32 %%next, %%n
                  br i1 %%done, label %%exit, label %%loop
                exit:
                %s
                  ret void
                }
                declare <32 x i32> @llvm.hexagon.V6.vrmpybv.acc.128B(<32 x i32>, <32 x i32>, <32 x i32>)
                """.formatted(
                lines(sums, sum -> "%%s%1$d.0 = phi <32 x i32> [ zeroinitializer, %%entry ], [ %%s%1$d.%2$d, %%loop ]"
                        .formatted(sum, ROWS)),
                lines(
                        ROWS,
                        row ->
                                "%%at%1$d = getelementptr <32 x i32>, ptr %%from, i32 %2$d\n%%x%1$d = load <32 x i32>, ptr %%at%1$d, align 128"
                                        .formatted(row, row - ROWS / 2)),
                lines(ROWS * sums, index -> product(index % sums, index / sums)),
                lines(
                        sums,
                        sum ->
                                "%%to%1$d = getelementptr <32 x i32>, ptr %%out, i32 %1$d\nstore <32 x i32> %%s%1$d.%2$d, ptr %%to%1$d, align 128"
                                        .formatted(sum, ROWS)));
    }

    private static String product(int sum, int row) {
        return "%%s%1$d.%3$d = call <32 x i32> @llvm.hexagon.V6.vrmpybv.acc.128B(<32 x i32> %%s%1$d.%2$d, <32 x i32> %%x%2$d, <32 x i32> %%x%2$d)"
                .formatted(sum, row, row + 1);
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String compile(String text) {
        Source source = new Source("loop.ll", text);
        String code = Compiler.standard().withPasses(List.of()).toAssembly(source);
        Verification found = Verifier.standard()
                .withTrials(12)
                .withArgument("n", 1, 4)
                .verify(source, Candidate.assembly(new Source("loop.s", code)));
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
        return code.replaceAll("//.*", "");
    }
}
