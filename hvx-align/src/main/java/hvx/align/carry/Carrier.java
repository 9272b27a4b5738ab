package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Carries something from one vector step to the next, in a few vectors: its <i>state</i>. */
public interface Carrier {
    /** The instructions whose lanes it makes itself. */
    default ListIterable<Instruction> members() {
        return Lists.fixedSize.empty();
    }

    /** The state before the first step. */
    ListIterable<Value> start(Entry entry, int lanes);

    /** Emits the lanes of a member. It may note parts of the next state on the way. */
    default Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        throw new IllegalArgumentException(member + " is no member");
    }

    /** Completes the next state, at the end of a step. */
    void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next);

    /** The values of which it can tell the last, though their last lane does not hold that. */
    default ListIterable<Instruction> results() {
        return Lists.fixedSize.empty();
    }

    /** Emits the last value of each of the {@link #results}, after so many iterations. */
    default ListIterable<Value> finish(Entry entry, Builder ir, ListIterable<Value> state, Value trips) {
        return Lists.fixedSize.empty();
    }

    /** What it adds to a step, for each register of its first member. */
    default Demand demand(int lanes) {
        return Demand.NONE;
    }

    /** How many whole steps may follow {@link #openRun}. */
    default int longestRun() {
        return Integer.MAX_VALUE;
    }

    /** The state for a run of whole steps, in which it may count in narrower lanes. */
    default ListIterable<Value> openRun(ListIterable<Value> state, int lanes) {
        return state;
    }

    /** The usual state again, after a run that began with this iteration. */
    default ListIterable<Value> closeRun(ListIterable<Value> state, Value first, Builder ir) {
        return state;
    }
}
