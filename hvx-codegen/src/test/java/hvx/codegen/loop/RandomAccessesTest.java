package hvx.codegen.loop;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.api.Aligner;
import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random accesses keep their results and the memory contract. {@code -Dhvx.seeds=N} tries more of them. */
class RandomAccessesTest {
    private static final int TRIALS = 40;

    static LongStream seeds() {
        LongStream thatFoundFaults = LongStream.of(762, 909);
        return LongStream.concat(thatFoundFaults, LongStream.range(0, Long.getLong("hvx.seeds", 50)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void groups(long seed) {
        Draft draft = new Draft(seed);
        Source input = new RandomGroups(draft).write();
        String aligned = align(input, draft, seed % 4 != 0);

        assertThat(aligned.lines()).noneMatch(line -> line.startsWith("  ") && line.contains("@llvm.masked"));
        assertSameResults(input, draft, ir(aligned));
    }

    /** Half of them go through our back end, and not always realigned, so that each kind of version is pipelined. */
    @ParameterizedTest
    @MethodSource("seeds")
    void loops(long seed) {
        Draft draft = new Draft(seed);
        Source input = new RandomLoop(draft, RandomLoop.Shape.PLAIN).write();
        Compiler compiler = compiler(draft).withAlways(seed % 8 != 7);

        assertSameResults(
                input,
                draft,
                switch ((int) (seed % 4)) {
                    case 0 -> ir(align(input, draft, true));
                    case 2 -> ir(compiler.toLoweredIr(input));
                    default -> Candidate.object("loop.o", compiler.toObject(input));
                });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void loopsWithBranchesOrRunTimeSteps(long seed) {
        Draft draft = new Draft(seed);
        Source input = new RandomLoop(draft, List.of(RandomLoop.Shape.values()).get(1 + (int) (seed / 2 % 4))).write();
        assertSameResults(
                input,
                draft,
                seed % 2 == 0
                        ? ir(align(input, draft, true))
                        : Candidate.object("loop.o", compiler(draft).toObject(input)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void evenAndOddLanes(long seed) {
        Draft draft = new Draft(seed);
        Source input = new RandomEvenOdd(draft).write();

        assertSameResults(input, draft, ir(align(input, draft, true)));
    }

    @Test
    void mostRandomLoopsBecomeStreams() {
        List<String> remarks = new ArrayList<>();
        for (int seed = 0; seed < 30; seed++) {
            Draft draft = new Draft(seed);
            compiler(draft)
                    .withPasses(List.of("align"))
                    .withAlways(true)
                    .withRemarks(remark -> remarks.add(remark.text()))
                    .toLoweredIr(new RandomLoop(draft, RandomLoop.Shape.PLAIN).write());
        }

        assertThat(remarks)
                .filteredOn(text -> text.startsWith("realigned loop"))
                .hasSizeGreaterThan(18);
    }

    private static Compiler compiler(Draft draft) {
        return Compiler.standard().withTarget(TargetOverride.of(draft.target));
    }

    private static String align(Source input, Draft draft, boolean always) {
        return Aligner.standard()
                .withTarget(TargetOverride.of(draft.target))
                .withAlways(always)
                .align(input)
                .ir();
    }

    private static Candidate ir(String text) {
        return Candidate.ir(new Source("realigned.ll", text));
    }

    private static void assertSameResults(Source input, Draft draft, Candidate candidate) {
        Verification found = Verifier.standard()
                .withTarget(TargetOverride.of(draft.target))
                .withTrials(TRIALS)
                .verify(input, candidate);
        assertThat(found.outcome())
                .as(() -> draft.target + "\n" + found.report() + input.text())
                .isEqualTo(Verification.Outcome.SAME);
    }
}
