package hvx.sim.memory;

import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which pages are mapped and how, as disjoint runs of page numbers. A run's end is exclusive. */
final class Mappings {
    record Run(int end, int permissions, PageFiller filler) {}

    private final NavigableMap<Integer, Run> runs = new TreeMap<>();

    @Nullable
    Run at(int page) {
        Map.Entry<Integer, Run> below = runs.floorEntry(page);
        return below != null && page < below.getValue().end() ? below.getValue() : null;
    }

    void add(int first, int end, int permissions, PageFiller filler) {
        remove(first, end);
        if (first < end) {
            runs.put(first, new Run(end, permissions, filler));
        }
    }

    void remove(int first, int end) {
        isolate(first, end).clear();
    }

    void protect(int first, int end, int permissions) {
        isolate(first, end).replaceAll((start, run) -> new Run(run.end(), permissions, run.filler()));
    }

    boolean allow(int first, int end, int permissions) {
        int page = first;
        while (page < end) {
            Run run = at(page);
            if (run == null || (run.permissions() & permissions) != permissions) {
                return false;
            }
            page = run.end();
        }
        return true;
    }

    /** The lowest page, from {@code first} on, that starts {@code count} unmapped ones before {@code end}. */
    OptionalInt findGap(int first, int end, int count) {
        Run around = at(first);
        int start = around == null ? first : around.end();
        for (Map.Entry<Integer, Run> next : runs.tailMap(start).entrySet()) {
            if (next.getKey() - start >= count) {
                break;
            }
            start = next.getValue().end();
        }
        return end - start >= count ? OptionalInt.of(start) : OptionalInt.empty();
    }

    private Map<Integer, Run> isolate(int first, int end) {
        splitAt(first);
        splitAt(end);
        return runs.subMap(first, end);
    }

    private void splitAt(int page) {
        Map.Entry<Integer, Run> below = runs.lowerEntry(page);
        if (below != null && page < below.getValue().end()) {
            Run run = below.getValue();
            runs.put(below.getKey(), new Run(page, run.permissions(), run.filler()));
            runs.put(page, run);
        }
    }
}
