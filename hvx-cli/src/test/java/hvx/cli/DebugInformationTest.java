package hvx.cli;

import static hvx.cli.Invocation.hvx;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM's tools read our DWARF, and what it says is held to a run in the simulator. */
class DebugInformationTest {
    private static final Path SOURCES = Path.of("src/test/resources/hvx/cli/objects");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"-O0, -g", "-O2, -gdwarf-4"})
    void typesAreDescribedAndNoCodeChanges(String level, String flag) {
        Path described = compile("types.cpp", level, flag);

        assertThat(hvx("disasm", described).out())
                .isNotEmpty()
                .isEqualTo(hvx("disasm", compile("types.cpp", level, "-g0")).out());
        assertThat(dump(described, "--verify")).contains("No errors");
        assertThat(dump(described, "--debug-info"))
                .contains("\"shapes::Row<short, 4>\"", "\"short[4]\"", "DW_AT_GNU_vector", "DW_AT_bit_size\t(3)")
                .contains("DW_AT_const_value\t(18446744073709551615)", "DW_AT_const_value\t(7)", "DW_TAG_inheritance")
                .contains("\"int shapes::Square::*\"", "DW_TAG_imported_module", "DW_AT_specification");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void variablesAndFramesAreWhereTheTablesSay(String level) {
        Path object = compile("variables.c", level, "-g");
        Map<String, Integer> symbols = new HashMap<>();
        matches("(\\w+) [Tt] (\\w+)", OutsideTool.named("llvm-nm-22").run(object))
                .forEach(line -> symbols.put(line.group(2), Integer.parseInt(line.group(1), 16)));
        List<MatchResult> rules = matches("  0x(\\w+): CFA=R(\\d+)(\\+8)?(.*)", dump(object, "--debug-frame"));
        List<MatchResult> variables =
                matches("(?s)DW_AT_location((?:(?!DW_TAG).)*?)\"v(\\d+)\"", dump(object, "--debug-info"));
        Map<Integer, int[]> callers = new HashMap<>();
        Set<String> found = new HashSet<>();

        TracedState.replay(hvx("run", object, "-f", "start", 99, "--trace").err(), (function, offset, state) -> {
            int pc = symbols.get(function) + offset;
            MatchResult rule = rules.stream()
                    .filter(each -> hex(each.group(1)) <= pc)
                    .reduce((first, last) -> last)
                    .orElseThrow();
            int frame = state.registers[Integer.parseInt(rule.group(2))] + (rule.group(3) == null ? 0 : 8);
            if (offset == 0) {
                callers.put(frame, state.registers.clone());
            }
            if (!function.equals("start")) {
                assertUnwinds(rule.group(4), frame, state, callers.get(frame));
                variables.forEach(variable -> found.addAll(check(variable, pc, frame, state)));
            }
        });

        assertThat(found).contains("100 regx", "5000000000 regx", "4 fbreg", "7 regx", "102 regx", "214 regx");
        assertThat(found).anyMatch(each -> each.matches("2\\d\\d fbreg"));
    }

    @Test
    void anInlinedCallIsAFrame() {
        Path object = compile("variables.c", "-O2", "-g");
        Object[] addresses = IntStream.range(0, 80).mapToObj(word -> 4 * word).toArray();

        assertThat(OutsideTool.named("llvm-symbolizer-22")
                        .run(Stream.concat(Stream.of("-sp", "--obj", object), Stream.of(addresses))
                                .toArray()))
                .containsPattern("twice at variables.c:8:14\\s+\\(inlined by\\) crowded at variables.c:19:14");
    }

    @Test
    void linesWrittenByHandCanBeLookedUp() throws IOException {
        Path source = Files.writeString(
                folder.resolve("f.s"), ".file 1 \"f.c\"\nf:\n.loc 1 4\nr0 = #1\n.loc 1 5\njumpr lr\n");
        Path object = folder.resolve("f.o");
        hvx("asm", source, "-o", object);

        assertThat(OutsideTool.named("llvm-symbolizer-22").run("--obj", object, 4))
                .contains("f.c:5");
        assertThat(dump(object, "--verify")).contains("No errors");
    }

    @ParameterizedTest
    @CsvSource({"-gdwarf-3, DWARF 4 and 5", "-fdebug-macro, macros", "-gsplit-dwarf, -split-dwarf"})
    void otherFormsAreRefusedByName(String flag, String message) {
        OutsideTool.named("clang-22");

        assertThat(hvx("compile", "--cflag=-g", SOURCES.resolve("variables.c"), "--cflag=" + flag)
                        .err())
                .contains(message);
    }

    private static void assertUnwinds(String rules, int frame, TracedState state, int[] caller) {
        int[] unwound = state.registers.clone();
        matches("R(\\d+)=\\[CFA(-\\d+)]", rules)
                .forEach(rule ->
                        unwound[Integer.parseInt(rule.group(1))] = state.word(frame + Integer.parseInt(rule.group(2))));
        assertThat(IntStream.concat(IntStream.rangeClosed(16, 27), IntStream.of(30, 31)))
                .allMatch(number -> unwound[number] == caller[number], rules);
    }

    /** Returns the variable's number with the kind of its place, if it is in a register or the frame. */
    private static List<String> check(MatchResult variable, int pc, int frame, TracedState state) {
        long expected = Long.parseLong(variable.group(2));
        return matches("\\[0x(\\w+), 0x(\\w+)\\): DW_OP_(regx|fbreg)(.*)", variable.group(1)).stream()
                .filter(entry -> hex(entry.group(1)) <= pc && pc < hex(entry.group(2)))
                .map(entry -> {
                    List<MatchResult> words = matches("regx R(\\d+)|fbreg ([+-]\\d+)", entry.group());
                    for (int index = 0; index < words.size(); index++) {
                        MatchResult word = words.get(index);
                        assertThat(
                                        word.group(1) == null
                                                ? state.word(frame + Integer.parseInt(word.group(2)))
                                                : state.registers[Integer.parseInt(word.group(1))])
                                .as("v%d at 0x%x", expected, pc)
                                .isEqualTo((int) (expected >> (Integer.SIZE * index)));
                    }
                    return expected + " " + entry.group(3);
                })
                .toList();
    }

    private Path compile(String name, String level, String flag) {
        OutsideTool.named("clang-22");
        Path object = folder.resolve(flag + ".o");
        assertThat(hvx("compile", SOURCES.resolve(name), "--cflag=" + level, "--cflag=" + flag, "-o", object)
                        .err())
                .isEmpty();
        return object;
    }

    private static String dump(Path object, String what) {
        return OutsideTool.named("llvm-dwarfdump-22").run(what, object);
    }

    private static List<MatchResult> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    private static int hex(String digits) {
        return Integer.parseInt(digits, 16);
    }
}
