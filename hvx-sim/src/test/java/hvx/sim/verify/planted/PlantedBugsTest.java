package hvx.sim.verify.planted;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures the check: plants bugs in right C, has QEMU confirm each, and counts those that the default settings find.
 * {@code -Dhvx.bugs=N} asks for more bugs, and {@code -Dhvx.seed=N} for others.
 */
class PlantedBugsTest {
    private static final int BUGS = Integer.getInteger("hvx.bugs", 5);
    private static final int NEEDLES = (2 * BUGS + 4) / 5;

    private record Result(Bug bug, boolean isFound) {}

    private final Random random = new Random(Long.getLong("hvx.seed", 1));
    private final List<Result> results = new ArrayList<>();
    private final List<String> falseAlarms = new ArrayList<>();
    private int unchanged;

    @Test
    void plantedBugsAreFoundAndRightCodeIsTheSame(@TempDir Path folder) throws IOException {
        Workshop workshop = new Workshop(folder);
        List<Sample> samples = new ArrayList<>(Sample.all());
        Collections.shuffle(samples, random);
        int share = Math.max(3, (BUGS + samples.size() - 1) / samples.size());
        for (int turn = 0; results.size() < BUGS; turn++) {
            assertThat(turn).as("kernels tried").isLessThan(3 * samples.size());
            plantIn(samples.get(turn % samples.size()), share, workshop);
            System.out.println("so far: " + score(results));
        }

        for (Bug.Kind kind : Bug.Kind.values()) {
            System.out.println(kind + ": "
                    + score(results.stream()
                            .filter(each -> each.bug().kind() == kind)
                            .toList()));
        }
        System.out.printf(
                "found %s planted bugs, and %s needles among them; %d false alarms on %d unchanged candidates%n",
                score(results),
                score(results.stream().filter(each -> each.bug().isNeedle()).toList()),
                falseAlarms.size(),
                unchanged);
        assertThat(falseAlarms).isEmpty();
        assertThat(100 * results.stream().filter(Result::isFound).count()).isGreaterThanOrEqualTo(97L * BUGS);
    }

    /** Neither side is vectorized, or the candidate alone, or both. A third of the candidates are IR. */
    private void plantIn(Sample sample, int share, Workshop workshop) throws IOException {
        List<Call> calls = Call.usual(sample, random);
        long needles = Math.min((2 * share + 4) / 5, NEEDLES - count(true));
        long others = Math.min(share - needles, BUGS - NEEDLES - count(false));
        // Some changes do not compile or change nothing, so there are spare ones.
        List<Bug> bugs = Stream.concat(
                        new Needles(sample, calls, random).stream().limit(2 * needles),
                        Mutations.of(sample, calls, random).limit(others + (others + 1) / 2))
                .toList();
        int vectorized = random.nextInt(3);
        String input = workshop.input(sample, vectorized == 2);
        Candidate candidate = workshop.build(sample, bugs, vectorized > 0, random.nextInt(3) > 0)
                .orElse(null);
        if (candidate == null) {
            System.out.printf("LLVM cannot build the versions of \"%s\"%n", sample.title());
            return;
        }
        Verification right = verify(input, candidate, 0);
        unchanged++;
        if (right.outcome() != Outcome.SAME) {
            falseAlarms.add(sample.title());
            System.out.printf("false alarm in \"%s\"%n%s", sample.title(), right.report());
        }
        long lastNeedle = count(true) + needles;
        long lastOther = count(false) + others;
        for (int number = 1; number <= bugs.size(); number++) {
            Bug bug = bugs.get(number - 1);
            if (count(bug.isNeedle()) < (bug.isNeedle() ? lastNeedle : lastOther)
                    && workshop.confirms(sample, bug, number)) {
                Verification found = verify(input, candidate, number);
                results.add(new Result(bug, found.outcome() == Outcome.DIFFERENT));
                if (found.outcome() != Outcome.DIFFERENT) {
                    System.out.printf("missed in \"%s\": %s%n%s", sample.title(), bug.change(), found.report());
                }
            }
        }
    }

    private static Verification verify(String input, Candidate candidate, int number) {
        String name = "kernel_" + number;
        Source renamed = new Source("input.ll", input.replace("@kernel(", "@" + name + "("));
        return Verifier.standard().withFunction(name).verify(renamed, candidate);
    }

    private long count(boolean needles) {
        return results.stream().filter(each -> each.bug().isNeedle() == needles).count();
    }

    private static String score(List<Result> some) {
        return some.stream().filter(Result::isFound).count() + " of " + some.size();
    }
}
