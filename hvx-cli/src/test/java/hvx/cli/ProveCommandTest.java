package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProveCommandTest {
    private static final String NEXT = "define i32 @next(i32 %n) {\n%r = add i32 %n, 1\nret i32 %r\n}\n";

    /** No constant in it names the one value that goes wrong, so trials miss it. */
    private static final String NEEDLE = """
            define i32 @next(i32 %n) {
              %high = lshr i32 %n, 9
              %mixed = xor i32 %high, %n
              %low = shl i32 %mixed, 13
              %hash = xor i32 %low, %mixed
              %hit = icmp eq i32 %hash, 1234567891
              %step = select i1 %hit, i32 2, i32 1
              %r = add i32 %n, %step
              ret i32 %r
            }
            """;

    private static final String LENGTH = """
            define ptr @end(ptr %text) "target-features"="+hvxv68,+hvx-length128b" {
            entry:
              br label %loop
            loop:
              %at = phi ptr [%text, %entry], [%next, %loop]
              %letter = load i8, ptr %at
              %next = getelementptr i8, ptr %at, i32 1
              %done = icmp eq i8 %letter, 0
              br i1 %done, label %end, label %loop
            end:
              ret ptr %at
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aProofComesWithItsAssumptions() throws IOException {
        Invocation run =
                hvx("prove", write("next.ll", NEXT), write("next.s", "next: { r0 = add(r0,#1); jumpr r31 }\n"));

        assertThat(run.status()).isZero();
        assertThat(run.out()).startsWith("@next: proved, for every trip count\nassuming that\n");
    }

    @Test
    void aCounterexampleIsReplayedAndComesWithItsCommand() throws IOException {
        Path input = write("next.ll", NEXT);
        Path wrong = write("wrong.ll", NEEDLE);

        Invocation run = hvx("prove", input, wrong);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains("@next: DIFFERENT", "arguments: ")
                .endsWith("to repeat: hvx prove --function=next %s %s\n".formatted(input, wrong));
        assertThat(hvx("prove", input, wrong, "--argument", "n=0..1000").status())
                .isZero();
    }

    @Test
    void aBoundedResultPassesOnlyIfItsBoundIsAskedFor() throws IOException {
        Path input = write("end.ll", LENGTH);
        Path object = folder.resolve("end.o");

        Invocation unasked = hvx("compile", input, "--prove", "-o", object);

        assertThat(unasked.status()).isEqualTo(3);
        assertThat(unasked.err()).contains("@end: bounded", "at most 3 times", "end.ll:");
        assertThat(object).doesNotExist();
        assertThat(hvx("compile", input, "--prove", "--trips", 2, "-o", object).status())
                .isZero();
        assertThat(object).exists();
    }

    @Test
    void assumptionsThatContradictEachOtherAreAnError() throws IOException {
        Path input = write("next.ll", NEXT.replace("i32 %n)", "i32 noundef range(i32 0, 10) %n)"));

        Invocation run = hvx("prove", input, input, "--argument", "n=20..30");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("the assumptions contradict each other");
    }

    @Test
    void whatHasNoFormulaIsUnknownByName() throws IOException {
        Path input =
                write("call.ll", "declare i32 @other()\ndefine i32 @f() {\n%r = call i32 @other()\nret i32 %r\n}\n");

        Invocation run = hvx("prove", input, input, "--trips", 5);

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("@f: unknown", "@other").doesNotContain("assuming");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--trips=0", "--time-limit=0", "--memory-limit=1"})
    void aLimitThatAllowsNothingIsRefused(String flag) throws IOException {
        Invocation run = hvx("prove", write("next.ll", NEXT), flag);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("must be");
    }

    @Test
    void theAlignerProvesItsOutput() {
        Invocation run = hvx("align", "../examples/add.ll", "--prove", "-o", folder.resolve("aligned.ll"));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains("@add: proved");
    }

    @Test
    void aBuildProvesItsObjects() throws IOException {
        Path source = write("twice.c", "int twice(int x) { return x + x; }");

        Invocation run = hvx(
                "cc",
                "--prove",
                OutsideTool.named("clang-22").program(),
                "--target=hexagon",
                "-mv68",
                "-mhvx",
                "-O2",
                "-c",
                source,
                "-o",
                folder.resolve("twice.o"));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains("@twice: proved");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
