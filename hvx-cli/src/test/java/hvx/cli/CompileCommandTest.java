package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.sim.api.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompileCommandTest {
    private static final String COUNT = """
            @count = global i32 41
            define i32 @next() {
              %old = load i32, ptr @count
              %new = add i32 %old, 1
              ret i32 %new
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"next.s", "next.o"})
    void writesWhatRunTakes(String name) throws IOException {
        Path output = folder.resolve(name);
        assertThat(hvx("compile", Files.writeString(folder.resolve("next.ll"), COUNT), "-o", output)
                        .status())
                .isZero();
        assertThat(Simulator.load(output).call("next").asInt()).isEqualTo(42);
    }

    @Test
    void isPositionIndependentOnRequest() {
        assertThat(Invocation.withInput(COUNT, "compile", "-").out())
                .contains("##count")
                .doesNotContain("@GOT");
        assertThat(Invocation.withInput(COUNT, "compile", "--pic", "-").out()).contains("##count@GOT");
    }

    @Test
    void aRefusalLeavesTheOutputAsItWas() throws IOException {
        Path output = Files.writeString(folder.resolve("kept.s"), "kept");
        Invocation refused = Invocation.withInput(
                "define void @f() {\n  call void asm \"\", \"z\"(i32 1)\n  ret void\n}\n",
                "compile",
                "-",
                "-o",
                output);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).startsWith("<stdin>:2:3: error: ").contains("constraint 'z'");
        assertThat(output).hasContent("kept");
    }
}
