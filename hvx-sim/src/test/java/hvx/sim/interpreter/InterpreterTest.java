package hvx.sim.interpreter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.core.api.TargetOverride;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each function of {@code cases.ll} that follows a line {@code ; expect: ..}. That gives the result's bytes from
 * the lowest, with {@code ??} for poison and {@code *n} for repeats, or how the run halts.
 */
class InterpreterTest {
    private static final Pattern CASE = Pattern.compile("; expect: (.*)\ndefine [^@]*@(\\w+)");
    private static final Pattern REPEAT = Pattern.compile("(\\S\\S)\\*(\\d+)");

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        String text;
        try (InputStream stream = getClass().getResourceAsStream("cases.ll")) {
            text = new String(stream.readAllBytes(), UTF_8).replace("\r", "");
        }
        FlatMemory memory = new FlatMemory(text, TargetOverride.NONE);
        return CASE.matcher(text)
                .results()
                .map(found -> dynamicTest(found.group(2), () -> assertThat(outcome(memory, found.group(2)))
                        .isEqualTo(expand(found.group(1)))));
    }

    private static String outcome(FlatMemory memory, String function) {
        try {
            MarkedBytes result = memory.run(function);
            return IntStream.range(0, result.size())
                    .mapToObj(at -> Marks.isPoison(result.marks()[at]) ? "??" : "%02x".formatted(result.bytes()[at]))
                    .collect(Collectors.joining(" "));
        } catch (Halt halt) {
            return halt.kind() + ": " + halt.getMessage();
        }
    }

    private static String expand(String expected) {
        return REPEAT.matcher(expected).replaceAll(found -> (found.group(1) + " ")
                .repeat(Integer.parseInt(found.group(2)))
                .strip());
    }
}
