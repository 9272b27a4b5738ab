package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** An integer that each iteration adds the same to, of any width and by any amount. The state is its lanes. */
record Ramp(Instruction phi, Value amount) implements Carrier {
    static Optional<Ramp> of(Instruction phi, Nest nest) {
        return nest.next(phi) instanceof Instruction sum
                        && sum.is(Opcode.ADD)
                        && sum.operands().contains(phi)
                ? sum.operands()
                        .detectOptional(operand -> !nest.defines(operand))
                        .map(amount -> new Ramp(phi, amount))
                : Optional.empty();
    }

    @Override
    public ListIterable<Instruction> members() {
        return Lists.fixedSize.of(phi);
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        Builder ir = entry.ir();
        Value ahead = ir.mul(Numbers.counting(Shapes.withLanes(phi.type(), lanes)), ir.splat(amount, lanes));
        return Lists.fixedSize.of(ir.add(ir.splat(entry.first().value(phi), lanes), ahead));
    }

    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        return state.getOnly();
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        Builder ir = step.ir();
        next.set(0, ir.add(state.getOnly(), ir.splat(ir.mul(amount, step.lanes()), step.lanes())));
    }
}
