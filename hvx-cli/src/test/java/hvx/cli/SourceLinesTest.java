package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults, differences and profiles name the lines of the source. */
class SourceLinesTest {
    static final String SOURCE = "src/test/resources/hvx/cli/lines/product.c";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-gdwarf-2", "-gdwarf-3", "-gdwarf-4 -gz", "-gdwarf-5 -ffunction-sections -funwind-tables"})
    void aFaultInClangsCodeHasItsLineAndItsCallers(String flags) {
        assertThat(frames(overrun(theirs(flags), "o.w:2 a.w:8 b.w:8")))
                .hasSize(4)
                .startsWith("put (inlined) 6", "copy 12")
                .endsWith("top 20");
    }

    @Test
    void aLinkedProgramAndSeveralObjectsHaveLines() throws IOException {
        Path start = Files.writeString(folder.resolve("start.s"), """
                .file 1 "start.c"
                .globl _start
                _start:
                .loc 1 41
                { r1 = sp; r2 = sp; r3 = #1 }
                .loc 1 42
                { r0 = #0; call copy }
                """);
        hvx("asm", start, "-o", folder.resolve("start.o"));
        Path object = theirs("-g -ffunction-sections");
        OutsideTool.named("ld.lld-22")
                .run("--gc-sections", folder.resolve("start.o"), object, "-o", folder.resolve("program"));

        for (Invocation run : List.of(hvx("run", folder.resolve("program")), hvx("run", start, "--link", object))) {
            assertThat(frames(run)).containsExactly("put (inlined) 6", "copy 12", "_start 42");
        }
    }

    @Test
    void eachAccessOfOurPacketsHasItsOwnLineAndInlinedCall() {
        Path object = ours(SOURCE);

        Invocation first = overrun(object, "o.w:8 a.w:4 b.w:8");
        Invocation second = overrun(object, "o.w:8 a.w:8 b.w:4");

        assertThat(second.err().lines().toList().get(1))
                .isEqualTo(first.err().lines().toList().get(1));
        assertThat(frames(first)).containsExactly("get (inlined) 3", "copy 10", "twice (inlined) 16", "top 20");
        assertThat(frames(second)).containsExactly("get (inlined) 3", "copy 11", "twice (inlined) 16", "top 20");
    }

    @Test
    void cHasLinesWithoutAFlag() {
        OutsideTool.named("clang-22");
        Invocation run = overrun(SOURCE, "o.w:8 a.w:8 b.w:4");

        assertThat(run.err()).startsWith(SOURCE + ":3:10: error: ").contains(":11:13: int y = get(b, i);");
        assertThat(frames(run)).containsExactly("get (inlined) 3", "copy 11", "twice (inlined) 16", "top 20");
    }

    @ParameterizedTest
    @CsvSource({"0, inner", "1, inner+0xc", "2, inner+0x18"})
    void withoutTablesTheCodeShowsWhetherAFrameIsOpen(int stage, String place) {
        Invocation run = hvx("run", "-f", "outer", stage, "-e", """
                .globl outer, middle, inner
                outer: { call middle; allocframe(#8) }
                dealloc_return
                middle: allocframe(#0)
                call inner
                dealloc_return
                inner: { p0 = cmp.eq(r0,#0); if (p0.new) r1 = memw(r0+#0) }
                allocframe(#8)
                { p0 = cmp.eq(r0,#1); if (p0.new) r1 = memub(r0+#0) }
                deallocframe
                r1 = memub(r0+#0)
                """);

        assertThat(run.err()).contains(" in " + place + ":").containsPattern("#1 middle\\+0x4 .*\n  #2 outer .*\n$");
    }

    @ParameterizedTest
    @ValueSource(strings = {".debug_frame", ".eh_frame"})
    void aFrameThatIsOnNoChainIsFoundByItsTable(String section) {
        Invocation run = hvx("run", "-f", "outer", "-e", ".cfi_sections " + section, "-e", """
                .globl outer, middle, inner
                outer: { call middle; allocframe(#0) }
                dealloc_return
                middle: .cfi_startproc
                sp = add(sp,#-24)
                memw(sp+#8) = lr
                .cfi_def_cfa r29, 24
                .cfi_offset r31, -16
                call inner
                .cfi_endproc
                inner: r1 = memw(r0+#0)
                """);

        assertThat(run.err()).containsPattern("#1 middle\\+0x8 .*\n  #2 outer .*\n$");
    }

    @Test
    void damagedTablesNeverHideTheFault() throws IOException {
        Path object = theirs("-g");
        byte[] whole = Files.readAllBytes(object);
        List<MatchResult> sections = Pattern.compile("debug_\\w+ +\\w+ +\\w+ (\\w+) (\\w+)")
                .matcher(OutsideTool.named("llvm-readelf-22").run("-SW", object))
                .results()
                .toList();
        Random random = new Random(1);
        for (int trial = 0; trial < 100; trial++) {
            MatchResult section = sections.get(trial % sections.size());
            byte[] bytes = whole.clone();
            for (int changes = 0; changes < 3; changes++) {
                int at =
                        Integer.parseInt(section.group(1), 16) + random.nextInt(Integer.parseInt(section.group(2), 16));
                bytes[at] = (byte) random.nextInt();
            }
            Simulator simulator = new Setup()
                    .add("damaged.o", bytes)
                    .target(TargetOverride.of(Target.DEFAULT))
                    .load();

            assertThatThrownBy(() -> simulator.call("top", 0, 0, 0, 1))
                    .isInstanceOf(GuestFault.class)
                    .hasMessageContaining("a null pointer");
        }
    }

    @Test
    void verifyNamesTheLinesOfBothSides() throws IOException {
        String wrong = Files.readString(Path.of(SOURCE)).replace("x < y", "x <= y");
        Path object = ours(Files.writeString(folder.resolve("wrong.c"), "\n" + wrong));

        assertThat(hvx("verify", SOURCE, object, "--function=copy").out())
                .containsPattern("at fault: .*wrong.c:7:8: p\\[i] = v;\n    inlined into copy at .*wrong.c:13:5")
                .contains("the input's: " + SOURCE + ":6:8: p[i] = v;");
    }

    @Test
    void aProfilesLinesAddUpAndStayText() throws IOException {
        OutsideTool.named("clang-22");
        Path source = Files.copy(Path.of(SOURCE), folder.resolve("<b>.c"));
        Path json = folder.resolve("p.json");
        Path page = folder.resolve("p.html");

        Invocation run = hvx(
                "profile", source, "-f", "top", "o.w:800", "a.w:800", "b.w:800", 800, "--json", json, "--html", page);

        JsonNode profile = new ObjectMapper().readTree(json.toFile());
        assertThat(profile.get("lines").findValues("cycles").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(profile.get("cycles").asLong());
        assertThat(profile.get("after").get("lines").findValuesAsText("line")).contains("3", "6");
        assertThat(run.out())
                .containsPattern("<b>.c:6 +\\d+ +\\d+% +p\\[i] = v;")
                .containsPattern("<b>.c:3 .*vmemu");
        assertThat(page).content().contains("&lt;b&gt;.c:12", "(x &lt; y)").doesNotContain("<b>");
    }

    @Test
    void onlySourceFilesAreQuoted() throws IOException {
        Path secret = Files.writeString(folder.resolve("notes.txt"), "private words\n");

        assertThat(hvx("run", "-e", ".file 1 \"" + secret + "\"\n.loc 1 1\nr0 = memw(r1+#0)")
                        .err())
                .contains("notes.txt:1")
                .doesNotContain("private");
    }

    private static Invocation overrun(Object file, String buffers) {
        Invocation run = hvx((Object[]) ("run " + file + " -f top " + buffers + " 8 --check=strict").split(" "));
        assertThat(run.status()).as(run.err()).isEqualTo(139);
        return run;
    }

    private static List<String> frames(Invocation run) {
        return Pattern.compile("(?m)^  #\\d+ (.*?) at [^:]*:(\\d+)")
                .matcher(run.err())
                .results()
                .map(frame -> frame.group(1) + " " + frame.group(2))
                .toList();
    }

    private Path theirs(String flags) {
        Path object = folder.resolve("theirs.o");
        String words = "--target=hexagon -mv68 -O1 -c " + SOURCE + " -o " + object + " " + flags;
        OutsideTool.named("clang-22").run((Object[]) words.split(" "));
        return object;
    }

    private Path ours(Object source) {
        OutsideTool.named("clang-22");
        Path object = folder.resolve("ours.o");
        assertThat(hvx("compile", source, "--cflag=-g", "--cflag=-fno-vectorize", "-o", object)
                        .status())
                .isZero();
        return object;
    }
}
