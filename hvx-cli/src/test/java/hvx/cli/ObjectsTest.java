package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.elf.BuildNote;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our objects beside clang's, and what becomes of the flags of a build. */
class ObjectsTest {
    private static final String TARGET = "--target=hexagon-unknown-linux-musl -mv68 -mhvx -G0 -w";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "symbols.c, -O2 -fPIE -ffunction-sections -fdata-sections",
        "symbols.c, -O0 -fPIC -fcommon -fno-zero-initialized-in-bss",
        "symbols.c, -O1 -fPIC --target=hexagon -fvisibility=hidden",
        "small.c, -O2 -fno-pic -G8 --target=hexagon -fdata-sections",
        "symbols.cpp, -O2 -fPIC -fno-exceptions",
        "symbols.cpp, -O1 -fno-pic -fno-exceptions -fno-jump-tables --target=hexagon"
    })
    void sectionsAndSymbolsAreThoseOfClang(String name, String flags) throws IOException, URISyntaxException {
        Path source = Path.of(
                requireNonNull(ObjectsTest.class.getResource("objects/" + name)).toURI());
        Path assembly = folder.resolve("ours.s");
        clang().run(words(TARGET + " " + flags, "-c", source, "-o", folder.resolve("theirs.o")));
        assertThat(cc("--strict", flags, "-c", source, "-o", folder.resolve("ours.o"))
                        .err())
                .isEmpty();
        assertThat(cc("--strict", flags, "-S", source, "-o", assembly).err()).isEmpty();
        OutsideTool.named("llvm-mc-22")
                .run(
                        "-triple=hexagon",
                        "-mattr=+hvxv68",
                        "-filetype=obj",
                        assembly,
                        "-o",
                        folder.resolve("assembled.o"));

        assertThat(describe("ours.o"))
                .containsExactlyElementsOf(describe("theirs.o"))
                .containsExactlyElementsOf(describe("assembled.o"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-O3 -ffast-math -funroll-loops -fvectorize -fomit-frame-pointer -fno-plt -mhvx-ieee-fp -mhvx-qfloat",
                "-Oz -std=c11 -Wall -pedantic -pipe -pthread -DX -Ihere -isystem there -fno-strict-aliasing -fwrapv -Rpass=none",
                "-O0 -mv73 -mhvx=v66 -mhvx-length=64b -ffreestanding -fsigned-char -fno-common -fno-ident -Wa,--noexecstack"
            })
    void everydayFlagsKeepOurBackEnd(String flags) throws IOException {
        assertThat(cc("--strict", flags, "-c", plain(), "-o", folder.resolve("ours.o")))
                .isEqualTo(new Invocation(0, "", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -falign-loops=32                | the flag '-falign-loops=32' is not supported
            -mllvm -disable-hexagon-hwloops | the LLVM option '-disable-hexagon-hwloops' is not supported
            """)
    void anUnlistedFlagIsRefusedByName(String flags, String why) throws IOException {
        Path object = folder.resolve("ours.o");
        Invocation strict = cc("--strict", flags, "-c", plain(), "-o", object);
        Invocation compile = hvx(words("compile --cflag=" + flags.replace(" ", " --cflag="), plain(), "-o", object));

        assertThat(List.of(strict, compile))
                .allMatch(run -> run.status() == 2 && run.err().contains(why));
        assertThat(object).doesNotExist();
    }

    @Test
    void clangsBackEndGetsTheFlagAndStillRecordsTheLength() throws IOException {
        Path object = folder.resolve("theirs.o");

        assertThat(cc("--remarks", "-O2 -mhvx-length=64b -fstack-size-section", "-c", plain(), "-o", object)
                        .err())
                .contains("clang's back end is used");

        ObjectFile made = ElfReader.read("theirs.o", Files.readAllBytes(object));
        assertThat(made.sections()).extracting(Section::name).contains(".stack_sizes");
        assertThat(made.vectorBytes()).hasValue(64);
    }

    @ParameterizedTest
    @CsvSource({"-g -c, 0", "-flto -c, 0", "-mno-hvx -c, 2", "-save-temps=obj -c, 2", "-E, 0", "-emit-llvm -c, 0"})
    void strictFailsWhereClangWouldMakeTheCode(String flags, int status) throws IOException {
        assertThat(cc("--strict", flags, plain(), "-o", folder.resolve("out")).status())
                .isEqualTo(status);
    }

    @Test
    void strictFailsForAnotherCompiler() {
        Invocation run = hvx("cc", "--strict", OutsideTool.named("true").program(), "-c", "plain.c");

        assertThat(run.err()).contains("no compilation by clang");
    }

    @ParameterizedTest
    @CsvSource({"--target=hexagon, true", "--target=hexagon-unknown-linux-musl, false"})
    void smallDataIsReachedFromGpExceptForLld(String target, boolean usesGp) throws IOException {
        Path object = folder.resolve("ours.o");
        cc("--strict", "-O2 -fno-pic -G8 " + target, "-c", plain(), "-o", object);

        assertThat(hvx("disasm", object).out().contains("gp+")).isEqualTo(usesGp);
        assertThat(hvx("run", object, "-f", "next").out()).containsPattern("\\b1\\b");
    }

    @Test
    void aBlockThatNothingReachesBindsNoVariable() throws IOException {
        Path source = Files.writeString(folder.resolve("dead.c"), """
                int g(int);
                int a(int x) { int y = g(x); if (y) g(2); goto on; dead: g(1); on: if (x) g(y); return g(x) + y; }
                int b(int x) { do { if (g(x)) { return 1; } } while (0); do { return g(x); } while (0); return g(2); }
                int c(int x) { int r; if (g(x)) { r = g(1); goto on; } return 0; dead: g(3); on: return g(x) + r; }
                """);

        assertThat(cc("--strict", "-O0 -g", "-c", source, "-o", folder.resolve("ours.o")))
                .isEqualTo(new Invocation(0, "", ""));
    }

    @Test
    void smallDataOfAnotherFileCanBeVerified() throws IOException {
        Path source = Files.writeString(
                folder.resolve("uses.c"), "extern int step; char own; int f(int x) { own++; return x + step++; }");

        assertThat(cc("--verify", "-O2 -fno-pic -G8 --target=hexagon", "-c", source, "-o", folder.resolve("ours.o")))
                .isEqualTo(new Invocation(0, "", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fstack-protector", "-fstack-protector-strong", "-fstack-protector-all"})
    void theFunctionsThatClangProtectsAreProtected(String flag) throws IOException {
        Path source = Files.writeString(folder.resolve("frames.c"), """
                void use(void *);
                int none(int x) { return x; }
                int inside(int x) { volatile struct { int a, b; } s; s.b = x; return s.b; }
                void taken(void) { int x; use(&x); }
                void few(void) { char a[7]; use(a); }
                void text(void) { struct { int n; char a[8]; } s; use(&s); }
                void words(void) { int a[9]; use(a); }
                void varying(int n) { int a[n]; use(a); }
                """);
        Pattern event = Pattern.compile("(?m)^\\w+:|__stack_chk_fail");

        String ours = cc("--strict", "-O2 -S -o - " + flag, source).out();
        String theirs = clang().run(words(TARGET + " -O2 -S -o - " + flag, source));

        assertThat(event.matcher(ours).results().map(MatchResult::group))
                .containsExactlyElementsOf(
                        event.matcher(theirs).results().map(MatchResult::group).toList());
    }

    @Test
    void anOverflowMeetsTheCanaryBeforeAnyOtherVariable() throws IOException {
        Path source = Files.writeString(folder.resolve("smash.c"), """
                int fill(int n) {
                  volatile int before = 40;
                  volatile char text[24];
                  for (int i = 0; i < n; i++) text[i] = 2;
                  return before + text[0];
                }
                """);
        Path object = folder.resolve("ours.o");
        cc("--strict", "-O1 -fstack-protector-strong", "-c", source, "-o", object);

        assertThat(hvx("run", object, "-f", "fill", 24).out()).contains("42");
        assertThat(hvx("run", object, "-f", "fill", 32).status()).isEqualTo(134);
    }

    @Test
    void aReservedRegisterIsLeftAloneAndLongCallsAreExtended() throws IOException {
        Path source = Files.writeString(folder.resolve("busy.c"), """
                int g(int);
                int f(int a, int b, int c, int d, int e, int h) { return g(g(a) / a + g(b) * b + g(c) * c + d * e * g(h) + h); }
                """);

        assertThat(cc("--strict", "-O2 -S -o -", source).out())
                .containsPattern("r19(:18)? =")
                .doesNotContain("call ##");
        assertThat(cc("--strict", "-O2 -S -o - -ffixed-r19 -mlong-calls", source)
                        .out())
                .doesNotContain("r19")
                .contains("call ##g", "call ##__hexagon_divsi3", "jump ##g")
                .doesNotContainPattern("call \\w");
    }

    @Test
    void compileObeysItsFlagsForClang() throws IOException {
        Path ir = Files.writeString(folder.resolve("in.ll"), "@g = global i32 0");
        clang();

        assertThat(hvx(
                                "compile",
                                plain(),
                                "--cflag=-g",
                                "--cflag=-fdata-sections",
                                "--cflag=-fno-zero-initialized-in-bss")
                        .out())
                .contains(".data.count", "// plain.c:1");
        assertThat(hvx("compile", ir, "--cflag=-fdata-sections").err()).contains("would have no effect");
    }

    @Test
    void irThatStatesNoTargetGetsThatOfTheFlags() throws IOException {
        Path ir =
                Files.writeString(folder.resolve("in.ll"), "@g = external global i32\ndefine ptr @f() { ret ptr @g }");
        Path object = folder.resolve("ours.o");
        cc("--strict", "-mv62 -mhvx-length=64b -fPIC", "-c", ir, "-o", object);

        ObjectFile made = ElfReader.read("ours.o", Files.readAllBytes(object));
        assertThat(made.cpu()).isEqualTo(Cpu.V62);
        assertThat(made.vectorBytes()).hasValue(64);
        assertThat(hvx("disasm", object).out()).contains("g@GOT");
    }

    /** Each section that has bytes, each symbol with its section, and how code reaches each thread-local variable. */
    private Set<String> describe(String name) throws IOException {
        ObjectFile object = ElfReader.read(name, Files.readAllBytes(folder.resolve(name)));
        Set<String> lines = new TreeSet<>();
        for (Section section : object.sections()) {
            if (section.size() > 0 && !section.name().equals(BuildNote.SECTION)) {
                lines.add(describe(section) + " " + Math.max(section.isExecutable() ? 16 : 1, section.alignment()));
            }
            section.relocations().stream()
                    .filter(each -> each.type().isThreadLocal())
                    .forEach(each ->
                            lines.add(object.symbols().get(each.symbol()).name() + " by "
                                    + each.type().shortName().substring(0, 2)));
        }
        for (Symbol symbol : object.symbols()) {
            if (symbol.name().matches("\\w+") && symbol.type() != Symbol.Type.SECTION) {
                Object place = symbol.section() < 0
                        ? symbol.section()
                        : describe(object.sections().get(symbol.section()));
                int size = symbol.type() == Symbol.Type.FUNCTION ? 0 : symbol.size();
                lines.add(List.of(symbol.name(), place, size, symbol.binding(), symbol.type(), symbol.visibility())
                        .toString());
            }
        }
        return lines;
    }

    private static String describe(Section section) {
        return section.name() + " " + section.traits() + " " + section.group();
    }

    private Path plain() throws IOException {
        return Files.writeString(folder.resolve("plain.c"), "int count; int next(void) { return ++count; }");
    }

    private static Invocation cc(String option, String flags, Object... rest) {
        Stream<Object> launcher = Stream.of("cc", "--no-server", option, clang().program());
        return hvx(Stream.concat(launcher, Arrays.stream(words(TARGET + " " + flags, rest)))
                .toArray());
    }

    private static Object[] words(String flags, Object... rest) {
        return Stream.concat(Arrays.stream(flags.split(" ")), Arrays.stream(rest))
                .toArray();
    }

    private static OutsideTool clang() {
        return OutsideTool.named("clang-22");
    }
}
