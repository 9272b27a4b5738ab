package hvx.sim.verify.feedback;

import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the comparisons of one trial saw, on both sides, and which way the input's branches went. */
public final class ComparisonLog {
    /** A comparison is recorded until it has this many lanes, so a vector's only the first time. */
    private static final int KEPT_LANES = 8;

    /**
     * One comparison in the code.
     *
     * @param place an instruction of IR, or the address of a packet
     * @param index which case of a switch, or which comparison of the packet
     */
    public record CompareId(Object place, int index) {}

    /** One lane of one execution of a site, counted from its first. */
    public record Slot(CompareId site, int number) {}

    /** The last way that a branch went, and how many branches had run by then. */
    public record Turn(Instruction branch, Block taken, int time) {}

    /** What a trial records. */
    public enum Detail {
        NOTHING,
        OPERANDS,
        OPERANDS_AND_BRANCHES
    }

    private final Detail detail;
    private final Map<CompareId, List<ComparedPair>> sites = new LinkedHashMap<>();
    private final Map<Instruction, Turn> turns = new LinkedHashMap<>();
    private int time;

    public ComparisonLog(Detail detail) {
        this.detail = detail;
    }

    public boolean recordsAnything() {
        return detail != Detail.NOTHING;
    }

    /** In the order in which they first ran. */
    public List<CompareId> sites() {
        return List.copyOf(sites.keySet());
    }

    /** Whether its operands drew closer by equal steps, as in the test of a counted loop. */
    public boolean counts(CompareId site) {
        List<ComparedPair> seen = sites.getOrDefault(site, List.of());
        long[] steps = IntStream.range(1, seen.size())
                .mapToLong(
                        index -> seen.get(index).bitGap() - seen.get(index - 1).bitGap())
                .distinct()
                .toArray();
        return seen.size() > 2 && seen.size() <= KEPT_LANES && steps.length == 1 && steps[0] != 0;
    }

    public List<Turn> turns() {
        return List.copyOf(turns.values());
    }

    /** Those that were recorded. */
    public Stream<Slot> slots(CompareId site) {
        return IntStream.range(0, sites.getOrDefault(site, List.of()).size())
                .mapToObj(number -> new Slot(site, number));
    }

    public Optional<ComparedPair> at(Slot slot) {
        List<ComparedPair> seen = sites.getOrDefault(slot.site(), List.of());
        return slot.number() < seen.size() ? Optional.of(seen.get(slot.number())) : Optional.empty();
    }

    boolean wants(CompareId site) {
        return sites.getOrDefault(site, List.of()).size() < KEPT_LANES;
    }

    boolean wantsBranches() {
        return detail == Detail.OPERANDS_AND_BRANCHES;
    }

    void add(CompareId site, int laneCount, IntFunction<ComparedPair> lanes) {
        if (wants(site)) {
            IntStream.range(0, laneCount)
                    .mapToObj(lanes)
                    .forEach(sites.computeIfAbsent(site, key -> new ArrayList<>())::add);
        }
    }

    void turn(Instruction branch, Block taken) {
        turns.put(branch, new Turn(branch, taken, time++));
    }
}
