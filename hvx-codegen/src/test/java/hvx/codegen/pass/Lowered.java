package hvx.codegen.pass;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Passes;
import hvx.codegen.legal.LegalForm;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.pass.Pass;
import hvx.core.pass.PassContext;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Text before and after some passes, and their remarks. */
public record Lowered(String input, Target target, String output, List<String> remarks) {

    public static Lowered by(String input, Target target, String... passes) {
        return by(input, target, CompileSettings.STANDARD.withLowerings(List.of(passes)));
    }

    public static Lowered by(String input, Target target, CompileSettings settings) {
        IrModule module = read(input);
        List<String> remarks = new ArrayList<>();
        Passes.lower(
                module,
                settings.withTarget(TargetOverride.of(target))
                        .withDiagnostics(settings.diagnostics().withRemarks(remark -> remarks.add(remark.text()))));
        return new Lowered(input, target, IrPrinter.print(module), remarks);
    }

    /** For steps that a user cannot choose by name. */
    public static Lowered through(String input, Target target, Pass<Function> steps) {
        IrModule module = read(input);
        module.definitions().each(function -> steps.run(function, PassContext.quiet(target)));
        return new Lowered(input, target, IrPrinter.print(module), List.of());
    }

    public static Target statedTarget(String input) {
        return read(input).definitions().getFirst().statedTarget();
    }

    /** The instructions of the output that hold a match. */
    public long count(String regex) {
        return output.lines()
                .filter(line -> line.startsWith("  ") || line.startsWith("\t"))
                .filter(Pattern.compile(regex).asPredicate())
                .count();
    }

    public void assertLegal() {
        assertThat(read(output)
                        .definitions()
                        .flatCollect(new LegalForm(target)::violations)
                        .toList())
                .as("%s", input)
                .isEmpty();
    }

    public void assertSameResults(Verifier verifier) {
        assertSameResults(
                verifier.withTarget(TargetOverride.of(target)), Candidate.ir(new Source("output.ll", output)));
    }

    /** Holds to the input something else that was made of it. */
    public void assertSameResults(Verifier verifier, Candidate candidate) {
        Verification found = verifier.withQfloatOnlyWhereAllowed(true).verify(new Source("input.ll", input), candidate);
        assertThat(found.outcome())
                .as(() -> found.report() + remarks + "\n" + input)
                .isEqualTo(Verification.Outcome.SAME);
    }

    private static IrModule read(String text) {
        return IrReader.read(new Source("input.ll", text));
    }
}
