package hvx.sim.verify;

import hvx.core.ir.Instruction;
import hvx.sim.verify.feedback.Comparisons.Slot;
import hvx.sim.verify.feedback.Operands;
import hvx.sim.verify.feedback.Operands.Order;
import java.util.List;
import java.util.Set;

/**
 * How far a trial got through the input's {@link Guards}.
 *
 * @param passed how many branches came before the guard that stopped it
 * @param unmet what that guard still wants
 */
record Progress(Probe probe, int passed, List<Goal> unmet) {
    static final int ALL = Integer.MAX_VALUE;

    /** How one lane of a comparison should stand. */
    record Goal(Slot slot, Set<Order> orders) {
        Instruction comparison() {
            return (Instruction) slot.site().place();
        }

        boolean isMetBy(Operands seen) {
            return orders.contains(seen.order());
        }

        boolean isMetIn(Probe probe) {
            return probe.comparisons().at(slot).filter(this::isMetBy).isPresent();
        }
    }

    boolean isComplete() {
        return passed == ALL;
    }

    boolean isBehind(Progress other) {
        return passed < other.passed || (passed == other.passed && unmet.size() > other.unmet.size());
    }
}
