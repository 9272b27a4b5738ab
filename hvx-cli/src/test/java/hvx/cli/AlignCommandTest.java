package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hvx.testkit.Kernels;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AlignCommandTest {
    private static final String ADD = Kernels.named("add_u8").ir();

    @TempDir
    Path folder;

    @Test
    void alignsFromStandardInputToStandardOutput() {
        Invocation aligned = Invocation.withInput(ADD, "align", "-", "--remarks");

        assertThat(aligned.status()).isZero();
        assertThat(aligned.out()).contains("llvm.hexagon.V6.vlalignb.128B");
        assertThat(aligned.err()).contains("<stdin>:", "realigned loop");
    }

    @Test
    void theBundledExampleIsAlignedAndChecked() {
        Path output = folder.resolve("add.ll");

        Invocation aligned = hvx("align", "../examples/add.ll", "--verify", "--remarks", "-o", output);

        assertThat(aligned.status()).isZero();
        assertThat(aligned.err()).contains("realigned loop", "@add: same");
        assertThat(output).content().contains("hvx.pipelined");
    }

    @Test
    void flagsOverrideTheFunctionsTarget() {
        assertThat(Invocation.withInput(ADD, "analyze", "-", "--cpu", "v60", "--vector-length", "64")
                        .out())
                .startsWith("function @kernel (v60, 64-byte vectors)");
    }

    @Test
    void analyzeGivesJsonWithAVersion() throws IOException {
        JsonNode report = new ObjectMapper()
                .readTree(Invocation.withInput(ADD, "analyze", "-", "--json").out());

        assertThat(report.get("version").asInt()).isEqualTo(1);
        assertThat(report.at("/functions/0/accesses/0/alignmentNeeded").asInt()).isEqualTo(128);
        assertThat(report.at("/functions/0/loops").findValuesAsText("code")).contains("faster");
    }

    static List<Arguments> badInputs() {
        return List.of(
                Arguments.of(ADD.substring(0, ADD.indexOf("  store")), "is it truncated?"),
                Arguments.of(ADD.replace("store <", "stoer <"), "stoer"),
                Arguments.of("#include <stdint.h>\nint main(void) { return 0; }\n", "-emit-llvm"),
                Arguments.of(ADD.replace("triple = \"hexagon", "triple = \"x86_64"), "--target=hexagon"),
                Arguments.of("define void @f(i8* %p) {\n  ret void\n}\n", "typed pointer"));
    }

    @ParameterizedTest
    @MethodSource("badInputs")
    void badInputIsNamedAndLeavesTheOutputWhole(String text, String cause) throws IOException {
        Path input = Files.writeString(folder.resolve("in.ll"), text, StandardCharsets.UTF_8);
        Path output = Files.writeString(folder.resolve("out.ll"), "earlier");

        Invocation refused = hvx("align", input, "-o", output);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).containsPattern("in\\.ll:\\d+:\\d+: error: ").contains(cause);
        assertThat(output).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.ll", "out.ll");
    }

    @Test
    void aMissingFileIsBadInput() {
        Invocation refused = hvx("align", folder.resolve("absent.ll"));

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("absent.ll: error: cannot read: no such file");
    }
}
