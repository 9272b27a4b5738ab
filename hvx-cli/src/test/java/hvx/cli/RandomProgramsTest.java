package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.api.Lowerer;
import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import hvx.testkit.program.RandomProgram;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles random programs and checks them against the interpreter. {@code -Dhvx.programs=10000} runs more. */
class RandomProgramsTest {
    private static final int PROGRAMS = Integer.getInteger("hvx.programs", 16);

    /** Every fourth goes to the back end alone, with no lowering or aligning before it. */
    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void agreeWithTheInterpreter(int vectorBytes) {
        Verifier verifier = Verifier.standard().withTrials(4).withFunction("kernel");
        for (int seed = 0; seed < PROGRAMS; seed++) {
            Source source = new Source("seed" + seed + ".ll", RandomProgram.generate(seed, vectorBytes));
            byte[] object = seed % 4 == 3
                    ? Compiler.standard().toObject(source)
                    : Lowerer.standard().compileToObject(source);
            Verification found = verifier.verify(source, Candidate.object("program.o", object));
            assertThat(found.outcome()).as(() -> source.name() + found.report()).isNotEqualTo(Outcome.DIFFERENT);
            assertThat(found.verdicts().get(0).agreed())
                    .as(() -> source.name() + found.report())
                    .isGreaterThanOrEqualTo(4);
        }
    }
}
