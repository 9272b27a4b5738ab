package hvx.sim.api;

import hvx.core.api.TimingModel;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where the modelled cycles of some runs went. Functions and loops come costliest first, and the rest by address.
 *
 * @param model the name of the timing model
 * @param parameters its values, by name
 * @param function the function that was counted, with all that it calls; empty if everything was
 * @param advice what follows from the figures, as sentences
 * @param threads empty unless there were several
 */
public record Profile(
        String model,
        Map<String, Long> parameters,
        String function,
        int vectorBytes,
        Cost total,
        List<Function> functions,
        List<Loop> loops,
        List<Packet> listing,
        List<Access> accesses,
        List<String> advice,
        List<ThreadCycles> threads) {
    /** A profile of one thread. */
    public Profile(
            String model,
            Map<String, Long> parameters,
            String function,
            int vectorBytes,
            Cost total,
            List<Function> functions,
            List<Loop> loops,
            List<Packet> listing,
            List<Access> accesses,
            List<String> advice) {
        this(model, parameters, function, vectorBytes, total, functions, loops, listing, accesses, advice, List.of());
    }

    /**
     * The work of one thread, without the time in which it was blocked.
     *
     * @param number 0 for the first thread, and then in the order of their creation
     */
    public record ThreadCycles(int number, long cycles) {}

    /** The cost of each source line, costliest first. A packet counts whole, for its {@link Packet#source}. */
    public List<Line> lines() {
        Map<String, Line> bySource = new LinkedHashMap<>();
        listing.stream()
                .filter(packet -> !packet.source().isEmpty())
                .forEach(packet -> bySource.merge(packet.source(), Line.of(packet), Line::plus));
        return bySource.values().stream()
                .sorted(Comparator.comparingLong(line -> -line.cycles()))
                .toList();
    }

    /** What the packets of one source line cost. The cycles are the packets and the stalls together. */
    public record Line(String file, int line, long cycles, long packets, Map<Stall, Long> stalls) {
        private static Line of(Packet packet) {
            int colon = packet.source().lastIndexOf(':');
            int number = Integer.parseInt(packet.source().substring(colon + 1));
            return new Line(
                    packet.source().substring(0, colon), number, packet.cycles(), packet.count(), packet.stalls());
        }

        private Line plus(Line other) {
            Map<Stall, Long> sums = new TreeMap<>(stalls);
            other.stalls.forEach((cause, count) -> sums.merge(cause, count, Long::sum));
            return new Line(
                    file, line, cycles + other.cycles, packets + other.packets, Collections.unmodifiableMap(sums));
        }
    }

    /** Why a cycle issued no packet. */
    public enum Stall {
        VECTOR_OPERAND,
        SCALAR_OPERAND,
        STORE_TO_LOAD,
        GATHER_OR_SCATTER,
        VEXTRACT,
        SPLIT_ACCESS,
        TAKEN_BRANCH,
        L2,
        LIBRARY,
        L1_MISS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What some packets cost. The cycles are the packets and the stalls together.
     *
     * @param slots for slots 0 to 3, the share of the cycles in which each was used
     * @param units for each resource of a packet, the share of its capacity that was used
     */
    public record Cost(
            long cycles, long packets, Map<Stall, Long> stalls, List<Double> slots, Map<String, Double> units) {
        /** The modelled time on a processor with this clock. */
        public double secondsAt(double hertz) {
            return TimingModel.CLOCKS_PER_CYCLE * (double) cycles / hertz;
        }
    }

    /** The cost leaves out the functions that it calls. */
    public record Function(String name, long calls, Cost cost) {}

    /**
     * A loop that went round. The cost takes in inner loops, but not calls.
     *
     * @param name such as {@code kernel+0x40}
     * @param depth 1 for a loop that is in no other
     * @param packets their addresses, from the header on
     * @param bounds for each resource, and for the {@code recurrence} of a loop without branches, the cycles that an
     *     iteration needs at least
     * @param limit the greatest of those bounds if the loop is near it, or else {@code stalls} or {@code packing}
     */
    public record Loop(
            String name,
            int depth,
            boolean innermost,
            List<Long> packets,
            long entries,
            long iterations,
            Cost cost,
            Map<String, Double> bounds,
            String limit) {
        public double cyclesPerIteration() {
            return (double) cost.cycles() / iterations;
        }

        /** No schedule of the same instructions has fewer cycles an iteration. */
        public double floor() {
            return bounds.values().stream().max(Double::compare).orElse(0.0);
        }
    }

    /**
     * A packet that ran.
     *
     * @param place such as {@code kernel+0x40}
     * @param source the file and line that stand for it, if debug information or assembly gives them
     * @param ending such as {@code :endloop0}
     * @param waitsFor the registers that it stalled on
     */
    public record Packet(
            long address,
            String function,
            String place,
            String source,
            List<Instruction> instructions,
            String ending,
            long count,
            long cycles,
            Map<Stall, Long> stalls,
            List<String> waitsFor) {}

    /**
     * An instruction of a packet.
     *
     * @param slots 2 for a {@code vmemu}, which keeps the slot above it empty, and otherwise 1
     * @param kind {@code scalar}, {@code memory}, {@code unaligned}, {@code permute}, {@code shift}, {@code multiply} or
     *     {@code vector}
     */
    public record Instruction(String text, int slot, int slots, String kind) {}

    /**
     * The loads, or the stores, of one packet.
     *
     * @param region the buffer or other memory that it first touched
     * @param unaligned how many were a {@code vmemu} within one block
     * @param split how many were a {@code vmemu} across two; the rest were aligned
     * @param stride the usual distance in bytes from one to the next
     * @param steadiness the share of the distances that were the stride
     * @param bytesMoved whole blocks, for a vector access
     * @param blocksLoadedAgain those that were among the last 32 loaded, and not written since
     * @param firstBlocks what a vector access touched in its first 32 runs
     */
    public record Access(
            long packet,
            String instruction,
            boolean vector,
            boolean store,
            String region,
            long count,
            long aligned,
            long unaligned,
            long split,
            int stride,
            double steadiness,
            long bytesUsed,
            long bytesMoved,
            long blocksLoadedAgain,
            List<Block> firstBlocks) {}

    /** A vector-aligned block, and how often and how much an access used it. */
    public record Block(long address, int touches, int bytesUsed) {}
}
