package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class SweepCommandTest {
    /** {@code fill(out, vectors)}, with its store left open. */
    private static final String FILL = ".globl fill\nfill: loop0(1f,r1); 1: { %s }:endloop0; jumpr lr";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"copy", "add", "stencil", "strided", "interleaved", "masked"})
    void everyStrategyOfAPatternLeavesTheSameBytes(String pattern) {
        Invocation sweep = hvx("sweep", "--pattern", pattern, "--sizes", "256,4096", "--misalignments", 7);

        assertThat(sweep.status()).as(sweep.err()).isZero();
        assertThat(sweep.out())
                .contains("modelled", "vmemu  groups  streams  compile")
                .doesNotContain("Warning");
    }

    @Test
    void saysFromWhatSizeRealigningPays() {
        assertThat(hvx("sweep", "--pattern", "copy", "--strategies", "vmemu,streams", "--sizes", "128,8192")
                        .out())
                .contains("streams pays from size 8,192");
    }

    @Test
    void sweepsTheUsersObjects() throws IOException {
        Path first = Files.writeString(folder.resolve("first.s"), FILL.formatted("vmemu(r0++#1) = v0"));
        Path slow = Files.writeString(folder.resolve("a,\"b\".s"), FILL.formatted("v0 = v1 }; { vmemu(r0++#1) = v0"));

        Invocation sweep = hvx(
                "sweep",
                first,
                "out:{n}+{m}",
                "{n/128}",
                "--object",
                slow,
                "--sizes",
                "128..512:384",
                "--misalignments",
                "0",
                "--format",
                "csv");

        assertThat(sweep.out().lines().skip(1)).containsExactly("128,0,3,5", "512,0,6,14");
        assertThat(sweep.out().lines().findFirst().orElseThrow())
                .startsWith("size,misalignment,\"modelled")
                .endsWith("a,\"\"b\"\".s\"");
    }

    @Test
    void warnsOfABuildThatComputesSomethingElse() throws IOException {
        Path first = Files.writeString(folder.resolve("first.s"), FILL.formatted("vmemu(r0++#1) = v0"));
        Path wrong = Files.writeString(folder.resolve("wrong.s"), FILL.formatted("vmem(r0++#1) = v0"));

        assertThat(hvx("sweep", first, "out:{n}+{m}=ramp", "{n/128}", "--object", wrong, "--sizes", 256)
                        .out())
                .containsPattern("Warning: .*wrong.s leaves other bytes .* size 256 and misalignment 1");
    }

    @Test
    void thePlotIsXmlWithACurveForEachBuild() throws Exception {
        Path file = Files.writeString(folder.resolve("<b>&.s"), FILL.formatted("vmemu(r0++#1) = v0"));
        Path other = Files.copy(file, folder.resolve("other.s"));

        String svg = hvx(
                        "sweep",
                        file,
                        "out:{n}+{m}",
                        "{n/128}",
                        "--object",
                        other,
                        "--sizes",
                        "128..512",
                        "--format",
                        "svg")
                .out();
        Document plot =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));

        assertThat(plot.getElementsByTagName("polyline").getLength()).isEqualTo(2);
        assertThat(plot.getDocumentElement().getTextContent()).contains("<b>&.s", "modelled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --sizes=9..3                 | rising ranges
            --sizes=0..999999999:1       | 4096 cases at most
            --misalignments=0..4000      | 4096 cases at most
            extra.ll                     | either --pattern
            """)
    void badUsageIsRefused(String argument, String message) {
        Invocation sweep = hvx("sweep", "--pattern", "copy", argument);

        assertThat(sweep.status()).isEqualTo(2);
        assertThat(sweep.err()).contains(message);
    }
}
