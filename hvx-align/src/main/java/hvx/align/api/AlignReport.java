package hvx.align.api;

import hvx.core.api.Location;
import hvx.core.api.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The address info of a module, and each decision of the transform with its reason. */
public record AlignReport(List<Function> functions) {
    public AlignReport {
        functions = List.copyOf(functions);
    }

    /** One function that has a body. Its accesses are all its loads and stores, in the order of the text. */
    public record Function(String name, Target target, List<Access> accesses, List<Loop> loops, List<Group> groups) {}

    /** A place in the IR, and in the source that it came from if the IR has debug information. */
    public record Place(Location ir, @Nullable Location source) {}

    /**
     * A load or store.
     *
     * @param kind {@code load}, {@code store}, {@code masked load} or {@code masked store}
     * @param alignmentHeld what is proven or trusted, in bytes
     * @param alignmentNeeded the alignment at which it needs no shift
     */
    public record Access(
            Place place,
            String kind,
            String type,
            boolean vector,
            Address address,
            int alignmentHeld,
            int alignmentNeeded) {}

    /** A base pointer, plus symbolic terms such as {@code 2 * %stride}, plus an offset, plus a step for each loop. */
    public record Address(String base, List<String> terms, int offset, List<Step> steps) {}

    /** What each iteration of the loop with this header adds: a number of bytes, or a symbolic sum. */
    public record Step(String loop, String bytes) {}

    /**
     * A loop with unaligned vector accesses, or a scalar one that the vectorizer has looked at.
     *
     * @param plan the best way found to realign it, whether or not that was taken
     * @param leftOut why some of its accesses are in no stream
     */
    public record Loop(
            Place place,
            String header,
            Decision decision,
            @Nullable Plan plan,
            List<Decision> leftOut) {}

    /**
     * How a loop is realigned.
     *
     * @param copies how often the input's body repeats the one that the streams describe
     * @param leastTrips below this count, the input's loop runs instead
     * @param overlapTests how many pairs of buffers are tested on entry
     */
    public record Plan(List<Stream> streams, int copies, int leastTrips, int overlapTests) {}

    /**
     * Accesses that walk through memory block by block.
     *
     * @param offsets of its members, from the address
     * @param setsPhase whether the loop computes at this stream's misalignment
     */
    public record Stream(
            boolean store, Address address, int step, List<Integer> offsets, Shift shift, boolean setsPhase) {}

    /** Loads, or stores, at constant offsets from one address, which can share blocks. */
    public record Group(
            Place place, boolean store, Address address, List<Integer> offsets, Shift shift, Decision decision) {}

    /** The shifts between blocks and values. */
    public enum Shift {
        NONE,
        CONSTANT,
        RUN_TIME
    }

    /**
     * Whether something was realigned, and why.
     *
     * @param code a fixed name for the reason, such as {@code no-gain}
     * @param cause the instruction that gives the reason
     */
    public record Decision(boolean realigned, String code, String reason, Place cause) {}

    /** The report as {@code hvx analyze} prints it. */
    public String text() {
        return ReportText.of(this);
    }
}
