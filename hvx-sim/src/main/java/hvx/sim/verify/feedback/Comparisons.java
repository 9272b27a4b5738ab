package hvx.sim.verify.feedback;

import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the comparisons of one trial saw, on both sides, and which way the input's branches went. */
public final class Comparisons {
    /** A comparison is recorded until it has this many lanes, so a vector's only the first time. */
    private static final int KEPT_LANES = 8;

    /**
     * One comparison in the code.
     *
     * @param place an instruction of IR, or the address of a packet
     * @param index which case of a switch, or which comparison of the packet
     */
    public record Site(Object place, int index) {}

    /** One lane of one execution of a site, counted from its first. */
    public record Slot(Site site, int number) {}

    /** The last way that a branch went, and how many branches had run by then. */
    public record Turn(Instruction branch, Block taken, int time) {}

    /** What one site saw. */
    public static final class Series {
        private final List<Operands> lanes = new ArrayList<>();
        private int executions;
        private int equalities;
        private boolean lastWasEqual;

        /** Whether it ran until its operands met, as the test of a counted loop does. */
        public boolean endsLoop() {
            return executions > 2 && equalities == 1 && lastWasEqual;
        }
    }

    private final Map<Site, Series> sites = new LinkedHashMap<>();
    private final Map<Instruction, Turn> turns = new LinkedHashMap<>();
    private int time;

    /** In the order in which they first ran. */
    public Map<Site, Series> sites() {
        return Collections.unmodifiableMap(sites);
    }

    public List<Turn> turns() {
        return List.copyOf(turns.values());
    }

    /** Those that were recorded. */
    public Stream<Slot> slots(Site site) {
        Series series = sites.get(site);
        return IntStream.range(0, series == null ? 0 : series.lanes.size()).mapToObj(number -> new Slot(site, number));
    }

    public Optional<Operands> at(Slot slot) {
        return Optional.ofNullable(sites.get(slot.site()))
                .filter(series -> slot.number() < series.lanes.size())
                .map(series -> series.lanes.get(slot.number()));
    }

    void add(Site site, int laneCount, IntFunction<Operands> lanes) {
        Series series = sites.computeIfAbsent(site, key -> new Series());
        series.executions++;
        if (laneCount == 1) {
            Operands only = lanes.apply(0);
            series.lastWasEqual = only.left() == only.right();
            series.equalities += series.lastWasEqual ? 1 : 0;
        }
        if (series.lanes.size() < KEPT_LANES) {
            for (int lane = 0; lane < laneCount; lane++) {
                series.lanes.add(lanes.apply(lane));
            }
        }
    }

    void turn(Instruction branch, Block taken) {
        turns.put(branch, new Turn(branch, taken, time++));
    }
}
