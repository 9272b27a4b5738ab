package hvx.cli.sweep;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hvx.cli.report.Figures;
import hvx.cli.report.Report;
import hvx.cli.report.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The modelled cycles of some builds at every point. Each is judged against the first. */
public record Sweep(String subject, String model, List<String> builds, List<Row> rows) {
    /**
     * One point.
     *
     * @param cycles for each build
     * @param differing the builds whose buffers ended other than the first's
     */
    public record Row(Point point, List<Long> cycles, List<String> differing) {}

    public String table() {
        List<String> headings = new ArrayList<>(List.of("size", "misalignment"));
        headings.addAll(builds);
        headings.add("fastest");
        List<List<String>> cells = rows.stream()
                .map(row -> Stream.concat(
                                numbers(row).map(Figures::count),
                                Stream.of(builds.get(row.cycles().indexOf(Collections.min(row.cycles())))))
                        .toList())
                .toList();
        return TextTable.printable("Sweep of " + subject) + "\n" + TextTable.printable(Report.caveat(model)) + "\n\n"
                + new TextTable(headings, cells).text(cells.size())
                + verdicts().stream().map(TextTable::printable).collect(joining("\n", "\n", "\n"));
    }

    public String csv() {
        String heading = builds.stream()
                .map(build -> quoted("modelled cycles: " + build))
                .collect(joining(",", "size,misalignment,", "\n"));
        return heading
                + rows.stream()
                        .map(row -> numbers(row).map(String::valueOf).collect(joining(",", "", "\n")))
                        .collect(joining());
    }

    /** For each build, whether it pays and from what size. */
    List<String> verdicts() {
        List<String> verdicts = new ArrayList<>();
        for (int build = 1; build < builds.size(); build++) {
            verdicts.add(verdict(build));
        }
        for (String build : builds) {
            rows.stream()
                    .filter(row -> row.differing().contains(build))
                    .findFirst()
                    .ifPresent(row -> verdicts.add(Figures.format(
                            "Warning: %s leaves other bytes than %s, first at size %d and misalignment %d.",
                            build,
                            builds.get(0),
                            row.point().size(),
                            row.point().misalignment())));
        }
        return verdicts;
    }

    private String verdict(int build) {
        NavigableMap<Integer, Double> speedups = speedups(build, misaligned(), Point::size);
        Map.Entry<Integer, Double> largest = speedups.lastEntry();
        int from = largest.getKey();
        for (Map.Entry<Integer, Double> size : speedups.descendingMap().entrySet()) {
            if (size.getValue() <= 1) {
                break;
            }
            from = size.getKey();
        }
        String answer = largest.getValue() > 1 ? Figures.format("pays from size %,d", from) : "does not pay";
        List<Row> aligned =
                rows.stream().filter(row -> row.point().misalignment() == 0).toList();
        return Figures.format(
                "%s %s: at size %,d it has %.2f times the speed of %s%s.",
                builds.get(build),
                answer,
                largest.getKey(),
                largest.getValue(),
                builds.get(0),
                aligned.isEmpty() || aligned.equals(rows)
                        ? ""
                        : Figures.format(
                                ", and %.2f times on aligned buffers",
                                speedups(build, aligned, Point::size)
                                        .lastEntry()
                                        .getValue()));
    }

    /** The rows with a misalignment, unless there are none. */
    List<Row> misaligned() {
        List<Row> found =
                rows.stream().filter(row -> row.point().misalignment() != 0).toList();
        return found.isEmpty() ? rows : found;
    }

    /** The geometric mean of a build's speed over the first's, for each value on an axis. */
    static NavigableMap<Integer, Double> speedups(int build, List<Row> rows, Function<Point, Integer> axis) {
        NavigableMap<Integer, Double> means = rows.stream()
                .collect(groupingBy(
                        row -> axis.apply(row.point()),
                        TreeMap::new,
                        averagingDouble(row -> Math.log(
                                (double) row.cycles().get(0) / row.cycles().get(build)))));
        means.replaceAll((key, logarithm) -> Math.exp(logarithm));
        return means;
    }

    private static Stream<Long> numbers(Row row) {
        return Stream.concat(
                Stream.of((long) row.point().size(), (long) row.point().misalignment()), row.cycles().stream());
    }

    private static String quoted(String cell) {
        return '"' + cell.replace("\"", "\"\"") + '"';
    }
}
