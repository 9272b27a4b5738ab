package hvx.codegen.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.FileTests;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each file gives text that its remarks hold and patterns that its code holds, and is verified from one trip up. */
class LoopsTest {

    @TestFactory
    List<DynamicTest> loops() throws IOException {
        return FileTests.under("codegen/schedule/loops").stream()
                .map(file -> dynamicTest(file.getFileName().toString(), () -> check(Files.readString(file))))
                .toList();
    }

    private static void check(String text) {
        Source source = new Source("loop.ll", text);
        StringJoiner remarks = new StringJoiner("\n");
        String code = Compiler.standard()
                .withPasses(List.of())
                .withRemarks(remark -> remarks.add(remark.text()))
                .toAssembly(source);
        FileTests.directives(text, "remark")
                .forEach(remark -> assertThat(remarks.toString()).contains(remark));
        FileTests.directives(text, "expect").forEach(pattern -> assertThat(code).containsPattern(pattern));
        Verification found = Verifier.standard()
                .withTrials(60)
                .withArgument("n", 1, 14)
                .verify(source, Candidate.assembly(new Source("loop.s", code)));
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
    }
}
