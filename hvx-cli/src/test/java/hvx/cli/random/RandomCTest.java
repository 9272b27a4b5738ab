package hvx.cli.random;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.random.Campaign.Summary;
import hvx.testkit.OutsideTool;
import hvx.testkit.c.RandomC;
import hvx.testkit.random.Dice;
import hvx.testkit.random.Reducer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles random C and compares it with the host's build. {@code hvx-testkit/random c} runs more. */
class RandomCTest {
    private final OutsideTool clang = OutsideTool.named("clang-22");
    private final CComparison comparison = new CComparison(clang, UnaryOperator.identity());

    @TempDir
    Path folder;

    /** Each batch has its own level of optimization, and the second is split with clang. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void agreesWithTheHost(long batch) {
        assertThat(new Campaign<>(comparison, "c").run(batch * comparison.batchSize(), 2))
                .isEqualTo(new Summary(2, 0, 0));
    }

    @Test
    void hasNoUndefinedBehaviour() {
        assertDefined(IntStream.range(0, 16)
                .mapToObj(seed -> new RandomC(Dice.seeded(seed), seed, seed % 2 == 0))
                .toList());
    }

    @Test
    void isReducedToAFewLinesThatAreStillDefined() {
        List<RandomC> reduced = new ArrayList<>();
        for (String wanted : List.of("switch (", "goto L", "__builtin_va_arg")) {
            int number = reduced.size();
            int seed = IntStream.range(0, 100)
                    .filter(each -> new RandomC(Dice.seeded(each), number, false)
                            .toString()
                            .contains(wanted))
                    .findFirst()
                    .orElseThrow();
            RandomC program = Reducer.reduce(
                    dice -> new RandomC(dice, number, false),
                    seed,
                    each -> each.toString().contains(wanted),
                    1000);
            assertThat(program.toString()).contains(wanted).hasSizeLessThan(600);
            reduced.add(program);
        }
        assertDefined(reduced);
    }

    @Test
    void aMiscompileIsFoundReducedAndSaved() throws IOException {
        CComparison faulty = new CComparison(clang, ir -> ir.replace("@llvm.fshl.", "@llvm.fshr."));
        String whole = RandomC.source(List.of(faulty.generate(Dice.seeded(0), 0)));

        assertThat(new Campaign<>(faulty, folder, 4, line -> {}).run(0, 1)).isEqualTo(new Summary(0, 1, 0));
        assertThat(folder.resolve("0/finding.txt")).content().contains("the results differ");
        assertThat(Files.readString(folder.resolve("0/program.c")))
                .contains("int main")
                .hasSizeLessThan(whole.length());
    }

    @Test
    void wrongIrFromClangIsCountedAsSkipped() throws IOException {
        Path script = Files.writeString(folder.resolve("clang"), """
                #!/bin/sh
                for word; do
                  case $word in
                  --target=*) forHexagon=true ;;
                  *.c) ${forHexagon-false} && sed -i.old s/0123456789abcdef/fedcba9876543210/ "$word" ;;
                  esac
                done
                exec '%s' "$@"
                """.formatted(clang.program()));
        assertThat(script.toFile().setExecutable(true)).isTrue();
        CComparison misled = new CComparison(new OutsideTool(script), UnaryOperator.identity());

        assertThat(new Campaign<>(misled, folder, 0, line -> {}).run(0, 1)).isEqualTo(new Summary(0, 0, 1));
        assertThat(folder.resolve("0/finding.txt")).content().contains("clang's IR differs");
    }

    /** The sanitizer traps, and a read of what was never set would change a hash. */
    private void assertDefined(List<RandomC> programs) {
        Path source = Campaign.write(folder.resolve("programs.c"), RandomC.source(programs));
        String checked = comparison.runOnHost(
                source,
                "-fsanitize=undefined,float-cast-overflow",
                "-fsanitize-trap=all",
                "-ftrivial-auto-var-init=pattern");
        assertThat(checked).hasLineCount(programs.size()).isEqualTo(comparison.runOnHost(source, "-funsigned-char"));
    }
}
