package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.source.InputBytes;
import hvx.testkit.Kernels;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in a JVM of its own, where the heap and the room for files can be small. */
class LimitsTest {
    @TempDir
    Path folder;

    private Path kernel;

    @BeforeEach
    void writeKernel() throws IOException {
        kernel = Files.writeString(
                folder.resolve("in.ll"), Kernels.named("add_u8").ir());
    }

    @Test
    void aFileOverTheLimitIsRefusedInASmallHeap() throws Exception {
        try (RandomAccessFile file = new RandomAccessFile(kernel.toFile(), "rw")) {
            file.setLength(InputBytes.MOST + 1L);
        }

        assertRefused(start("512m", "align", kernel), "in.ll: error: the input is over the file size limit of 128 MiB");
    }

    @Test
    void aProductThatWouldTakeHoursToExpandIsRefused() {
        Invocation run = Invocation.withInput("""
                define void @f(ptr %p) {
                  %a = load i65536, ptr %p
                  %b = mul i65536 %a, %a
                  store i65536 %b, ptr %p
                  ret void
                }
                """, "compile", "-");

        assertThat(run.err()).startsWith("<stdin>:3:3: error: this is over the limit of 1024 bits");
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNameThatTheLocaleCannotSpellIsNoInternalError() throws IOException {
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "LC_ALL=C exec \"$@\" \"$(printf '\\303\\251.ll')\"", "sh"));
        command.addAll(OwnJvm.hvx("align").command());

        assertRefused(new ProcessBuilder(command).start(), "set a UTF-8 locale");
    }

    @Test
    void aFullHeapIsALimitToo() throws Exception {
        Files.writeString(kernel, "define void @f() {\n" + "  add i32 1, 2\n".repeat(1_000_000) + "  ret void\n}\n");

        assertRefused(start("48m", "align", kernel), "in.ll: error: the work needs more than the heap limit of");
    }

    @Test
    void aGuestMeetsItsLimitBeforeTheHeapIsFull() throws Exception {
        Path hog = Files.writeString(folder.resolve("hog.s"), """
                .globl main
                main: { r0 = ##0x30000000; call malloc }
                1: { memw(r0+#0) = r0; r0 = add(r0,#4096); jump 1b }
                """);

        assertRefused(start("128m", "run", hog), "hog.s:3:4: error: the guest has touched more than its limit of");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aWriteThatFindsNoRoomLeavesTheOldFileAndNothingElse() throws Exception {
        Path output = Files.writeString(folder.resolve("out.ll"), "old");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh"));
        command.addAll(OwnJvm.hvx("align", kernel, "-o", output).command());

        assertRefused(new ProcessBuilder(command).start(), "out.ll: error: cannot write");
        assertThat(output).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.ll", "out.ll");
    }

    @Test
    void aClosedPipeIsReported() throws Exception {
        Process process = start("512m", "align", "-");
        process.getInputStream().close();
        try (var input = process.getOutputStream()) {
            Files.copy(kernel, input);
        }

        assertRefused(process, "cannot write: standard output is closed or full");
    }

    private static void assertRefused(Process process, String message) throws IOException {
        Invocation run = OwnJvm.outcome(process);

        assertThat(run.err()).contains(message).doesNotContain("\tat ");
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
    }

    private static Process start(String heap, Object... arguments) throws IOException {
        return OwnJvm.withHeap(heap, arguments).start();
    }
}
