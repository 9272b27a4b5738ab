package hvx.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The modelled cycles of each kernel's long, short and aligned call, as a file holds them. */
record CycleTable(NavigableMap<String, List<Long>> rows) {
    private static final List<String> CALLS = List.of("long", "short", "aligned");

    static CycleTable read(Path file) throws IOException {
        NavigableMap<String, List<Long>> rows = new TreeMap<>();
        Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> List.of(line.split(" +")))
                .forEach(cells -> rows.put(
                        cells.get(0), cells.stream().skip(1).map(Long::valueOf).toList()));
        return new CycleTable(rows);
    }

    void write(Path file) throws IOException {
        StringBuilder text = new StringBuilder(line("kernel", CALLS, 9));
        rows.forEach((kernel, cycles) -> text.append(line(kernel, cycles, 9)));
        Files.writeString(file, text);
    }

    CycleTable with(String kernel, List<Long> cycles) {
        NavigableMap<String, List<Long>> changed = new TreeMap<>(rows);
        changed.put(kernel, cycles);
        return new CycleTable(changed);
    }

    CycleTable restrictedTo(List<String> kernels) {
        NavigableMap<String, List<Long>> kept = new TreeMap<>(rows);
        kept.keySet().retainAll(kernels);
        return new CycleTable(kept);
    }

    /** A line for each kernel that differs, and the geometric means over all that both tables have. */
    String changesFrom(CycleTable old) {
        StringBuilder text = new StringBuilder(line("kernel", CALLS, 22));
        TreeSet<String> kernels = new TreeSet<>(rows.keySet());
        kernels.addAll(old.rows.keySet());
        for (String kernel : kernels) {
            if (!row(kernel).equals(old.row(kernel))) {
                text.append(line(
                        kernel,
                        calls().mapToObj(call -> old.cell(kernel, call) + " -> " + cell(kernel, call))
                                .toList(),
                        22));
            }
        }
        List<String> shared =
                rows.keySet().stream().filter(old.rows::containsKey).toList();
        List<String> means = calls().mapToObj(
                        call -> "%.1f -> %.1f".formatted(old.mean(shared, call), mean(shared, call)))
                .toList();
        return text + line("geometric mean", means, 22);
    }

    private List<Long> row(String kernel) {
        return rows.getOrDefault(kernel, List.of());
    }

    private String cell(String kernel, int call) {
        return row(kernel).isEmpty() ? "none" : row(kernel).get(call).toString();
    }

    private double mean(List<String> kernels, int call) {
        return Math.exp(kernels.stream()
                .mapToDouble(kernel -> Math.log(row(kernel).get(call).doubleValue()))
                .average()
                .orElse(Double.NaN));
    }

    private static IntStream calls() {
        return IntStream.range(0, CALLS.size());
    }

    private static String line(String first, List<?> cells, int width) {
        return cells.stream().map(("%" + width + "s")::formatted).collect(joining("", "%-28s".formatted(first), "\n"));
    }
}
