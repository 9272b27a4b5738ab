package hvx.cli.random;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.cli.random.Campaign.Summary;
import hvx.testkit.OutsideTool;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Vectorizes random loops, and verifies them at ragged sizes. {@code hvx-testkit/random loops} runs more. */
class RandomLoopsTest {
    private final OutsideTool clang = OutsideTool.named("clang-22");

    @Test
    void agreeWithTheirScalarIr() {
        assertThat(new Campaign<>(new LoopComparison(clang, UnaryOperator.identity()), "loops").run(0, 40))
                .isEqualTo(new Summary(40, 0, 0));
    }

    @Test
    void aWrongStepIsFound(@TempDir Path findings) {
        LoopComparison faulty =
                new LoopComparison(clang, ir -> ir.replaceAll("(%inc\\d* = add [a-z ]*i32 \\S+) 1\\n", "$1 2\n"));

        assertThat(new Campaign<>(faulty, findings, 0, line -> {}).run(0, 6).failed())
                .isGreaterThan(2);
    }
}
