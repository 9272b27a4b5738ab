package hvx.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.text.IrReader;
import hvx.testkit.FileCase;
import hvx.testkit.FileTests;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesTest {
    private static final Map<String, ThrowingConsumer<FileCase>> COMMANDS = Map.of("read", FilesTest::read);

    @TestFactory
    List<DynamicTest> files() throws IOException {
        return FileTests.of(COMMANDS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run: read, at: 1:1, att: 2:2 | unknown directives
            run: reed, at: 1:1           | 'run' must be one of [read]
            at: 1:1                      | 'run' must be one of [read]
            run: read, run: read         | 'run' stands more than once
            run: read, at: 7:1           | in.ll:7:1
            """)
    void aCaseWithAWrongDirectiveFails(String directives, String complaint) {
        String text = "; case: the file is empty\n; " + directives.replace(", ", "\n; ") + "\n";

        assertThat(FileCase.parse("bad.ll", text)).singleElement().satisfies(test -> assertThatThrownBy(
                        () -> FileTests.run(test, COMMANDS))
                .hasMessageContaining(complaint));
    }

    private static void read(FileCase test) {
        FileCase.Directive place = test.directives("at").get(0);

        assertThatThrownBy(() -> IrReader.read(new Source("in.ll", place.below().strip())))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("in.ll:" + place.value() + ": error: "
                        + test.one("case").orElseThrow());
    }
}
