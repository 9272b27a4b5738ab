package hvx.codegen.pass;

import static org.assertj.core.api.Assertions.assertThat;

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
import hvx.testkit.FileTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** IR text before and after some passes, and their remarks. */
public record Lowered(String input, Target target, String output, List<String> remarks) {
    @SafeVarargs
    public static Lowered by(String input, Target target, Pass<Function>... passes) {
        IrModule module = IrReader.read(new Source("input.ll", input));
        List<String> remarks = new ArrayList<>();
        for (Pass<Function> pass : passes) {
            for (Function function : module.definitions()) {
                pass.run(function, new PassContext(target, "", "", remark -> remarks.add(remark.text())));
            }
        }
        return new Lowered(input, target, IrPrinter.print(module), remarks);
    }

    /** The file tests of one package of the code generator. */
    public static List<Path> files(String folder) throws IOException {
        return FileTests.under("codegen/" + folder);
    }

    /** The instructions of the output that hold a match. */
    public long count(String regex) {
        return output.lines()
                .filter(line -> line.startsWith("  "))
                .filter(Pattern.compile(regex).asPredicate())
                .count();
    }

    /** Checks the input's comments: {@code ; remark: TEXT} is part of a remark, {@code ; count: N REGEX} a count. */
    public void assertMeetsItsComments() {
        FileTests.directives(input, "remark")
                .forEach(text -> assertThat(remarks).anyMatch(remark -> remark.contains(text), text));
        for (String count : FileTests.directives(input, "count")) {
            String[] words = count.split(" ", 2);
            assertThat(count(words[1])).as("%s%n%s%n%s", count, remarks, output).isEqualTo(Long.parseLong(words[0]));
        }
    }

    public void assertSameResults(Verifier verifier) {
        Verification found = verifier.withTarget(TargetOverride.of(target))
                .withQfloatOnlyWhereAllowed(true)
                .verify(new Source("input.ll", input), Candidate.ir(new Source("output.ll", output)));
        assertThat(found.outcome())
                .as(() -> found.report() + remarks + "\n" + input)
                .isEqualTo(Verification.Outcome.SAME);
    }
}
