package hvx.codegen.pass;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** IR text before and after some passes, and their remarks. */
public record Lowered(String input, Target target, String output, List<String> remarks) {
    public static Lowered by(String input, Target target, FunctionPass... passes) {
        IrModule module = IrReader.read(new Source("input.ll", input));
        List<String> remarks = new ArrayList<>();
        for (FunctionPass pass : passes) {
            for (Function function : module.definitions()) {
                pass.run(function, new PassContext(target, (cause, text) -> remarks.add(text)));
            }
        }
        return new Lowered(input, target, IrPrinter.print(module), remarks);
    }

    /** The file tests of one package of the code generator. */
    public static List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/hvx/codegen", folder))) {
            return files.sorted().toList();
        }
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
        directives("; remark: ").forEach(text -> assertThat(remarks).anyMatch(remark -> remark.contains(text), text));
        for (String count : directives("; count: ")) {
            String[] words = count.split(" ", 2);
            assertThat(count(words[1])).as("%s%n%s%n%s", count, remarks, output).isEqualTo(Long.parseLong(words[0]));
        }
    }

    public void assertSameResults(Verifier verifier) {
        Verification found = verifier.withTarget(TargetOverride.of(target))
                .verify(new Source("input.ll", input), Candidate.ir(new Source("output.ll", output)));
        assertThat(found.outcome())
                .as(() -> found.report() + remarks + "\n" + input)
                .isEqualTo(Verification.Outcome.SAME);
    }

    private List<String> directives(String prefix) {
        return input.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
