package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A running total that the loop itself reads, as a prefix sum is. Doubling gives each lane the total of the last 2, 4, 8
 * and more terms, until that spans a vector and can be added to the step before. The state has a vector for each width, and
 * then the totals.
 */
record Scan(Instruction phi, Instruction result, Value term, Combiner combiner) implements Carrier {
    static Optional<Scan> of(Instruction phi, Nest nest) {
        if (!(nest.next(phi) instanceof Instruction result)
                || result.arguments().size() != 2
                || result.operands().count(phi::equals) != 1) {
            return Optional.empty();
        }
        int running = result.operands().indexOf(phi);
        Value term = result.operand(1 - running);
        return Combiner.of(result)
                .filter(combiner -> combiner.accumulates(running) && !result.is(Opcode.FSUB))
                .map(combiner -> {
                    Obstacle.FLOAT_ORDER.unless(combiner.isAllowed(), result);
                    return new Scan(phi, result, term, combiner);
                });
    }

    @Override
    public ListIterable<Instruction> members() {
        return Lists.fixedSize.of(phi, result);
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        Value start = entry.first().value(phi);
        Value neutral = combiner.neutral(start, lanes, entry.ir());
        return Shapes.listOf(doublings(lanes), level -> neutral).with(entry.ir().splat(start, lanes));
    }

    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        Builder ir = step.ir().onBehalfOf(result);
        if (member.equals(phi)) {
            return Previous.slide(state.getLast(), step.vector(result), 1, ir);
        }
        Value window = result.is(Opcode.SUB) ? ir.sub(0, step.vector(term)) : step.vector(term);
        for (int level = 0; level < doublings(step.lanes()); level++) {
            next.set(level, window);
            window = combiner.apply(window, Previous.slide(state.get(level), window, 1 << level, ir), ir);
        }
        return combiner.apply(state.getLast(), window, ir);
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        next.set(state.size() - 1, step.vector(result));
    }

    @Override
    public Demand demand(int lanes) {
        return Demand.PERMUTE.plus(Demand.ALU).times(doublings(lanes));
    }

    private static int doublings(int lanes) {
        return Integer.numberOfTrailingZeros(lanes);
    }
}
