package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.api.Aligner;
import hvx.cli.api.Lowerer;
import hvx.codegen.api.Compiler;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.FileTests;
import hvx.testkit.Kernels;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code align} and {@code lower} write keeps the memory contract through LLVM as it is shipped. */
class ShieldTest {
    private static final Target USUAL = new Target(Cpu.V66, 128);
    private static final Target OLDEST = new Target(Cpu.V60, 64);

    @TempDir
    Path folder;

    static List<Named<Source>> cases() throws IOException {
        List<Named<Source>> cases = new ArrayList<>();
        for (Path file : FileTests.under(Path.of("src/test/resources/hvx/cli/shield"))) {
            cases.add(Named.of(file.toString(), new Source(file.toString(), Files.readString(file))));
        }
        Stream.of(
                        "stencil_any_base",
                        "hvx_add_saturate",
                        "group_shift_zero",
                        "loop_store_feeds_load",
                        "mask_stored_as_bits",
                        "masked_tail_page_end",
                        "scalar_store_after_vector")
                .forEach(name -> cases.add(Named.of(name, kernel(name))));
        return cases;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void throughLlc(Source input) throws IOException {
        assertSame(input, USUAL, llc(align(input, USUAL), USUAL));
        assertSame(input, USUAL, llc(lowerer(USUAL).lower(input).ir(), USUAL));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void throughClang(Source input) throws IOException {
        assertSame(input, USUAL, clang(align(input, USUAL), USUAL));
        assertSame(input, USUAL, clang(lowerer(USUAL).lower(input).ir(), USUAL));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void throughTheToolkitAgain(Source input) {
        Source once = new Source("once.ll", align(input, USUAL));

        assertSame(input, USUAL, Candidate.ir(once));
        assertSame(input, USUAL, Candidate.object("own.o", lowerer(USUAL).compileToObject(once)));
        assertThat(align(once, USUAL)).isEqualTo(once.text());
    }

    @Test
    void withoutPredicatedLoads() throws IOException {
        Source input =
                new Source("small.ll", Files.readString(Path.of("src/test/resources/hvx/cli/shield/small_objects.ll")));

        assertSame(input, OLDEST, clang(align(input, OLDEST), OLDEST));
    }

    @Test
    void whicheverPassesRun() throws IOException {
        Source input = kernel("masked_tail_page_end");
        String ir = lowerer(USUAL).withPasses(List.of("shuffles")).lower(input).ir();

        assertSame(input, USUAL, llc(ir, USUAL));
    }

    @Test
    void aVolatileShortVectorKeepsItsWidthAndItsBlocks() throws IOException {
        Source input = new Source("volatile.ll", """
                define void @copy(ptr %out, ptr %in) {
                  %half = load volatile <64 x i8>, ptr %in, align 1
                  store volatile <64 x i8> %half, ptr %out, align 1
                  ret void
                }
                """);
        String ir = align(input, USUAL);

        assertSame(input, USUAL, Candidate.ir(new Source("aligned.ll", ir)));
        assertSame(input, USUAL, clang(ir, USUAL));
    }

    @Test
    void vectorsOfAFunctionWithoutHvxAreNotInlined() {
        Source input = new Source("mixed.ll", """
                define void @copy(ptr %out, ptr %in) "target-features"="+v66" {
                  %half = load <64 x i8>, ptr %in, align 1
                  store <64 x i8> %half, ptr %out, align 1
                  ret void
                }
                define void @caller(ptr %out, ptr %in) "target-features"="+v66,+hvxv66,+hvx-length128b" {
                  call void @copy(ptr %out, ptr %in)
                  ret void
                }
                """);

        assertThat(Aligner.standard().align(input).ir())
                .startsWith(input.text().substring(0, input.text().indexOf('}')))
                .contains("call void @copy(ptr %out, ptr %in) noinline");
    }

    @Test
    void theBackEndAloneTakesItToo() {
        Source input = kernel("stencil_any_base");
        byte[] object =
                Compiler.standard().withPasses(List.of()).toObject(new Source("aligned.ll", align(input, USUAL)));

        assertSame(input, USUAL, Candidate.object("own.o", object));
    }

    @ParameterizedTest
    @ValueSource(strings = {"add_u8", "divide_bytes", "stencil_any_base"})
    void ourBackEndLosesNothingByIt(String name) {
        Lowerer lowerer = lowerer(USUAL);
        String shielded = lowerer.withPasses(List.of()).lower(kernel(name)).ir();

        assertThat(shielded).contains("llvm.launder");
        assertThat(lowerer.compileToObject(new Source(name, shielded)))
                .isEqualTo(lowerer.compileToObject(kernel(name)));
    }

    private static Source kernel(String name) {
        return new Source(name, Kernels.named(name).ir());
    }

    private static String align(Source input, Target target) {
        return Aligner.standard()
                .withTarget(TargetOverride.of(target))
                .align(input)
                .ir();
    }

    private static Lowerer lowerer(Target target) {
        return Lowerer.standard().withTarget(TargetOverride.of(target));
    }

    private Candidate llc(String ir, Target target) throws IOException {
        String flags = "-mtriple=hexagon -mcpu=hexagon%1$s -mattr=+hvx%1$s,+hvx-length%2$db,-small-data -filetype=obj";
        return build("llc-22", flags, ir, target);
    }

    private Candidate clang(String ir, Target target) throws IOException {
        return build("clang-22", "--target=hexagon -m%s -mhvx -mhvx-length=%db -fvectorize -G0 -c", ir, target);
    }

    private Candidate build(String tool, String flags, String ir, Target target) throws IOException {
        Path object = folder.resolve("out.o");
        List<Object> arguments = new ArrayList<>(
                List.of(flags.formatted(target.cpu(), target.vectorBytes()).split(" ")));
        arguments.addAll(List.of("-O2", Files.writeString(folder.resolve("in.ll"), ir), "-o", object));
        OutsideTool.named(tool).run(arguments.toArray());
        return Candidate.object("out.o", Files.readAllBytes(object));
    }

    private static void assertSame(Source input, Target target, Candidate candidate) {
        Verification found = Verifier.standard()
                .withTarget(TargetOverride.of(target))
                .withTrials(30)
                .verify(input, candidate);

        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
    }
}
