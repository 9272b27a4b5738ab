package hvx.cli.random;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.api.Lowerer;
import hvx.cli.random.Campaign.Summary;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import hvx.testkit.OutsideTool;
import hvx.testkit.program.RandomProgram;
import hvx.testkit.random.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles random IR and checks it against the interpreter. {@code hvx-testkit/random ir} runs more. */
class RandomProgramsTest {
    private static final IrComparison ALONE = new IrComparison(Optional.empty(), UnaryOperator.identity());

    @Test
    void agreeWithTheInterpreter() {
        assertThat(new Campaign<>(ALONE, "ir").run(0, 60)).isEqualTo(new Summary(60, 0, 0));
    }

    @Test
    void callAndAreCalledByClangsCode() {
        IrComparison mixed = new IrComparison(Optional.of(OutsideTool.named("clang-22")), UnaryOperator.identity());
        Campaign<RandomProgram> campaign = new Campaign<>(mixed, "ir");
        Predicate<Long> callsBack = seed -> {
            RandomProgram program = mixed.generate(Dice.seeded(seed), seed);
            return mixed.isSplit(program, seed) && program.otherHalf().contains("declare");
        };
        for (long seed : seeds(callsBack, 5)) {
            assertThat(campaign.run(seed, 1)).isEqualTo(new Summary(1, 0, 0));
        }
    }

    /** Verify also sees a stray read, and a stray write of the bytes that were there. */
    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void keepTheMemoryContract(int vectorBytes) {
        Verifier verifier = Verifier.standard().withTrials(4).withFunction("kernel");
        for (int seed = 0; seed < 8; seed++) {
            RandomProgram program = new RandomProgram(Dice.seeded(seed), 66, vectorBytes);
            Source reference = new Source("seed" + seed + ".ll", program.reference());
            byte[] object = Lowerer.standard().compileToObject(new Source(reference.name(), program.toString()));
            Verification found = verifier.verify(reference, Candidate.object("program.o", object));
            assertThat(found.outcome())
                    .as(() -> reference.name() + found.report())
                    .isNotEqualTo(Outcome.DIFFERENT);
            assertThat(found.verdicts().get(0).agreed())
                    .as(() -> reference.name() + found.report())
                    .isGreaterThanOrEqualTo(4);
        }
    }

    @Test
    void aMiscompileIsFoundReducedAndSaved(@TempDir Path findings) throws IOException {
        IrComparison faulty = new IrComparison(Optional.empty(), ir -> ir.replace("= ashr ", "= lshr "));
        long seed = seeds(
                        each -> {
                            RandomProgram program = faulty.generate(Dice.seeded(each), each);
                            return program.toString().contains("= ashr ")
                                    && program.toString().lines().count() > 60
                                    && faulty.compare(List.of(program), each, findings)
                                            .isPresent();
                        },
                        1)
                .get(0);

        assertThat(new Campaign<>(faulty, findings, 300, line -> {}).run(seed, 1))
                .isEqualTo(new Summary(0, 1, 0));
        assertThat(findings.resolve(seed + "/finding.txt")).content().contains("the results differ");
        assertThat(Files.readAllLines(findings.resolve(seed + "/program.ll")))
                .hasSizeLessThan(25)
                .anyMatch(line -> line.contains("= ashr "));
    }

    @Test
    void aRefusalIsAFailure(@TempDir Path findings) {
        IrComparison faulty = new IrComparison(Optional.empty(), ir -> ir.replace("ret void", "ret i32 0"));
        assertThat(new Campaign<>(faulty, findings, 0, line -> {}).run(0, 3)).isEqualTo(new Summary(0, 3, 0));
    }

    private static List<Long> seeds(Predicate<Long> wanted, int count) {
        List<Long> seeds =
                LongStream.range(0, 2000).boxed().filter(wanted).limit(count).toList();
        assertThat(seeds).hasSize(count);
        return seeds;
    }
}
