package hvx.core.text;

import static hvx.core.text.Samples.read;
import static hvx.core.text.Samples.reprint;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BadInputTest {
    private static final Pattern TOKEN = Pattern.compile("[-%@!#$.\\w]+|\"[^\"]*\"|\\s+|.");
    private static final int MUTANTS = 4000;

    @Test
    void namesWhatABinaryFileIs() {
        assertRefused("BC\300\3365\24\0\0".getBytes(ISO_8859_1), "in.ll: error: this is LLVM bitcode");
        assertRefused("\177ELF\1\1\1\0".getBytes(ISO_8859_1), "in.ll: error: this is an ELF file");
        assertRefused(
                "declare void @f()".getBytes(UTF_16), "in.ll:1:1: error: unexpected byte; this must be UTF-8 text");
        assertRefused("\033[32m; green".getBytes(ISO_8859_1), "in.ll:1:1: error: unexpected character U+001B (escape)");
        assertRefused("declare void @\"é\"()".getBytes(ISO_8859_1), "in.ll:1:16: error: this string is not UTF-8");
    }

    @Test
    void refusesDeepNestingBeforeTheStackRunsOut() {
        int depth = 20_000;
        String byBrackets = "@g = external global " + "[1 x ".repeat(depth) + "i8" + "]".repeat(depth);
        String inward = chainOfTypes(IntStream.rangeClosed(1, depth));
        String outward = chainOfTypes(IntStream.rangeClosed(1, depth).map(level -> depth + 1 - level));

        assertThat(List.of(byBrackets, inward, outward)).allSatisfy(text -> assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("nest more than 100 deep"));
    }

    @Test
    void refusesEveryTruncationOfAModuleThatEndsInWhatItUses() {
        String text = Samples.forms().strip();

        for (int length = text.indexOf("@first") + 1; length < text.length(); length += 7) {
            String start = text.substring(0, length);
            assertThatThrownBy(() -> read(start), "%d characters", length).isInstanceOf(InputException.class);
        }
    }

    @Test
    void aMutantIsRefusedOrPrintsAsIrThatReadsBack() {
        List<String> tokens =
                TOKEN.matcher(Samples.forms()).results().map(MatchResult::group).toList();
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < MUTANTS; round++) {
            String printed;
            try {
                printed = reprint(mutate(tokens, random));
            } catch (InputException refusal) {
                assertThat(refusal.location().line()).as(refusal.getMessage()).isPositive();
                refused++;
                continue;
            }
            assertThat(reprint(printed)).isEqualTo(printed);
        }
        assertThat(refused).isStrictlyBetween(MUTANTS / 2, MUTANTS);
    }

    private static String mutate(List<String> tokens, Random random) {
        List<String> mutant = new ArrayList<>(tokens);
        int place = random.nextInt(tokens.size());
        String other = tokens.get(random.nextInt(tokens.size()));
        switch (random.nextInt(3)) {
            case 0 -> mutant.remove(place);
            case 1 -> mutant.set(place, other);
            default -> mutant.add(place, other + " ");
        }
        return String.join("", mutant);
    }

    private static String chainOfTypes(IntStream levels) {
        return levels.mapToObj(level -> "%t" + level + " = type { %t" + (level - 1) + " }\n")
                .collect(Collectors.joining("", "%t0 = type {}\n", ""));
    }

    private static void assertRefused(byte[] file, String message) {
        assertThatThrownBy(() -> IrReader.read(Source.of("in.ll", file)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }
}
