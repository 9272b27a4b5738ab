package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A value that the code after the loop reads from the last iteration. The state is its lanes. */
record Last(Instruction value) implements Carrier {

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        return Lists.fixedSize.of(Numbers.of(Shapes.withLanes(value.type(), lanes), 0));
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        next.set(0, step.vector(value));
    }

    @Override
    public ListIterable<Instruction> results() {
        return Lists.fixedSize.of(value);
    }

    @Override
    public ListIterable<Value> finish(Entry entry, Builder ir, ListIterable<Value> state, Value trips) {
        return Lists.fixedSize.of(
                ir.extract(state.getOnly(), ir.and(ir.add(trips, -1), Shapes.lanes(state.getOnly()) - 1)));
    }
}
