package hvx.sim.verify.search;

import hvx.core.ir.Instruction;
import hvx.sim.verify.feedback.ComparedPair;
import hvx.sim.verify.feedback.ComparedPair.Order;
import hvx.sim.verify.feedback.ComparisonLog.Slot;
import java.util.List;
import java.util.Set;

/**
 * How far a trial got through the input's {@link GuardBranches}.
 *
 * @param passed how many branches came before the guard that stopped it
 * @param unmet what that guard still wants
 */
record GuardProgress(Probe probe, int passed, List<Goal> unmet) {
    static final int ALL = Integer.MAX_VALUE;

    /** How one lane of a comparison should stand. */
    record Goal(Slot slot, Set<Order> orders) {
        Instruction comparison() {
            return (Instruction) slot.site().place();
        }

        boolean isMetBy(ComparedPair seen) {
            return orders.contains(seen.order());
        }

        boolean isMetIn(Probe probe) {
            return probe.comparisons().at(slot).filter(this::isMetBy).isPresent();
        }
    }

    boolean isComplete() {
        return passed == ALL;
    }

    boolean isBehind(GuardProgress other) {
        return passed < other.passed || (passed == other.passed && unmet.size() > other.unmet.size());
    }
}
