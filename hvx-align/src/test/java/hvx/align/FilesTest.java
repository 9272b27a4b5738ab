package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.testkit.FileTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file must keep its results, and says in comments what else to expect: {@code ; reports: TEXT} is part of the
 * report, and {@code ; count: N REGEX} counts instructions of the output. {@code ; always} overrides the cost model.
 */
class FilesTest {
    static List<Path> cases() throws IOException {
        return FileTests.under("align/cases");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void meetsItsExpectations(Path file) throws IOException {
        Source input = new Source("case.ll", Files.readString(file));
        Realigned result =
                Realigned.of(input, TargetOverride.NONE, input.text().lines().anyMatch("; always"::equals));

        assertThat(result.report().text()).contains(FileTests.directives(input.text(), "reports"));
        for (String count : FileTests.directives(input.text(), "count")) {
            String[] words = count.split(" ", 2);
            assertThat(result.count(words[1])).as(count + "\n" + result.ir()).isEqualTo(Long.parseLong(words[0]));
        }
        result.assertSameResults(60);
    }
}
