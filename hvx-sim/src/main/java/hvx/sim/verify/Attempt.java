package hvx.sim.verify;

import hvx.sim.interpreter.Halt;
import java.util.List;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;

/** How one trial ended. */
sealed interface Attempt {
    default Leniency leniency() {
        return Leniency.NONE;
    }

    /** The visits are those of the input's places and of the candidate's. */
    record Agreed(ObjectIntMap<Place> inputVisits, ObjectIntMap<Place> candidateVisits, Matcher matcher)
            implements Attempt {
        @Override
        public Leniency leniency() {
            return matcher.leniency();
        }
    }

    /** The input did not run to a defined end. */
    record Discarded(Halt.Kind kind, String why, Leniency leniency) implements Attempt {}

    record Differed(List<String> lines) implements Attempt {}

    /** The candidate could not be run to its end. */
    record Stuck(List<String> lines) implements Attempt {}
}
