package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code hvx run} under LLDB, and with stops of its own. */
class DebuggingTest {
    private static final String SOURCE = "src/test/resources/hvx/cli/lines/double.c";

    @TempDir
    Path folder;

    /** Line 6 shares its only packet with line 5, whose row is the last. */
    @Test
    void lldbStopsAtALineReadsStepsGoesBackAndRunsToTheEnd() throws Exception {
        OutsideTool.named("clang-22");

        String session = underLldb(
                SOURCE + " --cflag=-O0 -f top o.w:64 a.w:64=ramp 2",
                "breakpoint set --file double.c --line 6",
                "continue",
                "bt",
                "frame variable n",
                "register read r0",
                "memory read -f d -c 4 0x20100000",
                "breakpoint delete 1",
                "stepi",
                "register read -f int32_t[] v1",
                "watchpoint set variable calls",
                "continue",
                "process continue --reverse",
                "target variable calls",
                "watchpoint delete 1",
                "process continue --forward");

        assertThat(session)
                .containsSubsequence("stop reason = breakpoint 1.1", "`top(", "double.c:11", "(int) n = 2")
                .containsSubsequence("r0 = 0x20000000", "0x2010000c: 3", "v1 = {64 66 68 ", " 126}")
                .containsSubsequence(
                        "instruction step into",
                        "double.c:8",
                        "new value: 1",
                        "(int) calls = 0",
                        "exited with status = 0");
    }

    @Test
    void lldbFindsTheLinesOfASharedLibrary() throws Exception {
        Workspace files = new Workspace(folder);
        files.compile("kernel", "-g -O0 -fPIC -mhvx", Files.readString(Path.of(SOURCE)));
        files.tool("ld.lld-22", "-shared kernel.o -o kernel.so");

        assertThat(underLldb(
                        folder.resolve("kernel.so") + " -f top o.w:64 a.w:64=ramp 2",
                        "b kernel.c:12",
                        "c",
                        "ta v calls",
                        "c"))
                .containsSubsequence(
                        "stop reason = breakpoint 1.1", "kernel.c:12", "calls = 1", "exited with status = 0");
    }

    @Test
    void eachStopPrintsLanesAndTheRunGoesOn() {
        Invocation run = withStops("--break double.c:6 --watch o+132 -p o,result");

        assertThat(run.out().lines().filter(line -> line.startsWith("stop")))
                .containsExactly(
                        "stop 1, before double.c:6",
                        "stop 2, before double.c:6",
                        "stop 3, after the 128-byte vector store at 0x20000080");
        assertThat(run.out())
                .containsSubsequence("stop 2", "16: 32 34", "32:  0  0", "stop 3")
                .containsSubsequence("stop 3", "#0 add at " + SOURCE + ":6:", "#1 top", "32:  64  66", "result = 2");
        assertThat(withStops("--break double.c:6 --max-stops 1").out())
                .contains("stop 1")
                .doesNotContain("stop 2");
    }

    @Test
    void assemblyHasLinesAndItsLastPacketIsWatched() {
        assertThat(hvx(
                                "run",
                                "-b",
                                "o.w:2",
                                "-s",
                                "r0=o",
                                "-e",
                                "r1 = #5\nmemw(r0+#0) = r1\nmemw(r0+#4) = r1",
                                "--watch",
                                "o",
                                "--break",
                                "<-e>:3")
                        .out())
                .containsSubsequence(
                        "stop 1, after", "o.w = 5 0", "stop 2, before <-e>:3", "stop 3, after", "o.w = 5 5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--break <-e>:2 | this line has no code; line 3 has",
                "--break other.c:2 | was it built with -g?",
                "--break 12 | a breakpoint is FILE:LINE",
                "--watch nothing | no such buffer or variable",
                "--gdb 70000 | a port is 0 to 65535"
            })
    void aStopThatCannotBeSetIsRefused(String flag, String message) {
        Invocation run = hvx("run", "-e", "nop\n\nnop", flag.replace(' ', '='));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    private static Invocation withStops(String flags) {
        OutsideTool.named("clang-22");
        return hvx((Object[]) ("run " + SOURCE + " --cflag=-O0 -f top o.w:64 a.w:64=ramp 2 " + flags).split(" "));
    }

    /** LLDB is started by the command that the run prints. */
    private static String underLldb(String arguments, String... commands) throws Exception {
        OutsideTool lldb = OutsideTool.named("lldb-22");
        CompletableFuture<Path> script = new CompletableFuture<>();
        CompletableFuture<String> session = script.thenApplyAsync(start -> lldb.attempt(Stream.concat(
                                Stream.of("--no-lldbinit", "--batch", "-s", start),
                                Stream.of(commands).flatMap(command -> Stream.of("-o", command)))
                        .toArray())
                .output());
        PrintStream real = System.err;
        System.setErr(new PrintStream(real, true, UTF_8) {
            @Override
            public void println(String notice) {
                script.complete(Path.of(notice.replaceFirst("(?s).*lldb-22 -s ", "")));
            }
        });
        try {
            assertThat(Main.run(("run --gdb 0 -p r0 " + arguments).split(" "))).isZero();
        } finally {
            System.setErr(real);
        }
        assertThat(script.get().getParent()).doesNotExist();
        return session.get();
    }
}
