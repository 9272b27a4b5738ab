package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TripCountTest {
    private static final int LARGE_STEP = 1 << 20;
    /** Enough for a large step to go all the way round. */
    private static final int MOST_BLOCKS = 4200;

    private static final List<Integer> THRESHOLDS = List.of(2, 3, 7);

    /** A loop that goes on while the test holds of {@code %next}. {@code %first} is that value in the first iteration. */
    private static final String LOOP = """
            define void @f(i32 %%a, i32 %%b) {
            entry:
              %%enters = icmp %s
              br i1 %%enters, label %%ahead, label %%out
            ahead:
              %%first = add i32 %s, %d
              br label %%loop
            loop:
              %%i = phi i32 [ %2$s, %%ahead ], [ %%next, %%loop ]
              %%next = add %s i32 %%i, %3$d
              %%again = icmp %s
              br i1 %%again, label %%loop, label %%out
            out:
              ret void
            }
            """;

    private static final String ALWAYS = "eq i32 0, 0";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
             1 |     | slt i32 %next, %b          | exact
            -1 |     | ugt i32 %next, %b          | exact
             1 |     | ugt i32 %b, %next          | exact
             1 |     | ne i32 %next, %b           | exact
             3 | nsw | slt i32 %next, %b          | exact
             3 | nuw | ule i32 %next, %b          | exact
             3 |     | ult i32 %next, -3          | exact
            -3 |     | sge i32 %next, 0           | exact
             1 |     | ule i32 %next, %b          | exact if it ends
             4 |     | ne i32 %next, %b           | exact if it ends
            -4 |     | sgt i32 %next, %b          | exact if it ends
             3 |     | ult i32 %next, -2          | lower bound
            -3 |     | uge i32 %next, 2           | lower bound
             3 | nsw | ult i32 %next, %b          | lower bound
             3 | nuw | slt i32 %next, %b          | lower bound
             3 | nsw | ne i32 %next, %b           | exact
             3 |     | ne i32 %next, %b           | lower bound
             3 | nsw | slt i32 %i, %b             | exact
             0 |     | slt i32 %next, %b          | none
            -1 |     | slt i32 %next, %b          | none
             1 |     | uge i32 %next, %b          | none
             1 |     | eq i32 %next, %b           | none
             1 |     | slt i32 %next, %i          | none
            -2147483648 | | sgt i32 %next, %b     | none
            """)
    void saysHowFarItsCountCanBeTrusted(int step, String flags, String test, String expected) {
        Function function = ScalarRun.parse(LOOP.formatted(ALWAYS, "%a", step, flags == null ? "" : flags, test));

        assertThat(countOf(function).map(TripCountTest::trust).orElse("none")).isEqualTo(expected);
    }

    @Test
    void aFlagOnWhatIsAddedAfterTheStepDoesNotKeepTheCounterFromGoingRound() {
        Function function = ScalarRun.parse(LOOP.formatted(ALWAYS, "0", LARGE_STEP, "", "ne i32 %seen, %b")
                .replace("  br label %loop\n", "  %firstSeen = add i32 %first, %a\n  br label %loop\n")
                .replace("  %again", "  %seen = add nuw i32 %next, %a\n  %again"));
        Value exact = countOf(function)
                .orElseThrow()
                .emitExact(
                        ahead(function),
                        value -> value.equals(ScalarRun.named(function, "seen"))
                                ? ScalarRun.named(function, "firstSeen")
                                : value,
                        guards(function),
                        false)
                .orElseThrow();

        ScalarRun run = new ScalarRun(function, 1, 1);
        assertThat(run.run(MOST_BLOCKS, instruction -> {})).isTrue();
        assertThat(run.brokeAPromise()).isFalse();
        assertThat(run.of(exact)).isEqualTo(run.visits(header(function))).isEqualTo(4096);
    }

    /** Starts and limits lie near each other, and near where signed and unsigned numbers wrap. */
    @ParameterizedTest
    @CsvSource({"ne, 1", "ne, -1", "slt, 1", "sle, 1", "ult, 1", "ule, 1", "sgt, -1", "sge, -1", "ugt, -1", "uge, -1"})
    void whatItEmitsIsTrueOfTheLoop(String comparison, int direction) {
        Random random = new Random(1);
        int ended = 0;
        for (int trial = 0; trial < 600; trial++) {
            int step = direction * oneOf(random, 1, 1, 2, 3, 4, 7, 128, LARGE_STEP, LARGE_STEP / 4 * 3);
            int limit =
                    oneOf(random, 0, Integer.MIN_VALUE, 1000) + step * random.nextInt(-2, 3) + random.nextInt(-2, 3);
            int start = limit - step * random.nextInt(-2, 10) + oneOf(random, 0, 0, 1, -1);
            Object from = random.nextBoolean() ? "%a" : start;
            Object to = random.nextBoolean() ? "%b" : limit;
            String text = LOOP.formatted(
                    random.nextBoolean() ? ALWAYS : comparison + " i32 " + from + ", " + to,
                    from,
                    step,
                    List.of("", "", "nsw", "nuw").get(random.nextInt(4)),
                    comparison + " i32 %next, " + to);
            ended += check(text, start, limit) ? 1 : 0;
        }
        assertThat(ended).isGreaterThan(200);
    }

    /** Returns whether the loop ran, and ended. */
    private static boolean check(String text, int start, int limit) {
        Function function = ScalarRun.parse(text);
        TripCount count = countOf(function).orElseThrow();
        Instruction phi = header(function).phis().getOnly();
        Value initial = phi.incoming(ahead(function).block());
        UnaryOperator<Value> first = value -> value.equals(count.counter())
                ? ScalarRun.named(function, "first")
                : value.equals(phi) ? initial : value;
        List<Value> atLeast = THRESHOLDS.stream()
                .map(trips -> count.atLeast(trips, ahead(function), first))
                .toList();
        Value repeated = count.emit(ahead(function), first);
        Optional<Value> exact =
                count.isExact() ? count.emitExact(ahead(function), first, guards(function), false) : Optional.empty();

        ScalarRun run = new ScalarRun(function, start, limit);
        boolean ends = run.run(Math.abs(count.step()) > 128 ? MOST_BLOCKS : 40, instruction -> {});
        int trips = run.visits(header(function));
        if (!ends || trips == 0 || run.brokeAPromise()) {
            return false;
        }
        String what = "%d trips from %d to %d in%n%s".formatted(trips, start, limit, text);
        IntStream.range(0, atLeast.size()).forEach(index -> {
            boolean isSo = trips >= THRESHOLDS.get(index);
            assertThat(run.of(atLeast.get(index)) != 0)
                    .as("at least %d: %s", THRESHOLDS.get(index), what)
                    .isIn(isSo, isSo && !count.mayMissLimit());
        });
        if (run.of(atLeast.get(0)) != 0) {
            assertThat(run.unsigned(repeated)).as("%s", what).isBetween(count.isExact() ? trips : 2L, (long) trips);
        }
        exact.ifPresent(value -> assertThat(run.unsigned(value)).as("%s", what).isEqualTo(trips));
        return true;
    }

    private static String trust(TripCount count) {
        if (!count.isExact()) {
            return "lower bound";
        }
        return count.mayMissLimit() ? "exact if it ends" : "exact";
    }

    private static Optional<TripCount> countOf(Function function) {
        Analyses analyses = Analyses.of(function);
        return TripCount.of(
                header(function).terminator(), analyses.loops().all().getOnly(), analyses.evolution());
    }

    private static Guards guards(Function function) {
        Analyses analyses = Analyses.of(function);
        return new Guards(analyses.flow());
    }

    private static Builder ahead(Function function) {
        return Builder.before(function.blocks().get(1).terminator());
    }

    private static Block header(Function function) {
        return function.blocks().get(2);
    }

    private static int oneOf(Random random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
