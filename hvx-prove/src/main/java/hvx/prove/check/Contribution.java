package hvx.prove.check;

import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.prove.path.Folds;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.FormulaKind;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * What goes into a total: a value, taken so many times at each point of its ranges at which the guard holds.
 *
 * @param ranges the lanes of a row, the turns of a loop, both or none
 */
record Contribution(BitVector value, BigInteger times, BitVector guard, ImmutableList<Range> ranges) {
    /** The variable counts from zero to one below the count, which is a word. */
    record Range(BitVector variable, BitVector count) {
        BitVector holds() {
            return variable.resized(Integer.SIZE).below(count);
        }
    }

    /** Whether it is taken at the point that the variables of its ranges give. */
    BitVector happens() {
        return guard.and(guard.all().allOf(ranges.collect(Range::holds)));
    }

    boolean isInLoop(Folds folds) {
        return ranges.anySatisfy(range -> range.variable.equals(folds.turn()));
    }

    /** A range on which nothing depends only repeats it. */
    Contribution withoutIdleRanges(FoldOperator operator) {
        Range idle = ranges.detect(range -> ranges.collect(Range::count)
                .newWith(value)
                .newWith(guard)
                .noneSatisfy(each -> each.mentions(range.variable())));
        if (idle == null) {
            return this;
        }
        Contribution once = new Contribution(value, times, guard, ranges.newWithout(idle));
        Contribution repeated = operator != FoldOperator.ADD
                ? once.under(idle.count.equalTo(0).not())
                : idle.count.isConstant()
                        ? once.repeated(idle.count.value())
                        : once.with(value.times(idle.count.resized(value.width())));
        return repeated.withoutIdleRanges(operator);
    }

    /** If a condition that holds for it leaves one point of a range, it has that range no more. */
    Contribution pinnedBy(BitVector condition) {
        Range range = condition.is(FormulaKind.EQUAL) && condition.operand(1).isConstant()
                ? ranges.detect(each -> each.variable.equals(condition.operand(0)))
                : null;
        return range == null ? this : under(range.holds()).at(range, condition.operand(1));
    }

    /** The same as two contributions, of its even lanes and its odd ones. Empty if it has no such lanes. */
    List<Contribution> dealt() {
        Range lanes = ranges.detect(each -> each.variable.width() > 1
                && each.count.isConstant()
                && each.count.value().equals(Numbers.power(each.variable.width())));
        if (lanes == null) {
            return List.of();
        }
        BitVector pair = value.all().variable("pair of " + lanes.variable.name(), lanes.variable.width() - 1);
        return Shapes.listOf(2, odd -> at(
                        lanes, pair.resized(lanes.variable.width()).times(2).plus(odd))
                .over(new Range(pair, lanes.count.over(lanes.count.of(2)))));
    }

    private Contribution at(Range range, BitVector point) {
        UnaryOperator<BitVector> change = formula -> formula.with(range.variable, point);
        return new Contribution(
                change.apply(value),
                times,
                change.apply(guard),
                ranges.newWithout(range).collect(each -> new Range(each.variable, change.apply(each.count))));
    }

    /** Adds it to a total lane by lane. It must be in no loop. */
    BitVector addedTo(BitVector total, FoldOperator operator) {
        if (ranges.isEmpty()) {
            return operator.apply(total, guard.choose(value, operator.identity(value)), times);
        }
        Range lanes = ranges.getFirst();
        return Shapes.listOf(lanes.count.value().intValue(), lane -> at(lanes, lanes.variable.of(lane)))
                .injectInto(total, (sum, each) -> each.addedTo(sum, operator));
    }

    Contribution with(BitVector other) {
        return new Contribution(other, times, guard, ranges);
    }

    Contribution repeated(BigInteger factor) {
        return new Contribution(value, times.multiply(factor), guard, ranges);
    }

    Contribution withGuard(BitVector other) {
        return new Contribution(value, times, other, ranges);
    }

    Contribution under(BitVector condition) {
        return withGuard(guard.and(condition));
    }

    Contribution over(Range range) {
        return new Contribution(value, times, guard, ranges.newWith(range));
    }
}
