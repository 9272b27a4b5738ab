package hvx.codegen.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.codegen.driver.Passes;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.pass.Lowered;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.FileTests;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class LegalizeTypesTest {
    private static final List<Cpu> CPUS = List.of(Cpu.V60, Cpu.V62, Cpu.V66, Cpu.V68, Cpu.V73);
    private static final Verifier QUICK = Verifier.standard().withTrials(8);

    /** More seeds may be asked for with {@code -Dhvx.seeds}. */
    private static final int SEEDS = Integer.getInteger("hvx.seeds", 80);

    @TestFactory
    Stream<DynamicTest> randomOperationsKeepTheirResults() {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> {
                    Target target = new Target(CPUS.get(seed / 2 % CPUS.size()), seed / 10 % 2 == seed % 2 ? 128 : 64);
                    assertRight(Lowered.by(RandomOperations.function(seed), target, "types"), QUICK);
                }));
    }

    @TestFactory
    Stream<DynamicTest> hazardsKeepTheMemoryContract() {
        return Kernels.hazards().stream()
                .map(kernel -> dynamicTest(kernel.name(), () -> assertRight(inItsOwnTarget(kernel.ir()), QUICK)));
    }

    @Test
    void withoutHvxNoVectorIsLeft() throws IOException {
        Lowered lowered = Lowered.through(
                file("blend").replace("\"target-cpu\"", "\"target-features\"=\"-hvx\" \"target-cpu\""),
                Target.DEFAULT,
                Passes.types());

        assertThat(lowered.count("<\\d+ x")).isZero();
        assertRight(lowered, QUICK);
    }

    @Test
    void unusualBoundariesComeOutWellFormedAndLegal() throws IOException {
        String input = Files.readString(FileTests.under(Path.of("src/test/resources/hvx/codegen/boundaries"))
                .get(0));

        Lowered.by(input, Target.DEFAULT, "types").assertLegal();
    }

    @Test
    void theCheckerNamesWhatIsNotLegal() throws IOException {
        Function function = IrReader.read(new Source("in.ll", file("average")))
                .definitions()
                .getOnly();

        assertThat(new LegalForm(Target.DEFAULT)
                        .violations(function)
                        .collect(LegalForm.Violation::what)
                        .toList())
                .contains("load on <128 x i8>", "add on <128 x i32>", "store on <128 x i8>");
    }

    @Test
    void llcCompilesTheOutputRightly(@TempDir Path folder) throws IOException {
        OutsideTool llc = OutsideTool.named("llc-22");
        for (String name : List.of(
                "blend",
                "accumulator",
                "dot_product",
                "short_vector",
                "lane_masks",
                "qfloat",
                "qfloat_forbidden",
                "ieee_instructions")) {
            Lowered lowered = inItsOwnTarget(file(name));
            Path object = folder.resolve(name + ".o");
            String features = "-mattr=+hvx" + lowered.target().cpu() + ",+hvx-length128b,-small-data"
                    + (lowered.target().cpu().isAtLeast(Cpu.V68) ? ",+hvx-qfloat" : "");
            llc.run(
                    "-mtriple=hexagon",
                    features,
                    "-O2",
                    "-hvc-va=0",
                    "-filetype=obj",
                    "-o",
                    object,
                    Files.writeString(folder.resolve(name + ".ll"), lowered.output()));

            Verification found = QUICK.withQfloatOnlyWhereAllowed(true)
                    .verify(new Source(name, lowered.input()), Candidate.object(name, Files.readAllBytes(object)));

            assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
        }
    }

    private static String file(String name) throws IOException {
        return Files.readString(FileTests.ROOT.resolve("types/" + name + ".ll"));
    }

    private static Lowered inItsOwnTarget(String input) {
        return Lowered.by(input, Lowered.statedTarget(input), "types");
    }

    private static void assertRight(Lowered lowered, Verifier verifier) {
        lowered.assertLegal();
        lowered.assertSameResults(verifier);
    }
}
