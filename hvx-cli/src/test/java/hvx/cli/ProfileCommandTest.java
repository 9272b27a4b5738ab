package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileCommandTest {
    private static final String ECHO = """
            .globl _start, work
            _start: { r0 = #0; r1 = add(sp,#-8); r2 = #2; r6 = #63 }
                    trap0(#1)
                    call work
                    { r2 = r0; r0 = #1; r6 = #64 }
                    trap0(#1)
                    { r0 = r2; r6 = #93 }
                    trap0(#1)
            work:   v0 = vsplat(r0)
                    v1 = vror(v0,r0)
                    jumpr lr
            """;
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    private Path folder;

    @Test
    void aProgramKeepsItsStreamsAndItsStatus() throws IOException {
        Path program = Files.writeString(folder.resolve("echo.s"), ECHO);
        Path json = folder.resolve("out.json");

        Invocation run = Invocation.withInput(
                "hi",
                "profile",
                program,
                "--function",
                "work",
                "--model",
                "documented",
                "--json",
                json,
                "--compare",
                program);
        JsonNode root = new ObjectMapper().readTree(json.toFile());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEqualTo("hi");
        assertThat(run.err()).contains("modelled", "Cycles: 4 = packets 3 + stalls 1 (vector_operand 1)");
        assertThat(List.of("/version", "/cycles", "/packets", "/after/cycles", "/after/status"))
                .map(path -> root.at(path).asInt(-1))
                .containsExactly(1, 4, 3, 4, 2);
    }

    @Test
    void irIsComparedWithWhatCompileMakes() throws IOException {
        Invocation run = profileKernel("--json", "-");
        JsonNode root = new ObjectMapper().readTree(run.out());
        long saved = root.at("/cycles").asLong() - root.at("/after/cycles").asLong();

        assertThat(saved).isGreaterThan(30);
        assertThat(run.err()).contains("hvx compile would save " + saved + " cycles");
    }

    @Test
    void aClockGivesTimeInEachFormat() throws IOException {
        Path page = folder.resolve("page.html");
        Invocation run = hvx("profile", "-e", "nop; nop; nop", "--clock", "1.5GHz", "--json", "-", "--html", page);

        assertThat(run.err()).contains("Modelled time: 4.000 ns at 1,500 MHz");
        assertThat(page).content().contains("Modelled time: 4.000 ns");
        assertThat(new ObjectMapper().readTree(run.out()).at("/seconds").asDouble())
                .isEqualTo(4e-9);
        assertThat(hvx("profile", "-e", "nop", "--clock", "1500").err()).contains("with its unit");
    }

    @Test
    void vtcmIsDeclaredByNameByRangeOrByTheModel() throws IOException {
        Path board = Files.writeString(folder.resolve("board"), "vtcm_address = 0xd8400000\nvtcm_bytes = 4096");
        String scatter = "vscatter(r0,m0,v0.w).w = v1";
        String keep = "r16 = ##0xd8400000; memw(r16) = #7; call malloc; r17 = memw(r16)";

        assertThat(hvx("profile", "-e", scatter, "-b", "t:4", "-s", "r0=t", "--vtcm", "t")
                        .status())
                .isZero();
        assertThat(hvx("profile", "-e", scatter, "-b", "t:4", "-s", "r0=t", "--parameters", board)
                        .err())
                .contains("outside VTCM");
        assertThat(hvx("run", "-e", keep, "--vtcm", "0xd8400000:4096", "--check", "-p", "r17")
                        .out())
                .contains("r17 = 0x00000007");
    }

    @Test
    void namesStayText() throws IOException {
        Path source = Files.writeString(
                folder.resolve("f.s"), ".globl \"%1$s\\033\"\n\"%1$s\\033\": jumpr lr".formatted(MARKUP));
        Path page = folder.resolve("page.html");

        assertThat(hvx("profile", source, "--html", page).out())
                .contains(MARKUP + "?")
                .doesNotContain("\033");
        assertThat(page).content().contains("&lt;img src=x").doesNotContain("<img");
    }

    @Test
    void thePageRendersInABrowser() throws IOException {
        OutsideTool chromium = OutsideTool.named("chromium");
        Path page = folder.resolve("page.html");
        profileKernel("--html", page.toString());
        List<Object> arguments = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"),
                "--dump-dom",
                page.toUri()));
        if (System.getProperty("user.name").equals("root")) {
            arguments.add("--no-sandbox");
        }

        assertThat(chromium.run(arguments.toArray()))
                .contains(
                        "Cycles are modelled",
                        "<h2>hvx compile</h2>",
                        "class=\"unaligned\">v",
                        "<span class=\"again\"",
                        "<h2>Listing</h2>")
                .doesNotContain("<script", "href=", "src=");
    }

    @Test
    void aFaultIsReportedWithWhatRan() {
        Invocation run = hvx("profile", "-e", "nop; r0 = memw(r1)");

        assertThat(run.status()).isEqualTo(139);
        assertThat(run.err()).contains("null pointer");
        assertThat(run.out()).contains("Cycles: 1 = packets 1");
    }

    @Test
    void badInputLeavesNoReport() throws IOException {
        Path json = folder.resolve("out.json");
        Path parameters = Files.writeString(folder.resolve("board"), "gather = soon");

        assertThat(hvx("profile", "-e", "nop", "-f", "absent", "--json", json).status())
                .isEqualTo(2);
        assertThat(hvx("profile", "-e", "nop", "--parameters", parameters, "--json", json)
                        .err())
                .contains("board:1:10: error");
        assertThat(json).doesNotExist();
    }

    private Invocation profileKernel(String option, String value) throws IOException {
        Path ir = Files.writeString(
                folder.resolve("add.ll"), Kernels.named("hvx_add_saturate").ir());
        return hvx("profile", ir, "out:8192+20", "a:8192+45", "b:8192+98", 8192, option, value);
    }
}
