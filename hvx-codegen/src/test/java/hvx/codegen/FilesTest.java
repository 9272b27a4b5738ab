package hvx.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.api.Aligner;
import hvx.align.api.Alignment;
import hvx.codegen.api.Compiler;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.pass.Lowered;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import hvx.testkit.FileCase;
import hvx.testkit.FileTests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The file tests of the passes. Whatever the command, its output must do what its input does. */
class FilesTest {
    @TestFactory
    List<DynamicTest> files() throws IOException {
        return FileTests.of(
                Map.of("align", FilesTest::align, "lower", FilesTest::lower, "compile", FilesTest::compile));
    }

    private static void align(FileCase test) {
        Alignment aligned = Aligner.standard()
                .withTarget(override(test))
                .withAlways(has(test, "always"))
                .align(source(test));
        Lowered result = new Lowered(
                test.text(),
                target(test),
                aligned.ir(),
                List.of(aligned.report().text()));

        assertExpected(test, result);
        result.assertSameResults(verifier(test, 60));
    }

    /** Where {@code types} comes last, the output must be in the legal form, which a second run leaves alone. */
    private static void lower(FileCase test) {
        List<String> passes = passes(test);
        Lowered result = Lowered.by(
                test.text(),
                target(test),
                CompileSettings.STANDARD.withLowerings(passes).withAlways(has(test, "always")));

        assertExpected(test, result);
        if (passes.get(passes.size() - 1).equals("types")) {
            result.assertLegal();
            assertThat(Lowered.by(result.output(), result.target(), "types").output())
                    .isEqualTo(result.output());
        }
        result.assertSameResults(verifier(test, 30));
    }

    private static void compile(FileCase test) {
        Compiler compiler = Compiler.standard()
                .withTarget(override(test))
                .withPasses(passes(test))
                .withAlways(has(test, "always"));
        List<String> remarks = new ArrayList<>();
        String assembly =
                compiler.withRemarks(remark -> remarks.add(remark.text())).toAssembly(source(test));
        Lowered result = new Lowered(test.text(), target(test), assembly.replaceAll("//.*", ""), remarks);
        Verifier verifier = verifier(test, 60).withTarget(override(test));

        assertExpected(test, result);
        result.assertSameResults(verifier, Candidate.assembly(new Source("case.s", assembly)));
        if (has(test, "pic")) {
            result.assertSameResults(
                    verifier,
                    Candidate.object(
                            "case.o", compiler.withPositionIndependence(true).toObject(source(test))));
        }
    }

    private static void assertExpected(FileCase test, Lowered result) {
        test.all("remark")
                .forEach(text -> assertThat(String.join("\n", result.remarks())).contains(text));
        test.all("expect").forEach(pattern -> assertThat(result.output()).containsPattern(pattern));
        test.all("reject").forEach(pattern -> assertThat(result.output()).doesNotContainPattern(pattern));
        for (String count : test.all("count")) {
            String[] words = count.split(" ", 2);
            assertThat(result.count(words[1]))
                    .as("%s%n%s%n%s", count, result.remarks(), result.output())
                    .isEqualTo(Long.parseLong(words[0]));
        }
    }

    private static Verifier verifier(FileCase test, int trials) {
        Verifier verifier = Verifier.standard().withTrials(trials);
        for (String bound : test.all("argument")) {
            String[] words = bound.split(" ", -1);
            verifier = verifier.withArgument(words[0], Long.parseLong(words[1]), Long.parseLong(words[2]));
        }
        return verifier;
    }

    private static List<String> passes(FileCase test) {
        return test.one("passes")
                .map(names -> names.isEmpty() ? List.<String>of() : List.of(names.split(" ")))
                .orElse(Compiler.standard().passes());
    }

    private static boolean has(FileCase test, String option) {
        assertThat(test.all("option")).isSubsetOf("always", "pic");
        return test.all("option").contains(option);
    }

    private static TargetOverride override(FileCase test) {
        return test.one("target")
                .map(text -> text.split(" "))
                .map(words -> TargetOverride.of(
                        new Target(Cpu.valueOf(words[0].toUpperCase(Locale.ROOT)), Integer.parseInt(words[1]))))
                .orElse(TargetOverride.NONE);
    }

    private static Target target(FileCase test) {
        return override(test).applyTo(Lowered.statedTarget(test.text()));
    }

    private static Source source(FileCase test) {
        return new Source("case.ll", test.text());
    }
}
