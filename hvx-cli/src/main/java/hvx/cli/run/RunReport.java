package hvx.cli.run;

import static java.util.stream.Collectors.joining;

import hvx.cli.io.UserFile;
import hvx.cli.run.RunSyntax.Typed;
import hvx.cli.run.RunValues.Declared;
import hvx.sim.api.Lanes;
import hvx.sim.api.Result;
import hvx.sim.api.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints and saves what a run left. Made before the run, so that a mistyped name does not cost one. */
final class RunReport {
    private static final String RESULT = "result";
    private static final String VECTOR_RESULT = "vector";
    private static final String PAIR_RESULT = "pair";
    private static final List<String> RESULTS = List.of(RESULT, VECTOR_RESULT, PAIR_RESULT);
    /** The most lanes of a buffer that nobody asked to see. */
    private static final int UNASKED_LANES = 256;

    private final Simulator simulator;
    private final RunValues values;
    private final List<String> prints;
    private final Map<String, UserFile> saves;
    private final LaneTable table;
    private final Map<String, byte[]> before = new HashMap<>();
    private List<String> changedRegisters = List.of();
    private @Nullable Result result;

    RunReport(Simulator simulator, RunValues values, List<String> prints, Map<String, UserFile> saves, boolean hex) {
        this.simulator = simulator;
        this.values = values;
        this.prints = prints;
        this.saves = saves;
        this.table = new LaneTable(hex);
        prints.forEach(this::requireKnown);
        saves.keySet().forEach(this::requireKnown);
        if (showsChanges()) {
            values.buffers()
                    .forEach(each -> before.put(each.name(), each.buffer().bytes()));
        }
    }

    void returned(Result result) {
        this.result = result;
    }

    void changed(List<String> registers) {
        changedRegisters = registers;
    }

    void print() {
        UserFile.STANDARD.write(text(shown()));
    }

    /** In the middle of a run, when there is no result yet. */
    void printStop(String heading, boolean avoidsStandardOutput) {
        String text = heading
                + text(shown().stream()
                        .filter(word -> !RESULTS.contains(Typed.parse(word).name()))
                        .toList());
        if (avoidsStandardOutput) {
            System.err.print(text);
        } else {
            UserFile.STANDARD.write(text);
        }
    }

    private String text(List<String> words) {
        int maxLanes = showsChanges() ? UNASKED_LANES : Integer.MAX_VALUE;
        return words.stream()
                .map(word -> RunSyntax.about(word, () -> show(Typed.parse(word), maxLanes)))
                .collect(joining());
    }

    /** No file is written unless all of them can be made. */
    void save() {
        Map<UserFile, byte[]> contents = new LinkedHashMap<>();
        saves.forEach((word, file) -> contents.put(
                file,
                RunSyntax.about(
                        word,
                        () -> NumpyArray.isNamedSo(file)
                                ? array(Typed.parse(word)).encode()
                                : bytes(Typed.parse(word)))));
        contents.forEach(UserFile::write);
    }

    /** What {@link #print} shows, in full and by name. */
    Map<String, NumpyArray> arrays() {
        Map<String, NumpyArray> arrays = new LinkedHashMap<>();
        shown().forEach(word -> arrays.put(
                prints.contains(word) ? word : Typed.parse(word).name(),
                RunSyntax.about(word, () -> array(Typed.parse(word)))));
        return arrays;
    }

    Optional<Result> returned() {
        return Optional.ofNullable(result);
    }

    private NumpyArray array(Typed item) {
        byte[] bytes = bytes(item);
        Optional<Declared> memory = values.find(item.name());
        Lanes lanes = item.lanes().or(() -> memory.map(Declared::lanes)).orElseGet(() -> switch (item.name()) {
            case RESULT -> Lanes.W;
            case VECTOR_RESULT, PAIR_RESULT -> values.vectorLanes();
            default -> values.lanesOf(item.name());
        });
        int count = bytes.length / lanes.bytes();
        List<Integer> shape = memory.filter(each -> each.lanes().bytes() == lanes.bytes())
                .flatMap(Declared::shape)
                .orElse(memory.isEmpty() && count == 1 ? List.of() : List.of(count));
        return new NumpyArray(lanes, shape, bytes);
    }

    private boolean showsChanges() {
        return prints.isEmpty() && saves.isEmpty();
    }

    private List<String> shown() {
        if (!showsChanges()) {
            return prints;
        }
        List<String> names = new ArrayList<>(changedRegisters);
        for (Declared each : values.buffers()) {
            if (!Arrays.equals(before.get(each.name()), each.buffer().bytes())) {
                names.add(each.name());
            }
        }
        if (names.isEmpty() && result != null) {
            names.add(RESULT);
        }
        return names;
    }

    private void requireKnown(String word) {
        String name = Typed.parse(word).name();
        if (!RESULTS.contains(name) && values.find(name).isEmpty()) {
            try {
                simulator.register(name);
            } catch (IllegalArgumentException unknown) {
                throw RunSyntax.error(word, "no buffer, variable or register has this name");
            }
        }
    }

    private String show(Typed item, int maxLanes) {
        Optional<Declared> memory = values.find(item.name());
        if (item.name().equals(RESULT) && item.lanes().isEmpty()) {
            return RESULT + " = " + (table.isHex() ? "0x%08x".formatted(result().asInt()) : result()) + "\n";
        }
        byte[] bytes = bytes(item);
        if (memory.isPresent() || RESULTS.contains(item.name())) {
            Lanes lanes = item.lanes().or(() -> memory.map(Declared::lanes)).orElse(values.vectorLanes());
            return table.lanes(item.name(), lanes, bytes, maxLanes);
        } else if (RunValues.isMask(item.name())) {
            return LaneTable.mask(item.name(), item.lanes(), bytes);
        } else if (bytes.length <= Long.BYTES && item.lanes().isEmpty()) {
            return LaneTable.scalar(item.name(), values.lanesOf(item.name()), bytes);
        }
        return table.lanes(item.name(), item.lanes().orElse(values.vectorLanes()), bytes, maxLanes);
    }

    private byte[] bytes(Typed item) {
        return switch (item.name()) {
            case RESULT -> {
                Lanes lanes = item.lanes().orElse(Lanes.W);
                byte[] bytes = new byte[lanes.bytes()];
                lanes.setBits(bytes, 0, result().asLong());
                yield bytes;
            }
            case VECTOR_RESULT -> result().asVector();
            case PAIR_RESULT -> result().asVectorPair();
            default ->
                values.find(item.name())
                        .map(each -> each.buffer().bytes())
                        .orElseGet(() -> simulator.register(item.name()));
        };
    }

    private Result result() {
        if (result == null) {
            throw new IllegalArgumentException("only a function has a result");
        }
        return result;
    }
}
