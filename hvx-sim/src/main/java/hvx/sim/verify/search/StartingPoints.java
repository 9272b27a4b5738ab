package hvx.sim.verify.search;

import hvx.sim.verify.candidate.VectorLoop;
import hvx.sim.verify.contract.CodeLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Chooses the trials that aimed ones start from: a few short ones that between them go round all the code reached. */
final class StartingPoints {
    private static final int MOST = 6;
    private static final int MOST_KEPT = 400;
    /** A place that is visited this often has had a first, a middle and a last turn. */
    private static final int ENOUGH_VISITS = 3;

    private static final int VECTOR_LOOP_WEIGHT = 12;
    /** A trial of this many steps is worth half as much as one that takes none. */
    private static final double LONG_TRIAL = 3000;

    private record Start(Probe probe, MutableObjectIntMap<CodeLocation> visits) {}

    private final Set<CodeLocation> inVectorLoops;
    private final List<Start> starts = new ArrayList<>();

    StartingPoints(List<VectorLoop> loops) {
        this.inVectorLoops =
                loops.stream().flatMap(loop -> loop.accesses().stream()).collect(Collectors.toSet());
    }

    void add(Probe probe) {
        if (starts.size() < MOST_KEPT || probe.reachedNewCode()) {
            probe.agreement().ifPresent(agreed -> {
                MutableObjectIntMap<CodeLocation> visits = ObjectIntMaps.mutable.withAll(agreed.inputVisits());
                visits.putAll(agreed.candidateVisits());
                starts.add(new Start(probe, visits));
            });
        }
    }

    /** The best first. */
    List<Probe> choose() {
        List<Probe> chosen = new ArrayList<>();
        MutableObjectIntMap<CodeLocation> covered = ObjectIntMaps.mutable.empty();
        while (!starts.isEmpty() && chosen.size() < MOST) {
            Start best = starts.stream()
                    .max(Comparator.comparingDouble((Start start) -> worth(start, covered))
                            .thenComparing(start -> start.probe().comparedAnything())
                            .thenComparingLong(start -> start.probe().steps()))
                    .orElseThrow();
            if (!chosen.isEmpty() && worth(best, covered) == 0) {
                break;
            }
            chosen.add(best.probe());
            best.visits().forEachKeyValue((place, count) -> covered.put(place, Math.max(count, covered.get(place))));
        }
        return chosen;
    }

    private double worth(Start start, MutableObjectIntMap<CodeLocation> covered) {
        long gain = start.visits().keyValuesView().sumOfLong(each -> {
            int more = Math.max(0, Math.min(each.getTwo(), ENOUGH_VISITS) - covered.get(each.getOne()));
            return inVectorLoops.contains(each.getOne()) ? VECTOR_LOOP_WEIGHT * (long) more : more;
        });
        // Variables that keep their first values are no inputs, and leave nothing to aim with.
        gain += covered.isEmpty()
                ? start.probe().trial().inputs().stream()
                        .filter(start.probe().trial()::isSingle)
                        .count()
                : 0;
        return gain / (1 + start.probe().steps() / LONG_TRIAL);
    }
}
