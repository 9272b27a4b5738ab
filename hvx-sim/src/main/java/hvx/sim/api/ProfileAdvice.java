package hvx.sim.api;

import hvx.core.timing.Demand.Resource;
import hvx.sim.api.Profile.Access;
import hvx.sim.api.Profile.Loop;
import hvx.sim.api.Profile.Stall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Says what the figures suggest. Whatever has less than a twentieth of the cycles is not worth a word. */
final class ProfileAdvice {
    private static final double WORTH_A_WORD = 0.05;
    private static final double STEADY = 0.75;

    private final Profile.Cost total;
    private final List<Profile.Packet> listing;
    private final List<Access> accesses;
    private final int vectorBytes;
    private final List<String> sentences = new ArrayList<>();

    ProfileAdvice(Profile.Cost total, List<Profile.Packet> listing, List<Access> accesses, int vectorBytes) {
        this.total = total;
        this.listing = listing;
        this.accesses = accesses;
        this.vectorBytes = vectorBytes;
    }

    List<String> on(List<Loop> loops) {
        for (Loop loop : loops) {
            if (loop.innermost() && matters(loop.cost().cycles())) {
                Set<Long> body = Set.copyOf(loop.packets());
                List<Access> own = accesses.stream()
                        .filter(access -> access.vector() && body.contains(access.packet()))
                        .toList();
                onUnaligned(loop, own);
                onTraffic(loop, own);
                onSchedule(loop);
            }
        }
        total.stalls().forEach((cause, cycles) -> {
            if (matters(cycles)) {
                onStall(cause, cycles);
            }
        });
        long split = sum(accesses, access -> true, Access::split);
        if (split > 0 && matters(split) && !total.stalls().containsKey(Stall.SPLIT_ACCESS)) {
            say(
                    "What a split vmemu costs is not published. With split_access = 1 the total would be about %,d cycles.",
                    total.cycles() + split);
        }
        return List.copyOf(sentences);
    }

    private void onUnaligned(Loop loop, List<Access> own) {
        if (sum(own, access -> access.split() == 0, Access::unaligned) > 0) {
            say(
                    "Loop %s has a vmemu that was aligned every time. If it always is, a vmem frees a slot and the permute unit.",
                    loop.name());
        }
        long split = sum(own, access -> true, Access::split);
        if (split == 0) {
            return;
        }
        Predicate<Access> isStream = access -> access.steadiness() >= STEADY && isContiguous(access, own);
        double loads = (double) sum(own, isStream.and(access -> !access.store()), Access::split) / loop.iterations();
        double stores = (double) sum(own, isStream.and(Access::store), Access::split) / loop.iterations();
        double floor = realignedFloor(loop, loads, stores);
        String count = String.format(
                Locale.ROOT,
                "Loop %s has %.1f split vmemu an iteration.",
                loop.name(),
                (double) split / loop.iterations());
        if (floor < loop.floor()) {
            say(
                    "%s Aligned streams that carry their last block would lower its floor from %.1f to %.1f cycles; hvx align and hvx compile make them.",
                    count, loop.floor(), floor);
        } else if (loads + stores == 0) {
            say("%s None walks through adjacent blocks, so realigning would only add work.", count);
        } else {
            say(
                    "%s Realigning would not lower its floor of %.1f cycles, but would halve the blocks that they move.",
                    count, loop.floor());
        }
    }

    /** An unrolled stream is several accesses with one stride, which together leave no gap. */
    private boolean isContiguous(Access access, List<Access> own) {
        long peers = own.stream()
                .filter(other -> other.stride() == access.stride()
                        && other.store() == access.store()
                        && other.region().equals(access.region()))
                .count();
        return access.stride() != 0 && Math.abs((long) access.stride()) <= peers * vectorBytes;
    }

    /** A realigned load no longer holds the store unit and a second memory slot, and likewise a store. */
    private static double realignedFloor(Loop loop, double loads, double stores) {
        Map<String, Double> bounds = new HashMap<>(loop.bounds());
        bounds.merge(ResourceUsage.name(Resource.STORES), -loads, Double::sum);
        bounds.merge(ResourceUsage.name(Resource.LOADS), -stores, Double::sum);
        bounds.merge(ResourceUsage.name(Resource.MEMORY_SLOTS), -(loads + stores) / 2, Double::sum);
        // Work in the phase of the store needs no shift for it.
        bounds.merge(ResourceUsage.name(Resource.PERMUTES), loads > 0 ? -stores : 0, Double::sum);
        return Collections.max(bounds.values());
    }

    private void onTraffic(Loop loop, List<Access> own) {
        long loaded = sum(own, access -> !access.store(), Access::bytesMoved) / vectorBytes;
        long again = sum(own, access -> true, Access::blocksLoadedAgain);
        if (again > 0 && 4 * again >= loaded) {
            say(
                    "Loop %s loads %d of its %d blocks again while a register could still hold them.",
                    loop.name(), again, loaded);
        }
        long used = sum(own, access -> access.store() && access.aligned() > 0, Access::bytesUsed);
        long moved = sum(own, access -> access.store() && access.aligned() > 0, Access::bytesMoved);
        if (2 * used <= moved && moved > 0) {
            say(
                    "The masked stores of loop %s write %.0f%% of the bytes that they move. Merge the parts of a block before storing it.",
                    loop.name(), 100.0 * used / moved);
        }
    }

    private void onSchedule(Loop loop) {
        if (loop.limit().equals(ProfileSummary.PACKING)) {
            say(
                    "Loop %s takes %.1f cycles an iteration, and its instructions need %.1f. Overlapping its iterations would fill the packets.",
                    loop.name(), loop.cyclesPerIteration(), loop.floor());
        } else if (loop.limit().equals(ProfileSummary.RECURRENCE) && loop.floor() > 1) {
            say(
                    "Each iteration of loop %s waits %.1f cycles for the one before. Split the chain, as with several accumulators.",
                    loop.name(), loop.floor());
        }
    }

    private void onStall(Stall cause, long cycles) {
        Profile.Packet worst = Collections.max(
                listing, Comparator.comparingLong(packet -> packet.stalls().getOrDefault(cause, 0L)));
        say(
                "%.0f%% of the cycles are %s stalls, most of all at %s. %s",
                100.0 * cycles / total.cycles(), cause, worst.place(), remedy(cause, worst));
    }

    private static String remedy(Stall cause, Profile.Packet worst) {
        return switch (cause) {
            case VECTOR_OPERAND, SCALAR_OPERAND ->
                "Put a packet between it and the producer of " + String.join(" and ", worst.waitsFor()) + ".";
            case STORE_TO_LOAD ->
                "It loads what a vector store has just written: keep the value in a register, or load before the store.";
            case GATHER_OR_SCATTER -> "Start the gather or the scatter an iteration earlier.";
            case VEXTRACT -> "Reduce within the vector, and extract once.";
            case SPLIT_ACCESS -> "An aligned access has none.";
            case TAKEN_BRANCH -> "A hardware loop branches for free, and so does a path that falls through.";
            case L1_MISS -> "Its data does not fit the scalar cache: work on it in smaller parts, or with vectors.";
            case L2 -> "Keep the busiest buffer in VTCM.";
            case LIBRARY ->
                "The simulator supplies that routine, so its cost is a parameter; link the real one to count its packets.";
        };
    }

    private boolean matters(long cycles) {
        return cycles >= WORTH_A_WORD * total.cycles();
    }

    private static long sum(List<Access> accesses, Predicate<Access> wanted, ToLongFunction<Access> figure) {
        return accesses.stream().filter(wanted).mapToLong(figure).sum();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void say(String format, Object... arguments) {
        sentences.add(String.format(Locale.ROOT, format, arguments));
    }
}
