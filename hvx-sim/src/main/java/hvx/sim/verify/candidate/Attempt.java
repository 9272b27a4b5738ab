package hvx.sim.verify.candidate;

import hvx.sim.interpreter.value.Halt;
import hvx.sim.verify.contract.ByteMatcher;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.contract.ToleranceReport;
import java.util.List;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;

/** How one trial ended. */
public sealed interface Attempt {
    default ToleranceReport tolerated() {
        return ToleranceReport.NONE;
    }

    /** The visits are those of the input's places and of the candidate's. */
    record Agreed(
            ObjectIntMap<CodeLocation> inputVisits, ObjectIntMap<CodeLocation> candidateVisits, ByteMatcher matcher)
            implements Attempt {
        @Override
        public ToleranceReport tolerated() {
            return matcher.tolerated();
        }
    }

    /** The input did not run to a defined end. */
    record Discarded(Halt.Kind kind, String why, ToleranceReport tolerated) implements Attempt {}

    record Differed(List<String> lines) implements Attempt {}

    /** The candidate could not be run to its end. */
    record Stuck(List<String> lines) implements Attempt {}
}
