package hvx.sim.verify.search;

import hvx.sim.verify.candidate.VectorLoop;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.trial.Wording;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;

/**
 * What the compared trials have reached. A transform that versions a loop keeps the original for the cases that its
 * own copy does not take, and some of those never arise. So not every loop must be reached; but if there are rewritten
 * loops then one of those must be, and otherwise any one.
 */
final class Coverage {
    private static final int LISTED = 4;

    private final MutableList<VectorLoop> loops;
    /** For each place, a bit for each order of magnitude of its visits in a trial. */
    private final MutableObjectIntMap<CodeLocation> seen = ObjectIntMaps.mutable.empty();

    Coverage(List<VectorLoop> loops) {
        this.loops = Lists.mutable.withAll(loops);
    }

    /** Returns whether the run did anything new. */
    boolean add(ObjectIntMap<CodeLocation> visits) {
        boolean isNew = false;
        for (CodeLocation place : visits.keysView()) {
            int before = seen.get(place);
            seen.put(place, before | Integer.highestOneBit(Math.min(visits.get(place), 4)));
            isNew |= seen.get(place) != before;
        }
        return isNew;
    }

    /** Whether more trials might reach a loop that matters. */
    boolean wantsMore() {
        return shortfall().isPresent() || unreached().anySatisfy(VectorLoop::isRewritten);
    }

    /** Why the trials so far do not make a pass. */
    Optional<String> shortfall() {
        MutableList<VectorLoop> rewritten = loops.select(VectorLoop::isRewritten);
        MutableList<VectorLoop> needed = rewritten.isEmpty() ? loops : rewritten;
        if (needed.isEmpty() || needed.anySatisfy(this::isReached)) {
            return Optional.empty();
        }
        return Optional.of("no trial reached the candidate's vector " + list(needed));
    }

    Optional<String> summary() {
        if (loops.isEmpty()) {
            return Optional.empty();
        }
        String missed = unreached().isEmpty() ? "" : ", but not the " + list(unreached());
        return Optional.of("reached %d of the candidate's %d vector loops%s"
                .formatted(loops.count(this::isReached), loops.size(), missed));
    }

    private MutableList<VectorLoop> unreached() {
        return loops.reject(this::isReached);
    }

    private boolean isReached(VectorLoop loop) {
        return loop.accesses().stream().anyMatch(seen::containsKey);
    }

    private static String list(MutableList<VectorLoop> loops) {
        return (loops.size() == 1 ? "loop at " : "loops at ")
                + Wording.firstOf(loops.collect(VectorLoop::where), LISTED);
    }
}
