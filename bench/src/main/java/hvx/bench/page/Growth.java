package hvx.bench.page;

import static hvx.bench.page.Table.figure;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs every JMH benchmark that has a {@code scale}, and sets its time and allocation at 1 beside those at 10. */
final class Growth {
    private static final String SCALE = "scale";

    private Growth() {}

    static Table run() throws RunnerException {
        Map<String, Map<String, RunResult>> results = new LinkedHashMap<>();
        for (RunResult result : new Runner(new OptionsBuilder()
                        .measurementIterations(3)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            results.computeIfAbsent(name(result.getParams()), key -> new LinkedHashMap<>())
                    .put(result.getParams().getParam(SCALE), result);
        }
        Table table = new Table("Benchmark", "Time", "At ten times", "Growth", "Allocated, KB", "Growth");
        results.forEach((name, byScale) -> {
            RunResult small = byScale.get("1");
            RunResult large = byScale.get("10");
            if (small != null && large != null) {
                table.row(
                        name,
                        time(small),
                        time(large),
                        figure(
                                large.getPrimaryResult().getScore()
                                        / small.getPrimaryResult().getScore(),
                                1),
                        figure(allocated(small) / 1000, 1),
                        figure(allocated(large) / allocated(small), 1));
            }
        });
        return table;
    }

    private static String name(BenchmarkParams parameters) {
        return parameters.getParamsKeys().stream()
                .filter(key -> !key.equals(SCALE))
                .map(key -> ", " + parameters.getParam(key))
                .collect(Collectors.joining("", parameters.getBenchmark().replace("hvx.bench.", ""), ""));
    }

    private static String time(RunResult result) {
        return figure(result.getPrimaryResult().getScore(), 1) + " "
                + result.getPrimaryResult().getScoreUnit().replace("/op", "");
    }

    private static double allocated(RunResult result) {
        var bytes = result.getSecondaryResults().get("gc.alloc.rate.norm");
        return bytes == null ? Double.NaN : bytes.getScore();
    }
}
