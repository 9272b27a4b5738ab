package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The compiler here is a script around clang. At one stage, after clang has written its output, the script starts a
 * program that holds a named pipe open. The pipe's end shows that the interrupt has reached even that program.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptTest {
    private static final int TERMINATED = 143;
    private static final String COMPILER = """
            #!/bin/sh
            case "$*" in
            *-###*) clang-22 "$@" 2>&1 | sed "s|^ \\"[^\\"]*\\" \\"-cc1\\"| \\"$0\\" \\"-cc1\\"|" >&2 ;;
            $STAGE) clang-22 "$@"; sleep 100 >pipe; true ;;
            *) clang-22 "$@" ;;
            esac
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *-emit-llvm* | cc ./compiler --target=hexagon -mhvx -c f.c
            -cc1*        | cc --back-end=clang ./compiler --target=hexagon -mhvx -c f.c
            *            | cc ./compiler --target=hexagon -fsyntax-only f.c
            *            | compile f.c -o f.o
            """)
    void anInterruptEndsTheCompilerAndLeavesNothing(String stage, String arguments) throws IOException {
        OutsideTool.named("clang-22");
        OutsideTool.named("mkfifo").run(folder.resolve("pipe"));
        Files.writeString(folder.resolve("f.c"), "int f(int x) { return x + 1; }");
        assertThat(Files.writeString(folder.resolve("compiler"), COMPILER)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        ProcessBuilder builder = OwnJvm.hvx((Object[]) arguments.split(" ", -1)).directory(folder.toFile());
        builder.environment().putAll(Map.of("STAGE", stage, "HVX_CLANG", "./compiler"));

        Process process = builder.start();
        try (InputStream pipe = Files.newInputStream(folder.resolve("pipe"))) {
            process.toHandle().destroy();
            assertThat(pipe.read()).isEqualTo(-1);
        }

        Invocation run = OwnJvm.outcome(process);
        assertThat(run.status()).isEqualTo(TERMINATED);
        assertThat(run.err()).doesNotContain("internal error", "Exception");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("compiler", "f.c", "pipe");
    }
}
