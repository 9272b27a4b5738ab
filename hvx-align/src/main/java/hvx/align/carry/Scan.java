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
 *
 * @param steps the operations from the phi to its next value, each of which takes one term
 */
record Scan(Instruction phi, ListIterable<Instruction> steps, Combiner combiner) implements Carrier {
    static Optional<Scan> of(Instruction phi, Nest nest) {
        for (Instruction first : nest.users(phi)) {
            MutableList<Instruction> steps = Lists.mutable.of(first);
            while (!steps.getLast().equals(nest.next(phi))
                    && steps.getLast().users().size() == 1
                    && Combiner.of(steps.getLast()).isPresent()
                    && nest.defines(steps.getLast().users().getOnly())) {
                steps.add(steps.getLast().users().getOnly());
            }
            Optional<Scan> scan = Combiner.of(first)
                    .map(combiner -> new Scan(phi, steps, combiner))
                    .filter(found -> found.result().equals(nest.next(phi)) && steps.allSatisfy(found::takesOneTerm));
            if (scan.isPresent()) {
                steps.each(step -> Obstacle.FLOAT_ORDER.unless(
                        Combiner.of(step).orElseThrow().isAllowed(), step));
                return scan;
            }
        }
        return Optional.empty();
    }

    private boolean takesOneTerm(Instruction step) {
        return step.arguments().size() == 2
                && step.operands().count(running(step)::equals) == 1
                && !step.is(Opcode.FSUB)
                && Combiner.of(step)
                        .filter(own -> own.operator() == combiner.operator()
                                && own.accumulates(step.operands().indexOf(running(step))))
                        .isPresent();
    }

    private Instruction running(Instruction step) {
        return step.equals(steps.getFirst()) ? phi : steps.get(steps.indexOf(step) - 1);
    }

    private Value term(Instruction step) {
        return step.operand(1 - step.operands().indexOf(running(step)));
    }

    ListIterable<Value> terms() {
        return steps.collect(this::term);
    }

    private Instruction result() {
        return steps.getLast();
    }

    @Override
    public ListIterable<Instruction> members() {
        return Lists.fixedSize.of(phi, result());
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        Value start = entry.first().value(phi);
        Value neutral = combiner.neutral(start, lanes, entry.ir());
        return Shapes.listOf(doublings(lanes), level -> neutral).with(entry.ir().splat(start, lanes));
    }

    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        Builder ir = step.ir().onBehalfOf(result());
        if (member.equals(phi)) {
            return Previous.slide(state.getLast(), step.vector(result()), 1, ir);
        }
        Value window = steps.collect(
                        each -> each.is(Opcode.SUB) ? ir.sub(0, step.vector(term(each))) : step.vector(term(each)))
                .reduce((one, other) -> combiner.apply(one, other, ir))
                .orElseThrow();
        for (int level = 0; level < doublings(step.lanes()); level++) {
            next.set(level, window);
            window = combiner.apply(window, Previous.slide(state.get(level), window, 1 << level, ir), ir);
        }
        return combiner.apply(state.getLast(), window, ir);
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        next.set(state.size() - 1, step.vector(result()));
    }

    @Override
    public Demand demand(int lanes) {
        return Demand.PERMUTE.plus(Demand.ALU).times(doublings(lanes));
    }

    private static int doublings(int lanes) {
        return Integer.numberOfTrailingZeros(lanes);
    }
}
