package hvx.codegen.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.pass.Lowered;
import hvx.core.api.Target;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.Values;
import hvx.sim.api.Verifier;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random chains of word arithmetic behind random tests, on values near the edges at which ranges wrap. */
class GuardedArithmeticTest {
    private static final int[] EDGES = {0, 0, 128, 1024, Integer.MIN_VALUE, -128};
    private static final String[] COMPARISONS = {"ugt", "ugt", "ult", "sgt", "slt", "uge", "ule", "eq", "ne"};
    private static final String[] STEPS = {
        "add -128",
        "add -256",
        "add -4",
        "add 1",
        "add 2",
        "add 127",
        "lshr 7",
        "lshr 1",
        "lshr 3",
        "shl 1",
        "shl 3",
        "shl 7",
        "and -128",
        "and 2147483520",
        "and 33554424",
        "and 7"
    };
    private static final String[][] IDIOMS = {
        {"add -128", "lshr 7", "add 1"},
        {"lshr 7", "shl 1", "add -4", "lshr 1"},
        {"and -128", "lshr 7", "add 1", "shl 3"}
    };

    private final Random random = new Random(1);

    @Test
    void keepsItsMeaning() {
        String module = IntStream.range(0, 300).mapToObj(this::function).collect(Collectors.joining());
        Lowered lowered = Lowered.through(module, Target.DEFAULT, (function, context) -> {
            Values.simplify(function);
            Branches.simplify(function);
            DeadCode.eraseFrom(function);
        });
        assertThat(lowered.count("br i1")).isBetween(300L, 590L);
        assertThat(lowered.count("add|lshr|shl"))
                .isLessThan(Lowered.by(module, Target.DEFAULT).count("add|lshr|shl"));
        lowered.assertSameResults(Verifier.standard().withTrials(25).withArgument("near", -6, 17));
    }

    /** The argument picks a multiple of 64 near an edge, or a neighbour of one. */
    private String function(int number) {
        String[] steps = random.nextInt(3) == 0
                ? IDIOMS[random.nextInt(IDIOMS.length)]
                : random.ints(1 + random.nextInt(3), 0, STEPS.length)
                        .mapToObj(index -> STEPS[index])
                        .toArray(String[]::new);
        String chain = IntStream.range(0, steps.length)
                .mapToObj(index ->
                        "  %x" + (index + 1) + " = " + steps[index].replace(" ", " i32 %x" + index + ", ") + "\n")
                .collect(Collectors.joining());
        return """
                define i32 @f%d(i32 %%near) {
                  %%coarse = ashr i32 %%near, 1
                  %%fine = and i32 %%near, 1
                  %%far = shl i32 %%coarse, 6
                  %%step = sub i32 %%far, %%fine
                  %%sum = add i32 %%step, %d
                  %%x0 = freeze i32 %%sum
                  %%guard = %s
                  br i1 %%guard, label %%inside, label %%outside
                inside:
                %s  %%test = %s
                  br i1 %%test, label %%deep, label %%outside
                deep:
                  ret i32 %%x%d
                outside:
                  ret i32 77
                }
                """.formatted(
                        number,
                        EDGES[random.nextInt(EDGES.length)],
                        comparison(0),
                        chain,
                        comparison(steps.length),
                        steps.length);
    }

    private String comparison(int value) {
        int bound = new int[] {0, 0, 1, 7, 127, 128, 255, 1023, -129}[random.nextInt(9)];
        return "icmp " + COMPARISONS[random.nextInt(COMPARISONS.length)] + " i32 %x" + value + ", " + bound;
    }
}
