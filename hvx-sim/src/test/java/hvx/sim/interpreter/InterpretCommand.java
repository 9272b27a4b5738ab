package hvx.sim.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import hvx.core.api.TargetOverride;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.testkit.FileCase;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs each function that follows an {@code expect} directive. That gives the result's bytes from
 * the lowest, with {@code ??} for poison and {@code *n} for repeats, or how the run halts.
 */
public final class InterpretCommand {
    private static final Pattern DEFINITION = Pattern.compile("\\ndefine [^@]*@(\\w+)");
    private static final Pattern REPEAT = Pattern.compile("(\\S\\S)\\*(\\d+)");

    private InterpretCommand() {}

    public static void run(FileCase test) {
        FlatMemory memory = new FlatMemory(test.text(), TargetOverride.NONE);
        assertThat(test.all("expect")).isNotEmpty();
        assertSoftly(softly -> test.directives("expect").forEach(expected -> {
            Matcher function = DEFINITION.matcher(expected.below());
            assertThat(function.lookingAt())
                    .as("a function follows " + expected.value())
                    .isTrue();
            softly.assertThat(outcome(memory, function.group(1)))
                    .as(function.group(1))
                    .isEqualTo(expand(expected.value()));
        }));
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
