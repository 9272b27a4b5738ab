package hvx.codegen.schedule;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.codegen.driver.CodeGenerator;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each file gives text that its remarks hold and patterns that its code holds, and is verified from one trip up. */
class LoopsTest {
    private static final Pattern DIRECTIVE = Pattern.compile("^; (remark|expect): (.*)$", Pattern.MULTILINE);

    @TestFactory
    List<DynamicTest> loops() throws IOException, URISyntaxException {
        try (Stream<Path> files = Files.list(
                Path.of(requireNonNull(LoopsTest.class.getResource("loops")).toURI()))) {
            return files.sorted()
                    .map(file -> dynamicTest(file.getFileName().toString(), () -> check(Files.readString(file))))
                    .toList();
        }
    }

    private static void check(String text) {
        Source source = new Source("loop.ll", text);
        StringJoiner remarks = new StringJoiner("\n");
        String code = new CodeGenerator(TargetOverride.NONE, false, (place, remark) -> remarks.add(remark))
                .assembly(IrReader.read(source));
        DIRECTIVE.matcher(text).results().forEach(directive -> {
            if (directive.group(1).equals("remark")) {
                assertThat(remarks.toString()).contains(directive.group(2));
            } else {
                assertThat(code).containsPattern(directive.group(2));
            }
        });
        Verification found = Verifier.standard()
                .withTrials(60)
                .withArgument("n", 1, 14)
                .verify(source, Candidate.assembly(new Source("loop.s", code)));
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
    }
}
