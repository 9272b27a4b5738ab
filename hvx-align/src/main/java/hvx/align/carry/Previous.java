package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A phi that holds what the iteration before computed without it. The state is that value's lanes. */
record Previous(Instruction phi, Value source) implements Carrier {
    /** Gives each lane the one so many before it, which for the first few lies in the earlier vector. */
    static Value slide(Value earlier, Value later, int distance, Builder ir) {
        int lanes = Shapes.lanes(later);
        return ir.shuffle(earlier, later, lanes, lane -> lanes - distance + lane);
    }

    @Override
    public ListIterable<Instruction> members() {
        return Lists.fixedSize.of(phi);
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        return Lists.fixedSize.of(entry.ir().splat(entry.first().value(phi), lanes));
    }

    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        return slide(state.getOnly(), step.vector(source), 1, step.ir());
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        next.set(0, step.vector(source));
    }

    @Override
    public Demand demand(int lanes) {
        return Demand.PERMUTE;
    }
}
