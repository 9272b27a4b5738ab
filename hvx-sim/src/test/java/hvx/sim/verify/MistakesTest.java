package hvx.sim.verify;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes of the sorts that people make, written out in C. The default settings find each in clang's object. */
class MistakesTest {
    /** LLVM's aligner is off: it makes right code load blocks that the source does not touch. */
    private static final String FLAGS =
            "--target=hexagon-unknown-linux-musl -mv68 -mhvx -O2 -ffreestanding -fno-pic -G0 -w"
                    + " -fno-stack-protector -ffp-contract=off -mllvm -hvc-va=0";
    /** Finding nothing takes longest, so the right code gets all its trials only when many bugs are asked for. */
    private static final boolean IS_THOROUGH = Integer.getInteger("hvx.bugs") != null;

    @ParameterizedTest
    @ValueSource(strings = {"values.c", "shapes.c", "state.c", "descriptors.c"})
    void eachIsFoundAndTheRightCodeIsNotDifferent(String name, @TempDir Path folder) throws IOException {
        for (String file : List.of(name, "mistakes.h")) {
            try (InputStream stream = requireNonNull(MistakesTest.class.getResourceAsStream(file))) {
                Files.copy(stream, folder.resolve(file));
            }
        }
        Path source = folder.resolve(name);
        Source input = new Source("input.ll", Files.readString(compile(source, "-S -emit-llvm")));

        Verification wrong = Verifier.standard().verify(input, object(source, "-c -DBUG"));
        Verification right = Verifier.standard()
                .withTrials(IS_THOROUGH ? Verifier.DEFAULT_TRIALS : 10)
                .verify(input, object(source, "-c"));

        assertThat(wrong.verdicts())
                .filteredOn(verdict -> !verdict.function().startsWith("right_"))
                .extracting(Verdict::outcome)
                .as(wrong.report())
                .containsOnly(Outcome.DIFFERENT);
        assertThat(right.outcome())
                .as(right.report())
                .isIn(Outcome.SAME, IS_THOROUGH ? Outcome.SAME : Outcome.UNDECIDED);
    }

    private static Candidate object(Path source, String flags) throws IOException {
        return Candidate.object("candidate.o", Files.readAllBytes(compile(source, flags)));
    }

    private static Path compile(Path source, String flags) {
        Path output = source.resolveSibling("output");
        OutsideTool.named("clang-22")
                .run(Stream.concat(Arrays.stream((FLAGS + " " + flags).split(" ")), Stream.of(source, "-o", output))
                        .toArray());
        return output;
    }
}
