package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** C and bitcode as inputs. */
class SourceOptionsTest {
    @TempDir
    Path folder;

    private OutsideTool clang;
    private Path source;

    @BeforeEach
    void writeSource() throws IOException {
        clang = OutsideTool.named("clang-22");
        source = Files.writeString(folder.resolve("my scale.c"), "int scale(int x) { return x * FACTOR; }\n");
    }

    @Test
    void cIsCompiledForTheChosenTarget() {
        Invocation run = hvx("align", source, "-DFACTOR=7", "--cpu=v66", "--vector-length=64", "--cflag=-fwrapv");

        assertThat(run.out()).as(run.err()).contains("mul i32 %0, 7", "hexagonv66", "+hvx-length64b");
    }

    @Test
    void dmaBuiltinsKeepTheirPlaceAmongAccesses() throws IOException {
        Path copy = Files.writeString(folder.resolve("copy.c"), """
                int copy(char *to, char *from) {
                  unsigned descriptor[4] __attribute__((aligned(16))) = {0, 1, (unsigned)from, (unsigned)to};
                  *to = 1;
                  __builtin_HEXAGON_Y6_dmstart(descriptor);
                  int status = __builtin_HEXAGON_Y6_dmwait();
                  return status + *to;
                }
                """);
        Path object = folder.resolve("copy.o");
        hvx("compile", copy, "--cpu=v73", "-o", object);

        for (Path code : List.of(copy, object)) {
            assertThat(hvx("run", code, "--cpu=v73", "o:1", "i:1=77", "--check", "-p", "result")
                            .out())
                    .contains("= 77");
        }
    }

    @Test
    void cIsRunAndVerified() {
        assertThat(hvx("run", source, "-DFACTOR=7", "--function=scale", 6).out())
                .contains("42");
        assertThat(hvx("verify", source, source, "-DFACTOR=7").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"scale.cpp", "SCALE.CPP"})
    void cxxIsRun(String name) throws IOException {
        Path cxx = Files.writeString(folder.resolve(name), """
                template <int factor> int times(int x) { return factor * x; }
                extern "C" int scale(int x) { return times<7>(x); }
                """);

        assertThat(hvx("run", cxx, "--function=scale", 6).out()).contains("42");
    }

    @Test
    void withoutClangTheMessageSaysWhatToInstall() throws IOException {
        ProcessBuilder builder = OwnJvm.hvx("align", source);
        builder.environment().putAll(Map.of("PATH", folder.toString(), "HVX_CLANG", ""));

        Invocation run = OwnJvm.outcome(builder.start());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("my scale.c: error: ", "install clang-22", "HVX_CLANG");
    }

    @Test
    void clangsErrorsAreShown() {
        Invocation run = hvx("analyze", source);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("my scale.c:1:31: error: ", "FACTOR");
    }

    @Test
    void bitcodeIsReadUnoptimizedAndKeepsItsAbi() {
        assertThat(hvx("lower", bitcode("hexagon-unknown-linux-musl")).out()).contains("alloca", "linux-musl");
        assertThat(hvx("lower", bitcode("hexagon")).out()).contains("alloca").doesNotContain("musl");
    }

    @Test
    void bitcodeForAnotherTargetIsRefused() {
        Invocation run = hvx("align", bitcode("x86_64-linux-gnu"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("not for Hexagon");
    }

    private Path bitcode(String triple) {
        Path file = folder.resolve("scale.bc");
        clang.run("--target=" + triple, "-DFACTOR=7", "-c", "-emit-llvm", source, "-o", file);
        return file;
    }
}
