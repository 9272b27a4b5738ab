package hvx.prove.check;

import hvx.core.ir.Shapes;
import hvx.prove.check.Contribution.Range;
import hvx.prove.path.Folds;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.Substitution;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Takes totals apart. The lanes of a row that are all there stay one formula, as do the turns of a loop.
 *
 * @param isPossible may err towards yes
 */
record TotalParts(FoldOperator operator, Folds folds, Predicate<BitVector> isPossible) {
    MutableList<Contribution> of(BitVector total) {
        return of(new Contribution(total, BigInteger.ONE, total.all().truth(true), Lists.immutable.empty()));
    }

    private MutableList<Contribution> of(Contribution total) {
        MutableList<Contribution> pending = split(total);
        MutableList<Contribution> found = Lists.mutable.empty();
        while (pending.notEmpty()) {
            Contribution first = pending.getFirst();
            List<Contribution> row = lanesOf(first);
            boolean isWhole = row.size() > 1 && pending.containsAll(row);
            (isWhole ? row : List.of(first)).forEach(pending::remove);
            if (folds.isName(first.value())) {
                Contribution named = isWhole ? inEachLane(first, row.size()) : first;
                split(named.with(folds.content(named.value()))).each(part -> {
                    if (operator == FoldOperator.ADD || !pending.contains(part)) {
                        pending.add(part);
                    }
                });
            } else {
                found.add(first.withoutIdleRanges(operator));
            }
        }
        return found;
    }

    /** It stops at names. */
    private MutableList<Contribution> split(Contribution part) {
        BitVector value = part.value();
        Map<BitVector, BigInteger> operands = operator.operandsOf(value);
        if (part.times().signum() == 0 || value.equals(operator.identity(value))) {
            return Lists.mutable.empty();
        } else if (!operands.isEmpty()) {
            return Lists.mutable
                    .withAll(operands.entrySet())
                    .flatCollect(each -> split(part.with(each.getKey()).repeated(each.getValue())));
        } else if (folds.of(value).filter(fold -> fold.operator() == operator).isPresent() && !part.isInLoop(folds)) {
            return split(part.with(folds.content(value)).over(new Range(folds.turn(), value.operand(1))));
        } else if (operator.within(value).isPresent() && folds.areIn(value)) {
            BitVector narrow = value.operand(0);
            FoldOperator inner = operator.within(value).get();
            return new TotalParts(inner, folds, isPossible)
                    .of(part.with(narrow))
                    .with(part.with(inner.identity(narrow)))
                    .collect(each -> each.with(value.rebuilt(List.of(each.value()))));
        } else if (!folds.isName(value) && !folds.spelledOut(value).equals(value)) {
            return split(part.with(folds.spelledOut(value)));
        }
        return conditionIn(value).map(condition -> byCases(part, condition)).orElseGet(() -> Lists.mutable.of(part));
    }

    /** All the lanes of its row, unless they combine the lanes of another. */
    private List<Contribution> lanesOf(Contribution part) {
        BitVector value = part.value();
        return folds.of(value)
                .filter(found -> folds.isName(value)
                        && value.operand(0).isConstant()
                        && part.ranges().isEmpty())
                .map(Folds.Definition::row)
                .filter(row -> row.value().parts().stream()
                        .noneMatch(each -> folds.isName(each) && each.operand(0).isConstant()))
                .filter(row ->
                        operator.operandsOf(row.value()).keySet().stream().noneMatch(folds::isName))
                .<List<Contribution>>map(row -> Shapes.listOf(
                        row.lanes(),
                        lane -> part.with(folds.inLane(value, value.all().word(lane)))))
                .orElse(List.of());
    }

    private Contribution inEachLane(Contribution part, int lanes) {
        BitVector lane = folds.laneOf(part.value(), "each");
        return part.with(folds.inLane(part.value(), lane))
                .over(new Range(lane, lane.all().word(lanes)));
    }

    /** What it is on either side of a condition. What both sides take needs no guard. */
    private MutableList<Contribution> byCases(Contribution part, BitVector condition) {
        Contribution met = part.under(condition);
        Contribution unmet = part.under(condition.not());
        boolean mayHold = isPossible.test(met.happens());
        if (!mayHold || !isPossible.test(unmet.happens())) {
            return split(supposing(part, condition, mayHold));
        }
        MutableList<Contribution> others = split(supposing(unmet, condition, false));
        return split(supposing(met, condition, true).pinnedBy(condition))
                .collect(each -> each.guard().equals(met.guard()) && others.remove(each.withGuard(unmet.guard()))
                        ? each.withGuard(part.guard())
                        : each)
                .withAll(others);
    }

    private static Contribution supposing(Contribution part, BitVector condition, boolean holds) {
        return part.with(
                new Substitution(each -> each.equals(condition) ? each.of(holds ? 1 : 0) : each).apply(part.value()));
    }

    /** The outermost that masks data, or chooses among data, and does not depend on any. */
    private static Optional<BitVector> conditionIn(BitVector value) {
        Set<BitVector> seen = new HashSet<>();
        Queue<BitVector> pending = new ArrayDeque<>(value.hasData() ? List.of(value) : List.of());
        while (!pending.isEmpty()) {
            BitVector next = pending.remove();
            if (!next.hasData() && next.width() == 1 && !next.isConstant()) {
                return Optional.of(next);
            } else if (next.name().isEmpty()) {
                next.operands().stream().filter(seen::add).forEach(pending::add);
            }
        }
        return Optional.empty();
    }
}
